//! One file to a rule. The order in which they run is in the meadow's `plugin`.

pub mod arrivals;
pub mod breeding;
pub mod carrying;
pub mod eating;
pub mod growing;
pub mod hatching;
mod heredity;
pub mod indexing;
pub mod movement;
pub mod pheromones;
pub mod rotting;
mod sensing;
pub mod sprouting;
pub mod steering;
pub mod upkeep;

use super::state::*;
use crate::prelude::*;
