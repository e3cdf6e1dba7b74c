//! The parameters of the generation being played, and all that is worked out from them.

use std::ops::Deref;

use bevy::prelude::*;

use super::{
    births, changes, creature::Table, firing::Responses, grid::Grid, params::Params, pheromone::Pheromone,
    rounds::Round, sensing::Readers, sensors::Gauges, terrain::Terrain, wiring::Repertoire,
};

#[derive(Resource)]
pub struct Rules {
    params: Params,
    pub repertoire: Repertoire,
    pub gauges: Gauges,
    pub responses: Responses,
}

impl Deref for Rules {
    type Target = Params;

    fn deref(&self) -> &Params {
        &self.params
    }
}

/// Brings the [`Rules`] and the walls up to date, and leaves the grid without creatures.
pub fn enact(world: &mut World) {
    let generation = world.resource::<Round>().playing();
    let params = changes::applied(world.resource(), generation);
    if world.get_resource::<Rules>().is_none_or(|rules| rules.params != params) {
        let (repertoire, gauges, responses) = (Repertoire::new(&params), Gauges::new(&params), Responses::new(&params));
        world.resource_mut::<Pheromone>().set_margin(gauges.margin());
        world.insert_resource(Rules { params, repertoire, gauges, responses });
    }
    world.remove_resource::<Grid>();
    let rules = world.resource::<Rules>();
    let terrain = Terrain::new(rules, world.resource(), generation);
    let mut grid = Grid::new(rules.size(), rules.gauges.margin());
    terrain.raise_walls(rules, world.resource(), &mut grid);
    world.insert_resource(terrain);
    world.insert_resource(grid);
}

/// Applies changed parameters in the middle of a round.
pub fn retune(world: &mut World) {
    let before = world.resource::<Rules>().repertoire.clone();
    enact(world);
    let repertoire = world.resource::<Rules>().repertoire.clone();
    if repertoire != before {
        births::compile_brains(world, 0, &repertoire);
    }
    index_creatures(world, 0);
}

/// Enters the living from this row of the table on in the grid and among the [`Readers`].
pub fn index_creatures(world: &mut World, first_row: usize) {
    world.resource_scope(|world, mut grid: Mut<Grid>| {
        world.resource_scope(|world, mut readers: Mut<Readers>| {
            let table = Table::of(world);
            readers.make_room(first_row, table.bodies.len());
            for (row, body) in table.bodies.iter().enumerate().skip(first_row).filter(|(_, body)| body.alive) {
                grid.enter(body.site, row);
                readers.add(row, table.brains[row].sensors());
            }
        });
    });
}
