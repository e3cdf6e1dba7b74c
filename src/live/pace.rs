//! Turning wall time into ticks that are due, and measuring the speed reached.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::basics::Tick;

/// How fast ticks are to come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    /// So many a second.
    Ticks(f32),
    /// As fast as the machine goes.
    Full,
}

/// Keeps a run to its pace.
pub(super) struct Metronome {
    pub pace: Pace,
    /// Ticks that are due and not yet run. Its fraction is the way to the next one.
    owed: f64,
    counted_to: Instant,
}

impl Metronome {
    pub fn new(pace: Pace) -> Self {
        // Starting a whole tick in keeps what is drawn from jumping back.
        Self { pace, owed: 1.0, counted_to: Instant::now() }
    }

    /// The ticks that are due now.
    pub fn due(&mut self) -> u64 {
        // A machine that falls behind forgets the debt, or it would race once it could.
        const LONGEST_DEBT: f64 = 0.25;
        let Pace::Ticks(rate) = self.pace else { return u64::MAX };
        let elapsed = std::mem::replace(&mut self.counted_to, Instant::now()).elapsed().as_secs_f64();
        self.owed = (self.owed + elapsed * f64::from(rate)).min(1.0 + LONGEST_DEBT * f64::from(rate));
        self.owed as u64
    }

    pub fn paid(&mut self, ticks: u64) {
        self.owed = (self.owed - ticks as f64).max(0.0);
    }

    /// The time until the next tick is due.
    pub fn rest(&self) -> Duration {
        match self.pace {
            Pace::Ticks(rate) => Duration::from_secs_f64((1.0 - self.owed).max(0.0) / f64::from(rate)),
            Pace::Full => Duration::ZERO,
        }
    }

    /// How far to draw things along their last step, so that they glide between ticks.
    pub fn blend(&self) -> f32 {
        if self.pace == Pace::Full { 1.0 } else { self.owed.min(1.0) as f32 }
    }
}

/// Measures ticks a second.
pub(super) struct Speedometer {
    since: (Instant, Tick),
    pub reading: f32,
}

impl Speedometer {
    pub fn new(tick: Tick) -> Self {
        Self { since: (Instant::now(), tick), reading: 0.0 }
    }

    /// Call it just after ticks have run, so that each reading spans a whole number of them.
    pub fn observe(&mut self, tick: Tick) {
        let seconds = self.since.0.elapsed().as_secs_f32();
        if seconds >= 0.5 {
            *self = Self { reading: (tick - self.since.1) as f32 / seconds, ..Self::new(tick) };
        }
    }
}
