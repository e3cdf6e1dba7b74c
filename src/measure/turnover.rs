//! Those who come and go by no rule of their world: by hand, by an event, or between islands.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Metric;

/// Totals since tick 0. With a world's own births and deaths, they account for every change in its population.
///
/// They are saved, and left out of the state's hash: no rule reads them.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turnover {
    /// Those who came from outside.
    pub arrivals: u64,
    /// Those who left alive.
    pub departures: u64,
    /// Those who were killed from outside.
    pub deaths_struck: u64,
}

impl Turnover {
    /// Its metrics, in a world whose own rules have let so many immigrants in.
    pub fn metrics(&self, unit: &'static str, immigrants: u64) -> [Metric; 3] {
        [
            Metric::count("arrivals", self.arrivals + immigrants).described(
                unit,
                "Those who have come from outside since tick 0: by hand, as immigrants, or from another island.",
            ),
            Metric::count("departures", self.departures)
                .described(unit, "Those who have left alive since tick 0: removed by hand, or for another island."),
            Metric::count("deaths_struck", self.deaths_struck)
                .described(unit, "Those killed by a meteor or by hand since tick 0."),
        ]
    }

    pub(crate) fn largest(&self) -> u64 {
        self.arrivals.max(self.departures).max(self.deaths_struck)
    }
}
