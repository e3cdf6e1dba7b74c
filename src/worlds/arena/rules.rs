//! The parameters of the generation being played, and all that is worked out from them.

use std::ops::Deref;

use bevy::prelude::*;

use super::{
    changes, circuit, creature::Table, firing::Responses, grid::Grid, params::Params, pheromone::Pheromone,
    rounds::Round, sensors::Gauges, terrain::Terrain, wiring::Repertoire,
};

#[derive(Resource)]
pub struct Rules {
    params: Params,
    pub repertoire: Repertoire,
    // Boxed, since Bevy makes room for 64 of each resource, which many islands would feel.
    pub gauges: Box<Gauges>,
    pub responses: Box<Responses>,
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
        world.insert_resource(Rules { params, repertoire, gauges: gauges.into(), responses: responses.into() });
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
        circuit::rewire(world, &repertoire, 0..Table::of(world).ids.len());
    }
    index_creatures(world, 0);
}

/// Enters the living from this row of the table on in the grid.
pub fn index_creatures(world: &mut World, first_row: usize) {
    world.resource_scope(|world, mut grid: Mut<Grid>| {
        for (row, body) in Table::of(world).bodies.iter().enumerate().skip(first_row).filter(|(_, body)| body.alive) {
            grid.enter(body.site, row);
        }
    });
}
