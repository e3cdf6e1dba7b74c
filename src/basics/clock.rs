//! Time, and the count of work done.

use bevy::prelude::*;

use super::{Purpose, RandomStream, Tick};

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
