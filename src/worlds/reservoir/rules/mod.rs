//! What happens in a tick. [`turns`] says when each rule of a turn applies.

mod budding;
pub mod compiling;
mod eating;
mod execution;
pub mod gamma;
mod minerals;
pub mod movement;
pub mod mutation;
pub mod photosynthesis;
mod read_head;
mod sharing;
mod sinking;
pub mod turns;
mod upkeep;

use super::state::*;
use crate::prelude::*;
