//! What every run is made of: time, ids, random numbers and limits.

pub mod limits;
mod random;
pub mod serde_with;

use bevy::prelude::*;
pub use random::{Chance, Purpose, Random, RandomStream};
use serde::{Deserialize, Serialize};

/// A number of ticks since the start of a run.
pub type Tick = u64;

/// The current tick and the run's seed, which together decide every random number.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Clock {
    /// The tick being run, or between ticks the last one run. The first is 1.
    pub tick: Tick,
    /// The run's seed.
    pub seed: u64,
}

impl Clock {
    /// The source of this tick's random numbers for one purpose.
    pub fn stream(&self, purpose: Purpose) -> RandomStream {
        RandomStream::new(self.seed, self.tick, purpose)
    }
}

/// Turns taken by living organisms since the simulation was made. It is not part of the state.
#[derive(Resource, Debug, Default)]
pub struct Turns(pub u64);

/// Names one species for good. Later ones have higher ids.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SpeciesId(pub u64);

/// Names one organism or other thing for good. Later ones have higher ids.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OrganismId(pub u64);

/// Hands out ids, never the same one twice.
#[derive(Resource, Debug, Default)]
pub struct Ids {
    pub(crate) next: u64,
}

impl Ids {
    /// A new id.
    pub fn issue(&mut self) -> OrganismId {
        self.next += 1;
        OrganismId(self.next - 1)
    }
}
