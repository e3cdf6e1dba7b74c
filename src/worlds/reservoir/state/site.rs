//! Places on the grid, and the ways between them.

use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// A column and a row. The rows just beyond the surface and the floor are sites too, holding walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site(pub i16, pub i16);

impl Site {
    pub fn centre(self) -> Vec2 {
        Vec2::new(self.0.into(), self.1.into()) + 0.5
    }
}

/// One of the eight ways from a site: 0 is up, then clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const UP: Self = Self(0);
    pub const RIGHT: Self = Self(2);
    pub const DOWN: Self = Self(4);
    pub const LEFT: Self = Self(6);

    #[inline]
    pub fn turned(self, eighths: u8) -> Self {
        Self(self.0.wrapping_add(eighths) % 8)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn step(self) -> (i16, i16) {
        static STEPS: [(i16, i16); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        STEPS[usize::from(self.0 % 8)]
    }
}
