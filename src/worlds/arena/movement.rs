//! Steps are taken one at a time, oldest creature first.

use bevy::prelude::*;

use super::{
    creature::{BATCH, Body, columns},
    grid::Grid,
};

/// A step onto a taken site, into a wall or off the grid fails, and leaves the heading as it was.
pub fn step(mut creatures: Query<&mut Body>, mut grid: ResMut<Grid>) {
    let (mut bodies, grid) = (columns!(creatures), &mut *grid);
    for (batch, bodies) in bodies.bypass_change_detection().chunks_mut(BATCH).enumerate() {
        // Who moves is a matter of chance, so a list of them is quicker than a branch for each.
        let (mut movers, mut count) = ([0; BATCH], 0);
        for (member, body) in bodies.iter().enumerate() {
            movers[count % BATCH] = member as u16;
            count += usize::from(body.intent.step.is_some());
        }
        for member in movers[..count].iter().map(|&member| usize::from(member)) {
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
