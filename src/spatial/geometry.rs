//! Positions, sums with vectors that are exact everywhere and free of branches, and random places.

use bevy::prelude::*;
use rand::RngExt;

use crate::basics::Random;

/// Added to a squared length, so that a vector of no length can be scaled like any other.
pub const TINY: f32 = 1e-12;

/// Where something that moves is.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Position {
    /// Where it is now.
    pub at: Vec2,
    /// Where it was when the tick began.
    pub before: Vec2,
}

impl Position {
    /// Of something that has not moved.
    #[inline]
    pub fn still(at: Vec2) -> Self {
        Self { at, before: at }
    }

    /// Where it is drawn: 0 gives where it was, and 1 where it is.
    #[inline]
    pub fn blended(self, blend: f32) -> Vec2 {
        self.before.lerp(self.at, blend)
    }

    /// The way to another, at the moment of the tick at which they were nearest.
    #[inline]
    pub fn closest_approach(self, other: Self) -> Vec2 {
        let from = other.before - self.before;
        let way = (other.at - self.at) - from;
        from + way * (-from.dot(way) / (way.length_squared() + TINY)).clamp(0.0, 1.0)
    }
}

/// In units a tick. One that rests keeps it, and sets off with it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Velocity(pub Vec2);

/// The same direction, with this length.
#[inline(always)]
pub fn resized(vector: Vec2, length: f32) -> Vec2 {
    vector * (length / (vector.length_squared() + TINY).sqrt())
}

/// The same, no longer than `most`.
#[inline(always)]
pub fn limited(vector: Vec2, most: f32) -> Vec2 {
    let scale = most / (vector.length_squared() + TINY).sqrt();
    vector * if scale < 1.0 { scale } else { 1.0 }
}

#[inline(always)]
pub(super) fn square(centre: Vec2, radius: f32) -> Rect {
    // A little more, so that rounding cannot leave out a cell.
    Rect { min: centre - (radius + 0.1), max: centre + (radius + 0.1) }
}

/// A point between (0, 0) and (1, 1), from one roll.
#[inline(always)]
pub fn in_unit_square(rng: &mut Random) -> Vec2 {
    let bits: u64 = rng.random();
    Vec2::new((bits >> 40) as i32 as f32, (bits & 0xFF_FFFF) as i32 as f32) / (1 << 24) as f32
}

/// A point between (-1, -1) and (1, 1).
#[inline(always)]
pub fn in_square(rng: &mut Random) -> Vec2 {
    in_unit_square(rng) * 2.0 - 1.0
}

/// A point within 1 of the origin.
pub fn in_disc(rng: &mut Random) -> Vec2 {
    loop {
        let point = in_square(rng);
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}
