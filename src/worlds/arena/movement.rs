//! Steps are taken one at a time, oldest creature first.

use bevy::prelude::*;

use super::{
    creature::{Columns, Data},
    grid::Grid,
    level::TEAM,
};
use crate::sim::Bits;

/// A step onto a taken site, into a wall or off the grid fails, and leaves the heading as it was.
pub fn step(mut creatures: Query<Data>, mut grid: ResMut<Grid>) {
    let grid = &mut *grid;
    for (team, bodies) in Columns::of(&mut creatures).bodies.chunks_mut(TEAM).enumerate() {
        for lane in Bits::of(bodies, |body| body.intent.step.is_some()) {
            let body = &mut bodies[lane];
            body.intent.step = body.intent.step.filter(|&heading| grid.ahead(body.site, heading) == 0);
            if let Some(heading) = body.intent.step {
                grid.leave(body.site);
                (body.site, body.heading) = (body.site.towards(heading), heading);
                grid.enter(body.site, team * TEAM + lane);
            }
        }
    }
}
