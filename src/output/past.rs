//! Knowing a run by its metrics, where there is no state hash to go by. Running totals soon tell any two runs apart.

use std::collections::BTreeMap;

use super::*;
use crate::history::History;

/// One value for each of a world's metrics, in their order.
pub type Values = Vec<Option<f64>>;

/// The metrics that a run has now, and those that it remembers.
pub struct KnownMetrics {
    metrics: Vec<Metric>,
    /// An edit can make the present differ from a sample at the same tick, and a file may have either.
    samples: BTreeMap<Tick, Vec<Values>>,
}

impl KnownMetrics {
    pub fn of(simulation: &Simulation, history: &History) -> Self {
        let metrics = simulation.metrics();
        let mut samples: BTreeMap<_, _> =
            history.samples().iter().map(|sample| (sample.tick, vec![sample.values.clone()])).collect();
        samples.entry(simulation.tick()).or_default().push(metrics.iter().map(Metric::number).collect());
        Self { metrics, samples }
    }

    /// The ticks that it knows of, in order.
    pub fn ticks(&self) -> impl DoubleEndedIterator<Item = Tick> {
        self.samples.keys().copied()
    }

    /// Whether the run had these values at a tick, if it knows.
    pub fn had(&self, tick: Tick, held: &[Option<f64>]) -> Option<bool> {
        Some(self.samples.get(&tick)?.iter().any(|own| agree(&self.metrics, own, held)))
    }
}

/// Whether a run has these values now.
pub fn has(simulation: &Simulation, held: &[Option<f64>]) -> bool {
    let metrics = simulation.metrics();
    agree(&metrics, &metrics.iter().map(Metric::number).collect::<Values>(), held)
}

/// Values that lack a count are from an older Biotope, whose means and estimates were reckoned in other ways.
fn agree(metrics: &[Metric], own: &[Option<f64>], held: &[Option<f64>]) -> bool {
    let counts = || metrics.iter().zip(own.iter().zip(held)).filter(|(metric, _)| metric.is_whole());
    let is_older = counts().any(|(_, (own, held))| own.and(*held).is_none());
    own == held || is_older && counts().all(|(_, (own, held))| own.zip(*held).is_none_or(|(own, held)| own == held))
}

/// For each metric, its place among a file's columns. It is `None` if some column is none of these metrics.
pub fn places(metrics: &[Metric], columns: &[String]) -> Option<Vec<Option<usize>>> {
    let places: Vec<_> = metrics.iter().map(|metric| columns.iter().position(|name| name == metric.name)).collect();
    (places.iter().flatten().count() == columns.len()).then_some(places)
}
