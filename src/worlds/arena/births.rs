//! Adding creatures: a whole generation, or one that is clicked in.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    circuit,
    creature::{self, Body, Record},
    genome::Genome,
    grid::{Heading, Site},
    kinship::{Bearing, Classifier},
    rules::{self, Rules},
    statistics::Ledger,
};
use crate::sim::{Clock, Ids, Purpose, SpeciesId, Taxonomy};

const FIRST_HEADING: Purpose = Purpose::named("first heading");
const FIRST_PERIOD: u16 = 34;
/// The newborns that are seated at a time, which bounds the memory that it takes.
const LITTER: usize = 4096;

pub struct Newborn {
    pub genome: Genome,
    /// The species of the parent that it takes after, if it has one.
    pub parent: Option<SpeciesId>,
    /// A free site.
    pub site: Site,
}

/// Puts newborns or arrivals in the table from `first_row` on, in place of whoever was there and has been counted out.
pub fn add(world: &mut World, first_row: usize, mut newborns: Vec<Newborn>) {
    world.resource_mut::<Ledger>().births += newborns.len() as u64;
    let rows = first_row..first_row + newborns.len();
    creature::resize(world, rows.end);
    world.resource_scope(|world, rules: Mut<Rules>| {
        world.resource_scope(|world, mut taxonomy: Mut<Taxonomy<Genome>>| {
            let mut classifier = Classifier::new(&mut taxonomy, &rules.repertoire, rules.species_distance);
            for (litter, first_row) in newborns.chunks_mut(LITTER).zip((first_row..).step_by(LITTER)) {
                seat(world, &rules, &mut classifier, first_row, litter);
            }
        });
        drop(newborns);
        circuit::rewire(world, &rules.repertoire, rows);
    });
    rules::index_creatures(world, first_row);
}

/// Gives newborns their rows, and all but their brains.
fn seat(world: &mut World, rules: &Rules, classifier: &mut Classifier, first_row: usize, litter: &mut [Newborn]) {
    let clock = *world.resource::<Clock>();
    let bearings: Vec<_> = litter.par_iter().map(|newborn| Bearing::of(&newborn.genome, &rules.repertoire)).collect();
    let ids: Vec<_> = {
        let mut ids = world.resource_mut::<Ids>();
        litter.iter().map(|_| ids.issue()).collect()
    };
    creature::edit(world, |columns| {
        for (row, ((newborn, id), bearing)) in (first_row..).zip(litter.iter_mut().zip(ids).zip(bearings)) {
            let species = classifier.classify(&newborn.genome, bearing, newborn.parent, &clock);
            let (site, heading) = (newborn.site, Heading::random(&mut clock.dealer(FIRST_HEADING).dice(id)));
            let (period, probe) = (FIRST_PERIOD, rules.probe_distance);
            columns.ids[row] = id;
            columns.bodies[row] = Body { site, heading, alive: true, period, probe, ..default() };
            columns.records[row] = Record { species, birthplace: site, colour: bearing.colour() };
            columns.genomes[row] = std::mem::take(&mut newborn.genome);
        }
    });
}
