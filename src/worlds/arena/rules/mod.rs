//! What happens in a step, and from one round to the next.

pub mod births;
pub mod breeding;
pub mod challenges;
pub mod changes;
pub mod deaths;
mod firing;
pub mod movement;
pub mod rounds;
pub mod selection;
pub mod sensing;
pub mod thinking;

use super::state::*;
use crate::prelude::*;
