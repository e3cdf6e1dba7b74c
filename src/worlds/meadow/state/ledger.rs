//! Running totals.

use serde::{Deserialize, Serialize};

use crate::prelude::*;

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
        let Self {
            births,
            matings,
            immigrants,
            deaths_starved,
            deaths_old,
            deaths_eaten,
            from_light,
            introduced,
            spent,
            eaten,
        } = *self;
        let totals =
            [births, matings, immigrants, deaths_starved, deaths_old, deaths_eaten, from_light, introduced, spent];
        totals.into_iter().chain(eaten).fold(0, u64::max)
    }
}
