//! What the ring is made of. Nothing here knows the rules.

mod brain;
mod deeds;
mod gaze;
mod genome;
mod notation;
pub mod packing;
mod params;
mod places;
mod surroundings;
mod things;
mod totals;

use crate::prelude::*;

pub use self::{brain::*, deeds::*, gaze::*, genome::*, params::*, places::*};
pub use self::{surroundings::*, things::*, totals::*};
