//! The parameters, the creatures, and the grid that they live on.

mod actions;
mod active_params;
mod areas;
mod barriers;
mod body_lanes;
mod brain;
mod checks;
mod creature;
mod field;
mod genome;
mod grid;
mod kinship;
mod neighbourhood;
mod params;
mod pheromone;
mod round;
mod sensors;
mod similarity;
mod sites;
mod wiring;

use crate::prelude::*;

pub use self::{
    actions::*, active_params::*, areas::*, barriers::*, body_lanes::*, brain::*, creature::*, field::*, genome::*,
    grid::*, kinship::*, neighbourhood::*, params::*, pheromone::*, round::*, sensors::*, similarity::*, sites::*,
    wiring::*,
};
