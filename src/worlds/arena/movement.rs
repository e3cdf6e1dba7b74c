//! Steps are taken one at a time, oldest creature first.

use bevy::prelude::*;

use super::{
    circuit::Circuits,
    creature::{Body, Columns, Data, share_of},
    grid::Grid,
    level::TEAM,
    pheromone::Pheromone,
    rules::Rules,
};
use crate::sim::prefetch_to_write;

/// Steps and pheromone touch nothing in common, so where there is a second thread each has its own.
pub fn step_and_mark(
    mut creatures: Query<Data>,
    (mut grid, mut pheromone): (ResMut<Grid>, ResMut<Pheromone>),
    (circuits, rules): (Res<Circuits>, Res<Rules>),
) {
    let (Columns { bodies, .. }, circuits) = (Columns::of(&mut creatures), &*circuits);
    let is_shared = share_of(bodies.len()) < bodies.len();
    let (mut step, mut mark) = (|| step(bodies, circuits, &mut grid), || pheromone.emit_and_fade(circuits, &rules));
    if is_shared {
        rayon::join(step, mark)
    } else {
        (step(), mark())
    };
}

/// A step onto a taken site, into a wall or off the grid fails, and leaves the heading as it was.
fn step(bodies: &mut [Body], circuits: &Circuits, grid: &mut Grid) {
    grid.field.prefetch_to_write(bodies.len());
    for (first_row, circuit) in (0..).step_by(TEAM).zip(circuits.iter()) {
        prefetch_to_write(bodies.get(first_row + 2 * TEAM..first_row + 3 * TEAM).unwrap_or_default());
        for body in circuit.movers.map(|lane| &bodies[first_row + lane]).take_while(|_| grid.field.is_vast()) {
            grid.prefetch(body.site);
            grid.prefetch(body.site.towards(body.intent.step.unwrap_or_default()));
        }
        for row in circuit.movers.map(|lane| first_row + lane) {
            let body = &mut bodies[row];
            body.intent.step = body.intent.step.filter(|&heading| grid.ahead(body.site, heading) == 0);
            if let Some(heading) = body.intent.step {
                grid.leave(body.site);
                (body.site, body.heading) = (body.site.towards(heading), heading);
                grid.enter(body.site, row);
            }
        }
    }
}
