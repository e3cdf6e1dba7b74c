//! Running totals at the same point of each round, from which rates for whole rounds come.
//!
//! Samples fall anywhere in a round, so between two of them lie parts of rounds, or a round without its births.

use serde::{Deserialize, Serialize};

use super::{Sample, samples::missing_as_nan};
use crate::{basics::Tick, sim::Simulation};

/// The metrics as a round began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoundStart {
    /// The number of rounds before it.
    pub round: u64,
    /// Its first tick.
    pub tick: Tick,
    /// One value for each metric.
    #[serde(with = "missing_as_nan")]
    pub values: Vec<Option<f64>>,
}

impl RoundStart {
    fn of(sample: Sample, round: u64) -> Self {
        Self { round, tick: sample.tick, values: sample.values }
    }

    /// The best stand-in that a sample can give when the start of its round went unmeasured.
    pub(super) fn guessed_from(sample: &Sample) -> Option<Self> {
        let could_end_a_round = |&round: &u64| round > 0 && sample.tick.is_multiple_of(round);
        sample.rounds.filter(|round| !could_end_a_round(round)).map(|round| Self::of(sample.clone(), round))
    }
}

/// Watches for the start of each round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rounds {
    finished: u64,
    one_just_ended: bool,
    pub last_start: Option<RoundStart>,
}

impl Rounds {
    /// Starts watching, if the world's time runs in rounds.
    pub fn of(simulation: &Simulation, last_start: Option<RoundStart>) -> Option<Self> {
        let finished = simulation.rounds()?;
        let first = || (simulation.tick() == 0).then(|| RoundStart::of(Sample::of(simulation, Vec::new()), 0));
        Some(Self { finished, one_just_ended: false, last_start: last_start.or_else(first) })
    }

    pub fn observe(&mut self, simulation: &Simulation) {
        if self.one_just_ended {
            self.last_start = Some(RoundStart::of(Sample::of(simulation, Vec::new()), self.finished));
        }
        let finished = simulation.rounds().unwrap_or_default();
        self.one_just_ended = std::mem::replace(&mut self.finished, finished) != finished;
    }
}
