//! What the reservoir is made of: its parameters, the things in the water, and what is derived from those.

mod calendar;
mod environment;
mod genes;
mod grid;
mod interpreter;
mod params;
mod population;
mod shortcuts;
mod site;
mod sunlight;
mod tape;
mod tape_store;
mod thing;
mod totals;

pub use self::{
    calendar::*, environment::*, genes::*, grid::*, interpreter::*, params::*, population::*, shortcuts::*, site::*,
    sunlight::*, tape::*, tape_store::*, thing::*, totals::*,
};
