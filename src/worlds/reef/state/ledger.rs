//! Running totals.

use super::*;

/// Totals since tick 0. Those of energy are in ten-thousandths.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    pub births: u64,
    /// By each [`Death`].
    pub deaths: [u64; 4],
    pub bites: u64,
    /// Energy that algae and fronds have had from light.
    pub from_light: u64,
    /// Energy that came with the start, with migrants and with clicks.
    pub introduced: u64,
    /// Energy that has left the world.
    pub spent: u64,
    /// Energy that animals have taken in from each [`super::Food`], before their guts have wasted any.
    pub eaten: [u64; 4],
    /// The same for the last while, by who ate whom.
    pub meals: RecentMeals,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Death {
    Killed,
    /// Of the wounds that spines gave it.
    Spined,
    Starved,
    Old,
}

impl Ledger {
    pub fn largest(&self) -> u64 {
        let Self { births, deaths, bites, from_light, introduced, spent, eaten, meals } = *self;
        [births, bites, from_light, introduced, spent, meals.largest()]
            .into_iter()
            .chain(deaths)
            .chain(eaten)
            .fold(0, u64::max)
    }
}
