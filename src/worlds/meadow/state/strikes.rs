//! Recent attacks, for the picture alone. They are not part of a save.

use std::collections::VecDeque;

use crate::prelude::*;

/// Oldest first.
#[derive(Resource, Default)]
pub struct Strikes(pub VecDeque<Strike>);

pub struct Strike {
    pub tick: Tick,
    pub at: Vec2,
    pub killed: bool,
}

impl Strike {
    /// The ticks for which one shows.
    pub const SHOWS_FOR: Tick = 40;
}
