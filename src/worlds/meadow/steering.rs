//! Turning what an animal has noted into a force, and that into its velocity.

use bevy::prelude::*;
use wide::f32x4;

use super::{
    animal::Traits,
    geometry::{TINY, in_square, limited, resized},
    params::Params,
};
use crate::sim::{Dice, Purpose};

pub const WANDERING: Purpose = Purpose::named("wandering");
/// How near a wall has to be to push back.
const WALL_RANGE: f32 = 20.0;

/// What draws or repels an awake animal this tick: its goal, a predator, its own species and another.
#[derive(Clone, Copy, Default)]
pub struct Pulls {
    pub right: [f32; 4],
    pub down: [f32; 4],
    /// 0 for what it has not noted.
    pub weights: [f32; 4],
    /// Whether it has neither a goal nor a predator to heed.
    pub idle: bool,
}

/// The new velocity of an animal at a place.
#[inline(always)]
pub fn steer(pulls: &Pulls, at: Vec2, velocity: Vec2, traits: &Traits, params: &Params, mut dice: Dice) -> Vec2 {
    let (most, field) = (params.max_force, params.field());
    let wandering = resized(velocity, 0.5) + in_square(&mut dice) * 2.0 * traits.wander;
    let walls = ((WALL_RANGE - at).max(Vec2::ZERO) - (at + WALL_RANGE - field).max(Vec2::ZERO)) * 0.1;
    let force = attraction(pulls, velocity, traits.top_speed, most)
        + (wandering * f32::from(u8::from(pulls.idle)) + walls) * most;
    limited(velocity + force, traits.top_speed)
}

/// The sum, over the four things at once, of `limit(desired - velocity, max_force) * weight`.
#[inline(always)]
fn attraction(pulls: &Pulls, velocity: Vec2, top_speed: f32, max_force: f32) -> Vec2 {
    let length = |right: f32x4, down: f32x4| (right * right + down * down + TINY).sqrt();
    let (right, down) = (f32x4::from(pulls.right), f32x4::from(pulls.down));
    let to_desired = top_speed / length(right, down);
    let (right, down) = (right * to_desired - velocity.x, down * to_desired - velocity.y);
    let scale = (max_force / length(right, down)).fast_min(f32x4::ONE) * f32x4::from(pulls.weights);
    // By hand, since the order of a vector's own sum differs between processors.
    let sum = |parts: f32x4| {
        let [first, second, third, fourth] = parts.to_array();
        (first + third) + (second + fourth)
    };
    Vec2::new(sum(right * scale), sum(down * scale))
}
