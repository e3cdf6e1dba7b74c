//! The report: one HTML page that needs no other file and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    Estimate, Factor, Plan, Summary,
    figure::{Across, Trace, css, figure, figures},
    folder::{RESULTS, SCENE, SERIES, SUMMARY},
};
use crate::sim::{Rgba, grouped};

/// The most combinations in the table.
pub const MOST_ROWS: usize = 200;

const ACCENT: Rgba = Rgba::hex(0x5FD8C4);

/// `finals` has an estimate of the last sample for each of the first combinations, then each metric.
pub fn page(plan: &Plan, summary: &Summary, finals: &[Vec<Estimate>]) -> Markup {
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
                (table(plan, finals))
                (method(plan))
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
        (summary.stopped as u64, "stopped early"),
        (summary.failed as u64, "failed"),
    ];
    html! {
        ul.counts { @for (count, name) in counts { @if count > 0 { li { b { (grouped(count)) } (name) } } } }
        @if summary.done < plan.runs() {
            p.warning { "Unfinished: " (grouped(plan.runs() - summary.done)) " runs are still to be made." }
        }
        @for (run, error) in &summary.failures { p.warning { "Run " (run) " failed: " (error) } }
    }
}

fn over_time(plan: &Plan, summary: &Summary) -> Markup {
    let traces = |metric: usize| {
        let traces = summary.curves.iter().map(|curve| {
            let points = summary.ticks.iter().zip(&curve.points).map(|(&tick, at)| (tick as f64, at[metric]));
            let points = points.filter(|(_, at)| at.count > 0).collect();
            Trace { name: plan.label(curve.combination), colour: curve.colour, points }
        });
        traces.collect::<Vec<_>>()
    };
    html! {
        section {
            h2 { "Over time" }
            p {
                "Lines are means, and bands their 95% confidence intervals."
                @if summary.stopped > 0 { " A run that has stopped keeps its last values." }
                @if summary.curves.len() < plan.combinations() {
                    " These are " (summary.curves.len()) " of the combinations, evenly spread."
                }
            }
            ul.key {
                @for curve in &summary.curves {
                    li { i style={ "background:" (css(curve.colour)) } {} (plan.label(curve.combination)) }
                }
            }
            div.figures { @for &metric in &plan.plotted { (figure(plan.metrics[metric], &Across::Time, &traces(metric))) } }
        }
    }
}

fn by_factor(plan: &Plan, factor: &Factor, effect: &[Vec<Estimate>]) -> Markup {
    let numbers: Option<Vec<f64>> = factor.values.iter().map(|value| value.parse().ok()).collect();
    let across =
        if numbers.is_some() { Across::Numbers(factor.name) } else { Across::Names(factor.name, &factor.values) };
    let places = numbers.unwrap_or_else(|| (0..effect.len()).map(|index| index as f64).collect());
    let trace = |metric: usize| {
        let points = places.iter().zip(effect).map(|(&place, at)| (place, at[metric]));
        let mut points: Vec<_> = points.filter(|(_, at)| at.count > 0).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Trace { name: plan.metrics[metric].to_owned(), colour: ACCENT, points }
    };
    html! {
        section {
            h2 { "At the end, by " (factor.name) }
            p {
                "Dots are means, and bars their 95% confidence intervals."
                @if plan.factors.len() > 1 { " Each pools all values of the other parameters." }
            }
            div.figures { @for &metric in &plan.plotted { (figure(plan.metrics[metric], &across, &[trace(metric)])) } }
        }
    }
}

fn table(plan: &Plan, finals: &[Vec<Estimate>]) -> Markup {
    html! {
        section {
            h2 { "At the end, by combination" }
            p {
                "Means, ± half their 95% confidence intervals."
                @if finals.len() < plan.combinations() { " These are the first " (finals.len()) "; " code { (SUMMARY) } " has all." }
            }
            div.scroll {
                table {
                    tr {
                        @for factor in &plan.factors { th.factor { (factor.name) } }
                        th { "runs" }
                        @for &metric in &plan.plotted { th { (plan.metrics[metric]) } }
                    }
                    @for (combination, row) in finals.iter().enumerate() {
                        tr {
                            @for (_, value) in plan.settings(combination) { td.factor { (value) } }
                            td { (row[0].count) }
                            @for at in plan.plotted.iter().map(|&metric| row[metric]) {
                                td {
                                    @if at.count > 0 { (figures(at.mean, 3)) }
                                    @if let Some(margin) = at.margin() { small { " ± " (figures(margin, 2)) } }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn method(plan: &Plan) -> Markup {
    let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    let settings = plan.settings(0).into_iter().map(|(name, value)| format!(" --set {name}={}", quoted(value)));
    html! {
        section {
            h2 { "Method" }
            p {
                "Made by Biotope " (env!("CARGO_PKG_VERSION")) ". Beside this page, " code { (RESULTS) }
                " has each run's seed and last tick, and " code { (SERIES) } " has every sample. This replays run 0:"
            }
            pre { "biotope run " (SCENE) " --seed " (plan.seed) (settings.collect::<String>()) " --ticks " (plan.ticks) }
            details { summary { "The plan" } pre { (plan.to_ron(SCENE)) } }
        }
    }
}
