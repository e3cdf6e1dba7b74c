//! What has happened: running totals, and recent attacks.

use std::collections::VecDeque;

use super::*;

/// Totals since tick 0. Those of energy are in thousandths.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    pub births: u64,
    pub matings: u64,
    pub immigrants: u64,
    pub deaths_starved: u64,
    pub deaths_old: u64,
    pub deaths_eaten: u64,
    pub from_light: u64,
    /// Energy that came with the start, with immigrants and with clicks.
    pub introduced: u64,
    /// Energy that has left the world.
    pub spent: u64,
    /// Energy that animals have had from each [`Source`].
    pub eaten: [u64; 4],
}

impl Ledger {
    pub fn largest(&self) -> u64 {
        let counts =
            [self.births, self.matings, self.immigrants, self.deaths_starved, self.deaths_old, self.deaths_eaten];
        let energies = [self.from_light, self.introduced, self.spent];
        counts.into_iter().chain(energies).chain(self.eaten).fold(0, u64::max)
    }
}

/// Oldest first. They are for the picture alone, and not part of a save.
#[derive(Resource, Default)]
pub struct Strikes(pub VecDeque<Strike>);

pub struct Strike {
    pub tick: Tick,
    pub at: Vec2,
    pub killed: bool,
}

impl Strike {
    /// The ticks for which one shows.
    pub const SHOWS_FOR: Tick = 40;
}
