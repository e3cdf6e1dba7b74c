//! Births. A child's energy and its body come out of its parent's energy.

use std::sync::Arc;

use bevy::prelude::*;
use rand::RngExt;

use super::{
    brain::Brain,
    deeds::{Agendas, Litter},
    energy::{Energy, Tariff},
    genome::Genome,
    habitat::{Access, Habitat},
    mutation,
    things::{Body, Mind, Record},
};
use crate::sim::{Chance, Dice, Purpose, SpeciesId};

const BIRTH: Purpose = Purpose::named("birth");

pub fn give_birth(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        let mut litters: Vec<_> = agendas.each(|agenda| &agenda.litters).collect();
        // Children get their ids in an order that storage does not decide.
        litters.sort_by_cached_key(|&(row, _)| habitat.ids[row]);
        for litters in litters.chunk_by(|a, b| a.0 == b.0) {
            let mut dice = habitat.clock.dealer(BIRTH).dice(habitat.ids[litters[0].0]);
            for &(parent, litter) in litters {
                let energy = share(&habitat.bodies[parent], litter);
                (0..litter.children).for_each(|_| habitat.bear(parent, energy, &mut dice));
            }
        }
    });
}

#[inline]
pub fn share(parent: &Body, litter: Litter) -> Energy {
    parent.energy * Energy::from(litter.sixteenths) / 16
}

/// Whether an animal can pay for a child of its own size that starts with this energy.
#[inline]
pub fn can_afford(tariff: &Tariff, parent: &Body, energy: Energy) -> bool {
    energy > 0 && parent.energy >= energy + tariff.flesh * parent.look.bulk()
}

impl Habitat<'_> {
    fn bear(&mut self, parent: usize, energy: Energy, dice: &mut Dice) {
        if !can_afford(self.tariff, &self.bodies[parent], energy) {
            return;
        }
        let mutant = dice.happens(Chance::of(self.params.mutation)).then(|| {
            let mut genome = self.minds[parent].brain.genome();
            mutation::mutate(&mut genome, self.params, self.organs, dice);
            genome
        });
        let look = mutant.as_ref().map_or(self.bodies[parent].look, |genome| genome.look);
        let flesh = self.tariff.flesh * look.bulk();
        // A mutant may be larger than its parent reckoned.
        if self.bodies[parent].energy < energy + flesh {
            return;
        }
        self.bodies[parent].energy -= energy + flesh;
        let brain = match &mutant {
            Some(genome) => Arc::new(Brain::new(genome, self.params)),
            None => self.minds[parent].brain.clone(),
        };
        let species = Some(self.classify(parent, mutant));
        let (Body { position, facing, .. }, scatter) = (self.bodies[parent], i32::from(self.params.scatter));
        let position = self.params.along(position, dice.random_range(-scatter..=scatter));
        let generation = self.records[parent].generation.saturating_add(1);
        let (id, body) = (self.new_ids.issue(), Body { energy, position, look, facing, ..default() });
        self.add_animal(
            id,
            body,
            Mind::new(brain, energy),
            Record { species, born: self.clock.tick, generation, flesh },
        );
        self.ledger.births += 1;
    }

    /// Counts a child into a species. A parent from outside founds one with its first child.
    fn classify(&mut self, parent: usize, mutant: Option<Genome>) -> SpeciesId {
        let found = || self.taxonomy.found(None, self.minds[parent].brain.genome(), &self.clock);
        let species = *self.records[parent].species.get_or_insert_with(found);
        let limit = usize::from(self.params.species_distance);
        match mutant {
            Some(genome) => self
                .taxonomy
                .classify(species, &self.clock, |reference| (genome.distance(reference) >= limit).then_some(genome)),
            None => self.taxonomy.join(species),
        }
    }
}
