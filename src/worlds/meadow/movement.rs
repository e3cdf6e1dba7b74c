//! Moving animals, and their bodies after them.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    herd::{Animals, Herd},
    neighbours::{BLOCK, LIGHT_WORK, Neighbours},
    params::Params,
    path::Path,
};
use crate::sim::Clock;

pub fn advance(mut animals: Animals, neighbours: Res<Neighbours>, params: Res<Params>, clock: Res<Clock>) {
    let Herd { positions, velocities, traits, notices, paths, .. } = animals.herd();
    let (field, leaves_waypoints) = (params.field(), clock.tick.is_multiple_of(Path::INTERVAL));
    let blocks = (&neighbours.awake, positions.par_chunks_mut(BLOCK), paths.par_chunks_mut(BLOCK));
    blocks.into_par_iter().enumerate().with_min_len(LIGHT_WORK).for_each(|(block, (&awake, positions, paths))| {
        for position in &mut *positions {
            position.before = position.at;
        }
        for place in awake {
            let (row, at) = (block * BLOCK + place, positions[place].at);
            // The waypoint is the old place, so that it is never ahead of a head drawn between two ticks.
            if leaves_waypoints {
                paths[place].extend(at, traits[row].size);
            }
            positions[place].at = (at + velocities[row].0 + notices[row].shove).clamp(Vec2::ZERO, field);
        }
    });
}
