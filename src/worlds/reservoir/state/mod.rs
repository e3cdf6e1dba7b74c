//! What the reservoir is made of: its parameters, the things in the water, and what is derived from those.

mod environment;
mod genes;
mod grid;
mod params;
mod population;
mod sunlight;
mod tape;
mod tape_store;
mod thing;

use crate::prelude::*;

pub use self::{
    environment::*, genes::*, grid::*, params::*, population::*, sunlight::*, tape::*, tape_store::*, thing::*,
};
