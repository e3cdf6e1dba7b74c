//! Births. A child's energy and its body come out of its parent's energy.
//!
//! A birth comes before all other deeds and changes only the parent, so each batch conceives its own children as it
//! ends its deciding. They are then given their ids and species in turn.

use std::sync::Arc;

use bevy::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use super::{
    brain::Brain,
    deciding::Surroundings,
    deeds::{Agenda, Agendas, Litter},
    energy::{Energy, Tariff},
    genome::Genome,
    habitat::Access,
    mutation,
    roster::BATCH,
    things::{Animal, Body, Mind, Record},
};
use crate::sim::{Chance, Dice, OrganismId, Purpose};

const BIRTH: Purpose = Purpose::named("birth");

pub struct Child {
    parent: usize,
    /// Its parent's, until it is born.
    id: OrganismId,
    body: Body,
    brain: Arc<Brain>,
    record: Record,
    /// Its genome, if that is far enough from its species' to found a new one.
    apart: Option<Box<Genome>>,
}

#[inline]
pub fn share(parent: &Body, litter: Litter) -> Energy {
    parent.energy * Energy::from(litter.sixteenths) / 16
}

/// Whether an animal can pay for a child of its own size that starts with this energy.
#[inline]
pub fn can_afford(tariff: &Tariff, parent: &Body, energy: Energy) -> bool {
    (energy > 0) & (parent.energy >= energy + tariff.flesh * parent.look.bulk())
}

/// Turns the litters of one batch, whose minds start at `first_row`, into children.
pub fn conceive(around: &Surroundings, minds: &[Mind], first_row: usize, agenda: &mut Agenda) {
    agenda.litters.sort_by_key(|&(row, _)| row);
    for litters in agenda.litters.chunk_by(|a, b| a.0 == b.0) {
        let row = litters[0].0 as usize;
        let mut dice = around.clock.dealer(BIRTH).dice(around.things.ids[row]);
        let mut parent = Parent { row, body: around.things.bodies[row], brain: &minds[row - first_row].brain };
        for &(_, litter) in litters {
            let energy = share(&parent.body, litter);
            agenda.children.extend((0..litter.children).filter_map(|_| parent.bear(around, energy, &mut dice)));
        }
    }
}

struct Parent<'a> {
    row: usize,
    /// With the energy that its children so far have left it.
    body: Body,
    brain: &'a Arc<Brain>,
}

impl Parent<'_> {
    fn bear(&mut self, around: &Surroundings, energy: Energy, dice: &mut Dice) -> Option<Child> {
        let Surroundings { params, tariff, organs, things, taxonomy, clock, .. } = *around;
        if !can_afford(tariff, &self.body, energy) {
            return None;
        }
        let mutant = dice.happens(Chance::of(params.mutation)).then(|| {
            let mut genome = self.brain.genome();
            mutation::mutate(&mut genome, params, organs, dice);
            genome
        });
        let look = mutant.as_ref().map_or(self.body.look, |genome| genome.look);
        let flesh = tariff.flesh * look.bulk();
        // A mutant may be larger than its parent reckoned.
        self.body.energy = Some(self.body.energy - energy - flesh).filter(|&left| left >= 0)?;
        let brain = mutant.as_ref().map_or_else(|| self.brain.clone(), |genome| Arc::new(Brain::new(genome, params)));
        let (Record { species, generation, .. }, scatter) = (things.records[self.row], i32::from(params.scatter));
        let distance = |genome: &Genome| match species {
            Some(species) => genome.distance(&taxonomy.get(species).reference),
            None => genome.distance(&self.brain.genome()),
        };
        let position = params.along(self.body.position, dice.random_range(-scatter..=scatter));
        Some(Child {
            parent: self.row,
            id: things.ids[self.row],
            body: Body { energy, position, look, facing: self.body.facing, ..default() },
            brain,
            record: Record { species, born: clock.tick, generation: generation.saturating_add(1), flesh },
            apart: mutant.filter(|genome| distance(genome) >= params.species_distance.into()).map(Box::new),
        })
    }
}

pub fn give_birth(mut access: Access, mut agendas: ResMut<Agendas>) {
    access.with(|habitat| {
        // In an order that storage does not decide.
        let mut children: Vec<_> = agendas.iter_mut().flat_map(|agenda| &mut agenda.children).collect();
        children.sort_by_cached_key(|child| child.id);
        habitat.ledger.births += children.len() as i64;
        for child in children {
            let (taxonomy, clock) = (&mut *habitat.taxonomy, &habitat.clock);
            // A parent from outside founds a species with its first child.
            let species = child.record.species.unwrap_or_else(|| {
                let found = || taxonomy.found(None, habitat.minds[child.parent].brain.genome(), clock);
                *habitat.records[child.parent].species.get_or_insert_with(found)
            });
            child.record.species =
                Some(taxonomy.classify(species, clock, |_| child.apart.take().map(|genome| *genome)));
            child.id = habitat.new_ids.issue();
            habitat.census.count_animal(&child.body, &child.record, 1);
        }
        habitat.flocks().zip(&mut agendas[..]).for_each(|(mut flock, Agenda { children, .. })| {
            for child in &*children {
                child.brain.prefetch();
                flock.columns.bodies[child.parent % BATCH].energy -= child.body.energy + child.record.flesh;
            }
            let fitting = children.len().saturating_sub(flock.room())..;
            children.drain(fitting).for_each(|child| flock.add(child.into_animal()));
        });
        for child in agendas.iter_mut().flat_map(|agenda| agenda.children.drain(..)) {
            habitat.seat(Some(child.parent), child.into_animal());
        }
        agendas.resize_with(habitat.roster.counts.len(), default);
    });
}

impl Child {
    fn into_animal(self) -> Animal {
        (self.id, self.body, Mind::new(self.brain, self.body.energy), self.record)
    }
}
