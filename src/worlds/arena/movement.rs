//! Steps are taken one at a time, oldest creature first.

use bevy::prelude::*;

use super::{
    creature::{BATCH, Body, columns, list_where},
    grid::Grid,
};

/// A step onto a taken site, into a wall or off the grid fails, and leaves the heading as it was.
pub fn step(mut creatures: Query<&mut Body>, mut grid: ResMut<Grid>) {
    let (mut bodies, grid) = (columns!(creatures), &mut *grid);
    for (batch, bodies) in bodies.bypass_change_detection().chunks_mut(BATCH).enumerate() {
        for &member in list_where(bodies, |body| body.intent.step.is_some(), &mut [0; BATCH]) {
            let member = usize::from(member);
            let body = &mut bodies[member];
            body.intent.step = body.intent.step.filter(|&heading| grid.ahead(body.site, heading) == 0);
            if let Some(heading) = body.intent.step {
                grid.leave(body.site);
                (body.site, body.heading) = (body.site.towards(heading), heading);
                grid.enter(body.site, batch * BATCH + member);
            }
        }
    }
}
