//! Adding creatures: a whole generation, or one that is clicked in.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    brain::Brain,
    creature::{self, Body, Record},
    genome::Genome,
    grid::{Heading, Site},
    kinship::{Bearing, Classifier},
    rules::{self, Rules},
    sensing::Senses,
    statistics::Ledger,
    wiring::Repertoire,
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

/// Puts newborns in the table from `first_row` on, in place of whoever was there and has been counted out.
pub fn add(world: &mut World, first_row: usize, mut newborns: Vec<Newborn>) {
    world.resource_mut::<Ledger>().births += newborns.len() as u64;
    creature::resize(world, first_row + newborns.len());
    world.resource_scope(|world, rules: Mut<Rules>| {
        world.resource_scope(|world, mut taxonomy: Mut<Taxonomy<Genome>>| {
            let mut classifier = Classifier::new(&mut taxonomy, &rules.repertoire, rules.species_distance);
            for (litter, first_row) in newborns.chunks_mut(LITTER).zip((first_row..).step_by(LITTER)) {
                seat(world, &rules, &mut classifier, first_row, litter);
            }
        });
        drop(newborns);
        compile_brains(world, first_row, &rules.repertoire);
    });
    rules::index_creatures(world, first_row);
}

/// Gives those from `first_row` on new brains, each made by the thread that is likely to think with it.
pub fn compile_brains(world: &mut World, first_row: usize, repertoire: &Repertoire) {
    creature::edit(world, |columns| {
        let (brains, genomes) = (&mut columns.brains[first_row..], &columns.genomes[first_row..]);
        let share = creature::share_of(brains.len());
        brains.par_chunks_mut(share).zip(genomes.par_chunks(share)).for_each(|(brains, genomes)| {
            brains.iter_mut().zip(genomes).for_each(|(brain, genome)| *brain = Brain::compile(genome, repertoire));
        });
    });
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
            columns.senses[row] = Senses::default();
            columns.genomes[row] = std::mem::take(&mut newborn.genome);
        }
    });
}
