//! Checks that the counts, the index and the energy agree with the entities.

use super::state::*;
use crate::prelude::*;

pub fn audit(world: &World) -> Result<(), Error> {
    let (things, places, ledger) = (Things::of(world), world.resource::<Places>(), world.resource::<Ledger>());
    let animals = || things.animals().map(|row| (&things.bodies[row], &things.records[row]));

    let mut census = Census { plants: things.foods.iter().filter(|food| food.is_plant()).count(), ..default() };
    animals().for_each(|(body, record)| census.count_animal(body, record, 1));
    ensure!(census == *world.resource::<Census>(), "the census is not {census:?}");

    let mut indexed = Vec::new();
    for position in 0..world.resource::<Params>().positions {
        for thing in places.at(position).map(|sight| sight.thing()) {
            ensure!(things.position(thing) == position, "{thing:?} is indexed at {position}, where it is not");
            indexed.push(things.id(thing));
        }
    }
    indexed.sort_unstable();
    indexed.dedup();
    ensure!(indexed.len() == things.all().count(), "not every thing is indexed under an id of its own");

    let in_animals: Energy = animals().map(|(body, record)| body.energy + record.flesh).sum();
    let stored = in_animals + things.foods.iter().map(|food| food.energy).sum::<Energy>();
    let (gained, spent) = (ledger.introduced + ledger.grown, ledger.spent);
    ensure!(gained == stored + spent, "{gained} energy came in, but {stored} is stored and {spent} spent");
    Ok(())
}
