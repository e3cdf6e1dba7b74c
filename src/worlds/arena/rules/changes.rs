//! Parameters take effect: at the start of each generation, and when the user sets one.

use super::*;

/// Brings the [`ActiveParams`] and the walls up to date, and leaves the grid without creatures.
pub fn enact(world: &mut World) {
    let generation = world.resource::<Round>().playing();
    let params = world.resource::<Params>().in_generation(generation);
    if world.get_resource::<ActiveParams>().is_none_or(|active| **active != params) {
        let params = ActiveParams::new(params);
        world.resource_mut::<Pheromone>().set_margin(params.sensor_tables.margin());
        world.insert_resource(params);
    }
    world.remove_resource::<Grid>();
    let params = world.resource::<ActiveParams>();
    let barrier = params.barrier.layout(params.size(), world.resource::<Clock>().seed, generation);
    let grid = Grid::new(params, &barrier, &world.resource::<Paint>().walls, params.sensor_tables.margin());
    world.insert_resource(grid);
}

/// Applies changed parameters in the middle of a round.
pub fn retune(world: &mut World) {
    let before = world.resource::<ActiveParams>().code.clone();
    enact(world);
    if world.resource::<ActiveParams>().code == before {
        world.resource_scope(|world, mut grid: Mut<Grid>| grid.enter_living(CreatureColumns::of(world).bodies, 0));
    } else {
        births::bring_to_life(world, 0);
    }
}
