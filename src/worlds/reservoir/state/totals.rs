//! Counts and running totals.

use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// What is in the water now.
#[derive(Resource, Default)]
pub struct Census {
    pub cells: usize,
    pub organic: usize,
}

/// Totals since tick 0.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Totals {
    pub births: i64,
    pub meals: i64,
    pub deaths_starved: i64,
    pub deaths_eaten: i64,
    pub deaths_crowded: i64,
    pub from_light: i64,
    pub from_minerals: i64,
    pub from_food: i64,
    /// Energy that came with the founder and with clicks.
    pub introduced: i64,
    /// Energy that went on upkeep or decay, or left with something eaten.
    pub spent: i64,
}
