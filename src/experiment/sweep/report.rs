//! The report: one HTML page that needs no other file and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    figure::{Across, PlotLine, css, figure, figures},
    folder::{RESULTS, SCENE, SERIES, SUMMARY},
    *,
};

/// The most combinations in the table.
pub const MOST_ROWS: usize = 200;

/// Words that every report has.
pub const CREDIT: &str = "Made by Biotope ";

const ACCENT: Rgba = Rgba::hex(0x5FD8C4);

/// `finals` are of the first combinations, and `first_length` is the number of ticks of run 0.
pub fn page(plan: &Plan, summary: &Summary, finals: &[Finals], first_length: Tick) -> Markup {
    let title = if plan.title.is_empty() { "Sweep" } else { &plan.title };
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("../../../assets/report.css"))) }
            }
            body {
                h1 { (title) }
                @if !plan.description.is_empty() { p.lead { (plan.description) } }
                (overview(plan, summary))
                (over_time(plan, summary))
                @for (factor, effect) in plan.factors.iter().zip(&summary.effects) {
                    @if factor.values.len() > 1 { (by_factor(plan, factor, effect)) }
                }
                (table(plan, summary, finals))
                (method(plan, first_length))
            }
        }
    }
}

fn overview(plan: &Plan, summary: &Summary) -> Markup {
    let counts = [
        (summary.done as u64, "runs"),
        (plan.combinations() as u64, "combinations"),
        (plan.replicates as u64, "replicates"),
        (plan.ticks, "ticks a run"),
        (summary.stopped as u64, "stopped"),
        (summary.failed as u64, "failed"),
    ];
    html! {
        ul.counts { @for (count, name) in counts { @if count > 0 { li { b { (grouped(count)) } (name) } } } }
        @if summary.done < plan.runs() {
            p.warning { "Unfinished: " (grouped(plan.runs() - summary.done)) " runs are still to be made." }
        }
        @if summary.of_format_1 > 0 {
            p.warning {
                (grouped(summary.of_format_1)) " runs are from an earlier Biotope. What it measured wrongly or not at all counts in no mean."
            }
        }
        @for (run, error) in &summary.failures { p.warning { "Run " (run) " failed: " (error) } }
    }
}

fn over_time(plan: &Plan, summary: &Summary) -> Markup {
    let plot = |title: &str, course: &dyn Fn(&MeanCurve) -> Vec<(f64, Estimate)>| {
        let trace = |curve: &MeanCurve| PlotLine {
            name: plan.label(curve.combination),
            colour: curve.colour,
            points: course(curve),
        };
        figure(title, &Across::Time, &summary.curves.iter().map(trace).collect::<Vec<_>>())
    };
    let going = |curve: &MeanCurve| {
        let counts = summary.ticks.iter().zip(&curve.runs);
        counts.map(|(&tick, &runs)| (tick as f64, Estimate::from_iter([f64::from(runs)]))).collect()
    };
    html! {
        section {
            h2 { "Over time" }
            p {
                "Lines are means of the runs that have a value, and bands their 95% confidence intervals. One run gives no band."
                @if summary.stopped > 0 { " A run counts only until it stops, so later means are of the runs still going." }
                @if summary.curves.len() < plan.combinations() {
                    " These are " (summary.curves.len()) " of the combinations, evenly spread."
                }
            }
            ul.key {
                @for curve in &summary.curves {
                    li { i style={ "background:" (css(curve.colour)) } {} (plan.label(curve.combination)) }
                }
            }
            div.figures {
                @if summary.stopped > 0 { (plot("runs still going", &going)) }
                @for &metric in &plan.plotted { (plot(plan.metrics[metric], &|curve| summary.course(curve, metric))) }
            }
        }
    }
}

fn by_factor(plan: &Plan, factor: &Factor, effect: &[Vec<Estimate>]) -> Markup {
    let numbers: Option<Vec<f64>> = factor.values.iter().map(|value| value.parse().ok()).collect();
    let across =
        if numbers.is_some() { Across::Numbers(factor.name) } else { Across::Names(factor.name, &factor.values) };
    let places = numbers.unwrap_or_else(|| (0..effect.len()).map(|index| index as f64).collect());
    let trace = |metric: usize| {
        let mut points: Vec<_> = places.iter().zip(effect).map(|(&place, at)| (place, at[metric])).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        PlotLine { name: plan.metrics[metric].to_owned(), colour: ACCENT, points }
    };
    html! {
        section {
            h2 { "At the end, by " (factor.name) }
            p {
                "Dots are means of the runs that have a value, and bars their 95% confidence intervals."
                @if plan.factors.len() > 1 { " Each pools all values of the other parameters." }
            }
            div.figures { @for &metric in &plan.plotted { (figure(plan.metrics[metric], &across, &[trace(metric)])) } }
        }
    }
}

fn table(plan: &Plan, summary: &Summary, finals: &[Finals]) -> Markup {
    html! {
        section {
            h2 { "At the end, by combination" }
            p {
                "Means, ± half their 95% confidence intervals. Where only some runs have a value, n is their number."
                @if summary.stopped > 0 { " The end of a run that stopped is the tick at which it did." }
                @if finals.len() < plan.combinations() { " These are the first " (finals.len()) "; " code { (SUMMARY) } " has all." }
            }
            div.scroll {
                table {
                    tr {
                        @for factor in &plan.factors { th.factor { (factor.name) } }
                        th { "runs" }
                        @if summary.failed > 0 { th { "failed" } }
                        @if summary.stopped > 0 { th { "stopped" } th { "at tick" } }
                        @for &metric in &plan.plotted { th { (plan.metrics[metric]) } }
                    }
                    @for (combination, row) in finals.iter().enumerate() {
                        tr {
                            @for (_, value) in plan.settings(combination) { td.factor { (value) } }
                            td { (row.runs) }
                            @if summary.failed > 0 { td { (row.failed) } }
                            @if summary.stopped > 0 { td { (row.stop_tick.count) } (cell(&row.stop_tick, row.stop_tick.count)) }
                            @for &metric in &plan.plotted { (cell(&row.metrics[metric], row.runs)) }
                        }
                    }
                }
            }
        }
    }
}

fn cell(estimate: &Estimate, runs: u32) -> Markup {
    html! {
        td {
            @if let Some(mean) = estimate.value() { (figures(mean, 3)) }
            @if let Some(margin) = estimate.margin() { small { " ± " (figures(margin, 2)) } }
            @if estimate.count < runs { small { " (n = " (estimate.count) ")" } }
        }
    }
}

fn method(plan: &Plan, first_length: Tick) -> Markup {
    let Provenance { version, rules } = Provenance::of(plan.kind);
    let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    let settings = plan.settings(0).into_iter().map(|(name, value)| format!(" --set {name}={}", quoted(value)));
    html! {
        section {
            h2 { "Method" }
            p {
                (CREDIT) (version) ", under the rules " code { (rules) } ". Beside this page, " code { (RESULTS) }
                " has each run's seed and last tick, and " code { (SERIES) } " has every sample. This replays run 0:"
            }
            pre { "biotope run " (SCENE) " --seed " (plan.seed) (settings.collect::<String>()) " --ticks " (first_length) }
            details { summary { "The plan" } pre { (plan.to_ron(SCENE)) } }
        }
    }
}
