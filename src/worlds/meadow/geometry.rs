//! Vectors, exact on every processor and free of branches, and random places.

use bevy::math::Vec2;
use rand::RngExt;

use crate::sim::Dice;

/// Added to a squared length, so that a vector of no length can be scaled like any other.
pub const TINY: f32 = 1e-12;

#[inline(always)]
pub fn resized(vector: Vec2, length: f32) -> Vec2 {
    vector * (length / (vector.length_squared() + TINY).sqrt())
}

#[inline(always)]
pub fn limited(vector: Vec2, most: f32) -> Vec2 {
    let scale = most / (vector.length_squared() + TINY).sqrt();
    vector * if scale < 1.0 { scale } else { 1.0 }
}

/// The point of the line from `from` to `to` that is nearest to the origin.
pub fn closest_approach(from: Vec2, to: Vec2) -> Vec2 {
    let way = to - from;
    from + way * (-from.dot(way) / (way.length_squared() + TINY)).clamp(0.0, 1.0)
}

/// A point between (0, 0) and (1, 1), from one roll.
#[inline(always)]
pub fn in_unit_square(dice: &mut Dice) -> Vec2 {
    let bits: u64 = dice.random();
    Vec2::new((bits >> 40) as i32 as f32, (bits & 0xFF_FFFF) as i32 as f32) / (1 << 24) as f32
}

/// A point between (-1, -1) and (1, 1).
#[inline(always)]
pub fn in_square(dice: &mut Dice) -> Vec2 {
    in_unit_square(dice) * 2.0 - 1.0
}

/// A point within 1 of the origin.
pub fn in_disc(dice: &mut Dice) -> Vec2 {
    loop {
        let point = in_square(dice);
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}
