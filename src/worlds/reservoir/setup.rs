//! Making the resources: those of an empty reservoir, and those that are derived from the parameters.

use super::state::{Census, Environment, Grid, Interpreter, Params, Phase, TapeStore, Thing, Things, Totals};
use crate::{prelude::*, storage::TurnOrder};

pub fn prepare(world: &mut World) {
    let Params { columns, rows, genome_length, .. } = *world.resource();
    world.insert_resource(Grid::new(columns, rows));
    world.insert_resource(TapeStore::new(genome_length));
    world.init_resource::<FreeList<Thing>>();
    world.init_resource::<Census>();
    world.init_resource::<Totals>();
    retune(world);
}

pub fn retune(world: &mut World) {
    let params = world.resource::<Params>().clone();
    world.insert_resource(Interpreter::new(&params));
    world.insert_resource(Environment::new(&params, world.resource::<Clock>().tick));
    let order = world.resource_scope(|world, mut free_list: Mut<FreeList<Thing>>| {
        let things = Things::of(world);
        free_list.recount(|row| things.bodies[row].phase == Phase::Vacant);
        let mut order = things.oldest_first();
        order.retain(|&row| things.bodies[row].phase.takes_turns(params.pinned_take_turns()));
        order
    });
    world.insert_resource(TurnOrder(order));
}
