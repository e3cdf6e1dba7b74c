//! Checks that the counts, the indexes and the energy agree with the entities.

use bevy::prelude::*;

use super::{
    cell::{Body, Phase, Table},
    genome::GenePool,
    grid::{Grid, Occupant},
    statistics::{Census, Ledger},
    turns::Roster,
};
use crate::ensure;

pub fn audit(world: &World) -> Result<(), String> {
    let (table, grid, census) = (Table::of(world), world.resource::<Grid>(), world.resource::<Census>());
    let things = table.oldest_first();
    let bodies = || things.iter().map(|slot| &table.bodies[slot.index()]);
    let is_living = |body: &&Body| body.phase == Phase::Living;

    let cells = bodies().filter(is_living).count();
    ensure!(cells == census.cells, "{cells} cells are counted as {}", census.cells);
    ensure!(things.len() - cells == census.organic, "organic matter is miscounted");
    ensure!(cells == world.resource::<GenePool>().count_holders(), "genomes are held by the dead");
    let called = world.resource::<Roster>().called().map(|slot| &table.bodies[slot.index()]);
    ensure!(cells == called.filter(is_living).count(), "not every cell has exactly one turn");

    ensure!(things.len() == grid.count_things(), "the grid holds something that is gone");
    for (&slot, body) in things.iter().zip(bodies()) {
        let is_indexed = (grid.at(body.site), grid.tenant(body.site).genome()) == (Occupant::Thing(slot), body.genome);
        ensure!(is_indexed, "the grid has lost what is at {:?}", body.site);
    }

    let ledger = world.resource::<Ledger>();
    let gained = ledger.introduced + ledger.from_light + ledger.from_minerals + ledger.from_food;
    let stored: i64 = bodies().map(|body| i64::from(body.energy)).sum();
    ensure!(
        gained == stored + ledger.spent,
        "{gained} energy came in, but {stored} is stored and {} spent",
        ledger.spent
    );
    Ok(())
}
