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
};
use crate::sim::{Clock, Ids, Purpose, SpeciesId, Taxonomy};

const FIRST_HEADING: Purpose = Purpose::named("first heading");
const FIRST_PERIOD: u16 = 34;

pub struct Newborn {
    pub genome: Genome,
    /// The species of the parent that it takes after, if it has one.
    pub parent: Option<SpeciesId>,
    /// A free site.
    pub site: Site,
}

/// Puts newborns in the table from `first_row` on, in place of whoever was there and has been counted out.
pub fn add(world: &mut World, first_row: usize, newborns: Vec<Newborn>) {
    let clock = *world.resource::<Clock>();
    let ids: Vec<_> = newborns.iter().map(|_| world.resource_mut::<Ids>().issue()).collect();
    world.resource_mut::<Ledger>().births += newborns.len() as u64;
    creature::resize(world, first_row + newborns.len());
    world.resource_scope(|world, rules: Mut<Rules>| {
        let (rules, repertoire) = (&*rules, &rules.repertoire);
        let bearings: Vec<_> = newborns.par_iter().map(|newborn| Bearing::of(&newborn.genome, repertoire)).collect();
        world.resource_scope(|world, mut taxonomy: Mut<Taxonomy<Genome>>| {
            let mut classifier = Classifier::new(&mut taxonomy, repertoire, rules.species_distance);
            creature::edit(world, |columns| {
                for (row, ((newborn, id), bearing)) in (first_row..).zip(newborns.into_iter().zip(ids).zip(bearings)) {
                    let Newborn { genome, parent, site } = newborn;
                    let species = classifier.classify(&genome, bearing, parent, &clock);
                    let heading = Heading::random(&mut clock.dealer(FIRST_HEADING).dice(id));
                    let (period, probe) = (FIRST_PERIOD, rules.probe_distance);
                    columns.ids[row] = id;
                    columns.bodies[row] = Body { site, heading, alive: true, period, probe, ..default() };
                    columns.records[row] = Record { species, birthplace: site, colour: bearing.colour() };
                    columns.senses[row] = Senses::default();
                    columns.genomes[row] = genome;
                }
                let born = columns.brains[first_row..].par_iter_mut().zip(&columns.genomes[first_row..]);
                born.for_each(|(brain, genome)| *brain = Brain::compile(genome, repertoire));
            });
        });
    });
    rules::index_creatures(world, first_row);
}
