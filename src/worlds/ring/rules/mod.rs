//! What happens in a tick, one file to a rule. The ring's `mod.rs` has their order.

mod aiming;
pub mod arrivals;
pub mod birth;
pub mod death;
pub mod deciding;
pub mod eating;
pub mod exertion;
pub mod growth;
pub mod indexing;
mod learning;
mod movement;
pub mod mutation;
pub mod senses;
pub mod sensing;
pub mod society;
pub mod sprouting;
mod upkeep;

use super::state::*;
use crate::prelude::*;
