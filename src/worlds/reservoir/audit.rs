//! Checks that the counts, the indexes and the energy agree with the entities.

use super::state::{Body, Census, Grid, Phase, TapeStore, Thing, Things, Totals};
use crate::{prelude::*, storage::TurnOrder};

pub fn audit(world: &World) -> Result<(), Error> {
    let (things, grid, census) = (Things::of(world), world.resource::<Grid>(), world.resource::<Census>());
    let rows = things.oldest_first();
    let bodies = || rows.iter().map(|&row| &things.bodies[row]);
    let is_living = |body: &&Body| body.phase == Phase::Living;

    let cells = bodies().filter(is_living).count();
    ensure!(cells == census.cells, "{cells} cells are counted as {}", census.cells);
    ensure!(rows.len() - cells == census.organic, "organic matter is miscounted");
    ensure!(cells == world.resource::<TapeStore>().count_holders(), "genomes are held by the dead");
    let called = world.resource::<TurnOrder<Thing>>().iter().map(|&row| &things.bodies[row]);
    ensure!(cells == called.filter(is_living).count(), "not every cell has exactly one turn");

    ensure!(rows.len() == grid.count_things(), "the grid holds something that is gone");
    for (&row, body) in rows.iter().zip(bodies()) {
        let is_indexed = (grid.entry(body.site).thing(), grid.entry(body.site).genome) == (Some(row), body.genome);
        ensure!(is_indexed, "the grid has lost what is at {:?}", body.site);
    }

    let totals = world.resource::<Totals>();
    let gained = totals.introduced + totals.from_light + totals.from_minerals + totals.from_food;
    let stored: i64 = bodies().map(|body| i64::from(body.energy)).sum();
    let spent = totals.spent;
    ensure!(gained == stored + spent, "{gained} energy came in, but {stored} is stored and {spent} spent");
    Ok(())
}
