//! Adding creatures: a whole generation, or one that is clicked in.

use super::*;
use crate::storage::*;

const FIRST_HEADING: Purpose = Purpose::named("first heading");
const FIRST_PERIOD: u16 = 34;

pub struct Newborn {
    pub genome: Genome,
    /// The species of the parent that it takes after, if it has one.
    pub parent: Option<SpeciesId>,
    /// A free site.
    pub site: Site,
}

/// Adds creatures after those that are there.
pub fn add(world: &mut World, newborns: Vec<Newborn>) {
    add_from(world, world.resource::<Dense<Creature>>().taken, newborns);
}

/// Puts a generation in place of the last, which has been counted out.
pub fn replace_all(world: &mut World, newborns: Vec<Newborn>) {
    add_from(world, 0, newborns);
}

fn add_from(world: &mut World, first: usize, newborns: Vec<Newborn>) {
    type Access<'w, 's> =
        (Pool<'w, 's, Creature>, Res<'w, ActiveParams>, ResMut<'w, Ids>, ResMut<'w, Taxonomy<Genome>>);
    world.resource_mut::<Totals>().births += newborns.len() as u64;
    resize(world, first + newborns.len(), Creature::default());
    let clock = *world.resource::<Clock>();
    with_access::<Access>(world, |(mut creatures, params, mut ids, mut taxonomy)| {
        let (mut creatures, mut classifier) = (creatures.open(), Classifier::new(&mut taxonomy, &params));
        let embedded = map_in_parallel(newborns, |newborn| (Embedding::of(&newborn.genome, &params.code), newborn));
        for (row, (embedding, Newborn { genome, parent, site })) in (first..).map(Row::new).zip(embedded) {
            let (id, species) = (ids.issue(), classifier.classify(&genome, embedding, parent, &clock));
            let (heading, probe) = (Heading::random(&mut clock.stream(FIRST_HEADING).rng(id)), params.probe_distance);
            let body = Body { site, heading, alive: true, period: FIRST_PERIOD, probe, ..default() };
            let origin = Origin { species, birthplace: site, colour: embedding.colour() };
            creatures.put(row, Creature { id, body, genome, origin, brain: default() });
        }
    });
    bring_to_life(world, first);
}

/// Gives the creatures from the row of this number on their brains, and enters the living in the grid.
pub fn bring_to_life(world: &mut World, first: usize) {
    type Access<'w, 's> = (Pool<'w, 's, Creature>, Res<'w, ActiveParams>, ResMut<'w, BrainBlocks>, ResMut<'w, Grid>);
    with_access::<Access>(world, |(mut creatures, params, mut brains, mut grid)| {
        let rows = (first..creatures.seating.taken).map(Row::new);
        brains.rewire(creatures.write(), &params.code, rows);
        grid.enter_living(creatures.read().bodies, first);
    });
}
