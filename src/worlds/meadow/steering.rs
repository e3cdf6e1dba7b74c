//! Turning what an animal has noted into a force, and that into its velocity.

use bevy::prelude::*;
use rayon::prelude::*;
use wide::f32x4;

use super::{
    geometry::{TINY, in_square, limited, resized},
    herd::{Animals, Herd},
    neighbours::{BLOCK, LIGHT_WORK, Neighbours},
    params::Params,
    sensing::Pulls,
};
use crate::sim::{Clock, Purpose};

const WANDERING: Purpose = Purpose::named("wandering");
/// How near a wall has to be to push back.
const WALL_RANGE: f32 = 20.0;

pub fn steer(mut animals: Animals, neighbours: Res<Neighbours>, params: Res<Params>, clock: Res<Clock>) {
    let Herd { ids, positions, velocities, traits, notices, pulls, .. } = animals.herd();
    let (dealer, most, field) = (clock.dealer(WANDERING), params.max_force, params.field());
    let blocks = (&neighbours.awake, velocities.par_chunks_mut(BLOCK));
    blocks.into_par_iter().enumerate().with_min_len(LIGHT_WORK).for_each(|(block, (&awake, velocities))| {
        for place in awake {
            let (row, velocity) = (block * BLOCK + place, velocities[place].0);
            let (traits, at) = (&traits[row], positions[row].at);
            let wandering = resized(velocity, 0.5) + in_square(&mut dealer.dice(ids[row])) * 2.0 * traits.wander;
            let walls = ((WALL_RANGE - at).max(Vec2::ZERO) - (at + WALL_RANGE - field).max(Vec2::ZERO)) * 0.1;
            let force = attraction(&pulls[row], velocity, traits.top_speed, most)
                + (wandering * f32::from(u8::from(notices[row].idle)) + walls) * most;
            velocities[place].0 = limited(velocity + force, traits.top_speed);
        }
    });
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
