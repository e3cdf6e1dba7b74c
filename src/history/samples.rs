//! Measurements over a whole run: close together in the recent past, and thinned as they age.

use std::sync::Arc;

use bevy::prelude::{Deref, DerefMut};
use serde::{Deserialize, Serialize};

use super::RoundStart;
use crate::{
    basics::{SpeciesId, Tick},
    ensure,
    error::Error,
    measure::Metric,
    sim::Simulation,
};

/// A world's measures at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    /// The tick.
    pub tick: Tick,
    /// The number of rounds that had finished, if time runs in rounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u64>,
    /// The number of organisms that belong to a species.
    pub population: u32,
    /// One value for each metric, which may be missing.
    #[serde(with = "missing_as_nan")]
    pub values: Vec<Option<f64>>,
    /// The last round whose start was measured, if time runs in rounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round_start: Option<RoundStart>,
    /// The size of each notable species, with those of its descendants that are too rare to be counted apart.
    pub bands: Vec<(SpeciesId, u32)>,
}

/// Bare numbers keep a save's lines short.
pub(super) mod missing_as_nan {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(values: &[Option<f64>], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(values.iter().map(|value| value.unwrap_or(f64::NAN)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Option<f64>>, D::Error> {
        Ok(Vec::<f64>::deserialize(from)?.into_iter().map(|value| (!value.is_nan()).then_some(value)).collect())
    }
}

impl Sample {
    /// Measures a world.
    pub fn of(simulation: &Simulation, bands: Vec<(SpeciesId, u32)>) -> Self {
        Self {
            tick: simulation.tick(),
            rounds: simulation.rounds(),
            population: simulation.species().living().map(|species| species.members).sum(),
            values: simulation.metrics().iter().map(Metric::number).collect(),
            round_start: None,
            bands,
        }
    }

    /// The running totals as the last whole unit of time ended, and the number of those units: ticks or rounds.
    pub(super) fn totals(&self) -> Option<(u64, &[Option<f64>])> {
        match self.rounds {
            Some(_) => self.round_start.as_ref().map(|start| (start.round, &start.values[..])),
            None => Some((self.tick, &self.values)),
        }
    }
}

/// Something that is measured again and again.
pub trait Measurement {
    /// The ticks between the newest ones.
    const PERIOD: Tick;
    /// The least number that span a long run.
    const IN_ALL: u64;
    /// The number that are kept for each doubling of age, until they are as sparse as the rest.
    const IN_A_DOUBLING: u64;

    fn tick(&self) -> Tick;
}

impl Measurement for Sample {
    const PERIOD: Tick = 50;
    const IN_ALL: u64 = 400;
    const IN_A_DOUBLING: u64 = 64;

    fn tick(&self) -> Tick {
        self.tick
    }
}

/// Measurements, oldest first. The first one is always kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Deref, DerefMut)]
#[serde(transparent)]
pub struct Thinned<T>(Vec<Arc<T>>);

impl<T> Default for Thinned<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Measurement> Thinned<T> {
    /// Whether one is to be taken at this tick. They come sooner at first, so that a young run has curves.
    pub fn is_due(tick: Tick) -> bool {
        tick.is_multiple_of(if tick < 4 * T::PERIOD { T::PERIOD / 5 } else { T::PERIOD })
    }

    /// Adds the newest, in place of any other at its tick.
    pub fn add(&mut self, new: T) {
        let now = new.tick();
        self.0.pop_if(|last| last.tick() == now);
        self.0.push(Arc::new(new));
        if now.is_multiple_of(T::PERIOD * T::IN_A_DOUBLING) {
            let first = self.0[0].tick();
            let widest = (now - first) / T::PERIOD / T::IN_ALL;
            self.0.retain(|old| {
                let periods = ((now - old.tick()) / T::PERIOD / T::IN_A_DOUBLING).min(widest);
                periods < 2 || old.tick() == first || old.tick().is_multiple_of(T::PERIOD << periods.ilog2())
            });
        }
    }

    pub fn cut_back(&mut self, tick: Tick) {
        self.0.retain(|old| old.tick() <= tick);
    }

    pub fn check(&self, now: Tick) -> Result<(), Error> {
        ensure!(self.0.is_sorted_by(|a, b| a.tick() < b.tick()), "its samples are not in the order of their ticks");
        ensure!(self.0.last().is_none_or(|last| last.tick() <= now), "it has a sample from after the present tick");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_few_samples_that_span_it_and_are_dense_at_its_end() {
        let (mut samples, end) = (Thinned::default(), 10_000_000);
        for tick in (0..=end).step_by(10).filter(|&tick| Thinned::<Sample>::is_due(tick)) {
            samples.add(Sample { tick, rounds: None, population: 0, values: vec![], round_start: None, bands: vec![] });
            assert!(samples.len() < 1400, "{} at tick {tick}", samples.len());
        }
        let gaps: Vec<_> = samples.array_windows().map(|[earlier, later]| later.tick - earlier.tick).collect();
        assert_eq!(gaps.iter().sum::<Tick>(), end);
        assert!(gaps.iter().all(|&gap| gap <= end / 400));
        assert!(gaps.iter().rev().take(100).all(|&gap| gap == 50));
    }
}
