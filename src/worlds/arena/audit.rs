//! Checks that the counts and the indexes agree with the entities.

use bevy::prelude::*;

use super::{
    creature::Table,
    grid::{Grid, TAKEN},
    statistics::Ledger,
};
use crate::ensure;

pub fn audit(world: &World) -> Result<(), String> {
    let (table, grid) = (Table::of(world), world.resource::<Grid>());
    ensure!(table.ids.is_sorted(), "the table is not in the order of ids");
    let living: Vec<_> = (0..table.ids.len()).filter(|&row| table.bodies[row].alive).collect();
    let counted = world.resource::<Ledger>().living();
    ensure!(living.len() == counted, "{} creatures are counted as {counted}", living.len());
    ensure!(living.len() == grid.count(|bits| bits & TAKEN != 0), "the grid holds someone who is gone");

    for row in living {
        let site = table.bodies[row].site;
        ensure!(grid.occupant(site) == Some(row), "the grid has lost the creature at {site:?}");
    }
    Ok(())
}
