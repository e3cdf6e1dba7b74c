//! Checks that the counts and the indexes agree with the entities.

use super::state::{CreatureColumns, Grid, TAKEN, Totals};
use crate::prelude::*;

pub fn audit(world: &World) -> Result<(), Error> {
    let (creatures, grid) = (CreatureColumns::of(world), world.resource::<Grid>());
    ensure!(creatures.ids.is_sorted(), "the table is not in the order of ids");
    let living: Vec<_> = creatures.living().collect();
    let counted = world.resource::<Totals>().living();
    ensure!(living.len() == counted, "{} creatures are counted as {counted}", living.len());
    ensure!(living.len() == grid.count(|bits| bits & TAKEN != 0), "the grid holds someone who is gone");

    for row in living {
        let site = creatures.bodies[row].site;
        ensure!(grid.occupant(site) == Some(row), "the grid has lost the creature at {site:?}");
    }
    Ok(())
}
