//! The numbers that a chart draws, for a stretch of time.

use std::ops::RangeInclusive;

use super::{History, Sample, samples::Measurement};
use crate::{
    basics::Tick,
    measure::{Chart, ChartForm},
    table::Table,
    view::Rgba,
};

/// A stretch of time, in ticks.
pub type Span = RangeInclusive<f64>;

/// Some traces over the same ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// Its name.
    pub title: String,
    /// How it is drawn.
    pub form: ChartForm,
    /// What its values are counted in, if its title does not say.
    pub unit: &'static str,
    /// The ticks, in order.
    pub ticks: Vec<Tick>,
    /// The traces.
    pub traces: Vec<Trace>,
}

/// One line or layer of a [`Figure`].
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// Its name in the key.
    pub name: &'static str,
    /// Its colour.
    pub colour: Rgba,
    /// Its value at each tick, or NaN where it has none.
    pub values: Vec<f64>,
}

/// The measurements within a span, and one on either side so that lines reach its edges.
pub(super) fn around<'a, T: Measurement>(all: &'a [std::sync::Arc<T>], span: &Span) -> Vec<&'a T> {
    let first = all.partition_point(|one| one.tick() as f64 <= *span.start()).saturating_sub(1);
    let last = all.partition_point(|one| (one.tick() as f64) < *span.end());
    all.iter().take(last + 1).skip(first).map(|one| &**one).collect()
}

/// A number of ticks that cuts a span into at most about `most` parts, and seldom changes as the span grows.
pub(super) fn step(span: &Span, most: usize) -> Tick {
    (((span.end() - span.start()) / most.max(1) as f64) as Tick).clamp(1, 1 << 62).next_power_of_two()
}

/// How fast a running total grew up to each sample. Where no more rounds are whole, the last rate stands.
fn rates(samples: &[&Sample], column: usize) -> Vec<f64> {
    let (mut earlier, mut rate) = (None, f64::NAN);
    let rate_at = |sample: &&Sample| {
        if let Some((time, totals)) = sample.totals() {
            let total = totals[column].unwrap_or(f64::NAN);
            if let Some((then, before)) = earlier.replace((time, total)).filter(|&(then, _)| then < time) {
                rate = (total - before) / (time - then) as f64;
            }
        }
        rate
    };
    samples.iter().map(rate_at).collect()
}

impl History {
    /// All of the run.
    pub fn span(&self) -> Span {
        let tick = |sample: Option<&std::sync::Arc<Sample>>| sample.map_or(0.0, |sample| sample.tick as f64);
        let first = tick(self.samples().first());
        first..=tick(self.samples().last()).max(first + 1.0)
    }

    /// The samples around a span. Where time runs in rounds, there is the last of each round.
    pub(super) fn samples_around(&self, span: &Span) -> Vec<&Sample> {
        let samples = around(self.samples(), span);
        let rounds = samples.chunk_by(|a, b| a.rounds.is_some() && a.rounds == b.rounds);
        rounds.filter_map(|round| round.last().copied()).collect()
    }

    /// A chart's numbers, at about `most` ticks or fewer.
    pub fn figure(&self, chart: &Chart, span: &Span, most: usize) -> Figure {
        let (mut samples, step) = (self.samples_around(span), step(span, most));
        let last = samples.pop();
        samples.dedup_by_key(|sample| sample.tick / step);
        // A rate over the last few ticks alone would jump about.
        if let (Some(last), [.., before, previous]) = (last, &samples[..])
            && 2 * (last.tick - previous.tick) < previous.tick - before.tick
        {
            samples.pop();
        }
        samples.extend(last);
        let values = |column: usize| match chart.form {
            ChartForm::Rates => rates(&samples, column),
            _ => samples.iter().map(|sample| sample.values[column].unwrap_or(f64::NAN)).collect(),
        };
        let trace = |&(metric, name, colour)| Some(Trace { name, colour, values: values(self.column(metric)?) });
        Figure {
            title: chart.title.to_owned(),
            form: chart.form,
            unit: match chart.form {
                ChartForm::Rates if last.is_some_and(|last| last.rounds.is_some()) => "per generation",
                ChartForm::Rates => "per tick",
                _ => "",
            },
            ticks: samples.iter().map(|sample| sample.tick).collect(),
            traces: chart.traces.iter().filter_map(trace).collect(),
        }
    }
}

impl Figure {
    /// One table of figures that have the same ticks.
    pub fn table(figures: &[Self]) -> Table {
        let traces = || figures.iter().flat_map(|figure| figure.traces.iter().map(move |trace| (figure, trace)));
        let heading = |(figure, trace): (&Self, &Trace)| format!("{}: {} {}", figure.title, trace.name, figure.unit);
        let mut table =
            Table::new(["tick".to_owned()].into_iter().chain(traces().map(|one| heading(one).trim_end().into())));
        for (index, &tick) in figures.iter().take(1).flat_map(|figure| &figure.ticks).enumerate() {
            let value =
                |(_, trace): (_, &Trace)| trace.values.get(index).filter(|value| value.is_finite()).copied().into();
            table.add([tick.into()].into_iter().chain(traces().map(value)));
        }
        table
    }
}
