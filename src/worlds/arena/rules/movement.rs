//! Steps are taken one at a time, oldest creature first, and pheromone is laid.

use super::*;
use crate::storage::*;

/// Steps and pheromone touch nothing in common, so they can go on at the same time.
pub fn step_and_mark(
    mut creatures: Pool<Creature>,
    (mut grid, mut pheromone): (ResMut<Grid>, ResMut<Pheromone>),
    (brains, params): (Res<BrainBlocks>, Res<ActiveParams>),
) {
    let (bodies, grid) = (creatures.write().bodies, &mut *grid);
    let (rows, movers) = (bodies.len(), brains.iter().map(|block| block.movers));
    let step_all = || {
        let footprints = (grid.field.footprint(rows).to_write(), Grid::footprint_of_step);
        for_chosen_rows((bodies, movers), grid, footprints, step);
    };
    let emitters = brains.iter().flat_map(|block| &block.emitters).copied();
    side_by_side(rows, step_all, || pheromone.emit_and_fade(emitters, &params));
}

/// A step onto a taken site, into a wall or off the grid fails, and leaves the heading as it was.
#[inline]
fn step(grid: &mut Grid, row: Row<Creature>, body: &mut Body) {
    body.intent.step = body.intent.step.filter(|&heading| grid.ahead(body.site, heading) == 0);
    if let Some(heading) = body.intent.step {
        grid.leave(body.site);
        (body.site, body.heading) = (body.site.towards(heading), heading);
        grid.enter(body.site, row);
    }
}
