//! What happens in a tick. The order is in the reef's `plugin`.

pub mod budding;
pub mod death;
pub mod feeding;
pub mod forgetting;
pub mod founding;
pub mod growing;
pub mod indexing;
pub mod jaws;
pub mod movement;
pub mod mutation;
pub mod rotting;
pub mod schooling;
mod seeing;
pub mod sensing;
pub mod speciation;
pub mod steering;
pub mod upkeep;

use super::state::*;
use crate::{prelude::*, spatial::in_disc};

/// What a rate for one tick is multiplied by on a beat.
const TICKS: f32 = BEAT as f32;

/// A number from -1 to 1.
#[inline]
fn signed(rng: &mut Random) -> f32 {
    2.0 * rng.random::<f32>() - 1.0
}

pub fn any_heading(rng: &mut Random) -> Vec2 {
    in_disc(rng).normalize_or(Vec2::X)
}
