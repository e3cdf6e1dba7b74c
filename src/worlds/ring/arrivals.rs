//! Animals that come from outside: founders, immigrants, and those that users click in.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;
use rand::RngExt;

use super::{
    brain::Brain,
    energy::Energy,
    genome::{Genome, Look},
    habitat::{self, Access, Habitat},
    layout::Layout,
    params::Params,
    things::{Body, Mind, Record},
    views,
};
use crate::sim::{Dice, Purpose, SpeciesId, Tool};

const FOUNDING: Purpose = Purpose::named("founding the ring");
const ARRIVING: Purpose = Purpose::named("arriving");
const CLICKING: Purpose = Purpose::named("clicking");

pub const TOOLS: &[Tool] = &[
    Tool { name: "Prey", help: "A random genome of a type that grazes.", colour: views::GRAZER, spacing: 1.0 },
    Tool { name: "Predator", help: "A random genome of a type that eats meat.", colour: views::HUNTER, spacing: 1.0 },
    Tool { name: "Plant", help: "A full-grown plant.", colour: views::PLANT, spacing: 1.0 },
];

pub fn populate(world: &mut World) {
    habitat::make_room(world, world.resource::<Params>().init_animals as usize);
    habitat::edit(world, |habitat| {
        let (params, dice) = (habitat.params, &mut habitat.clock.dealer(FOUNDING).numbered(0));
        habitat.sow(params.most_plants(), dice);
        let (count, clock) = (params.init_animals as usize, habitat.clock);
        if params.founders.is_empty() {
            return (0..count).for_each(|_| habitat.admit_stranger(dice));
        }
        let mut lines = Vec::new();
        for index in 0..count {
            let line = index % params.founders.len();
            let genome = &params.founders[line];
            match lines.get(line) {
                Some(&(_, species)) => drop(habitat.taxonomy.join(species)),
                None => lines
                    .push((Arc::new(Brain::new(genome, params)), habitat.taxonomy.found(None, genome.clone(), &clock))),
            }
            let ((brain, species), position) = (lines[line].clone(), dice.random_range(0..params.positions));
            let energy = dice.random_range(0..=habitat.tariff.full * genome.look.bulk());
            habitat.introduce(brain, Some(species), position, energy, dice);
        }
    });
}

pub fn admit_immigrants(mut access: Access) {
    access.with(|habitat| {
        let mut dice = habitat.clock.dealer(ARRIVING).numbered(0);
        for _ in 0..(f64::from(habitat.params.arrivals) + dice.random::<f64>()) as u32 {
            habitat.admit_stranger(&mut dice);
            habitat.ledger.immigrants += 1;
        }
    });
}

/// Spawns at the position that a place in the picture stands for. An animal starts full.
pub fn use_tool(world: &mut World, tool: usize, at: Vec2) {
    let position = Layout::of(world).position_at(at);
    habitat::edit(world, |habitat| {
        // By a new id, so that two clicks on one place in one tick give different genomes.
        let dice = &mut habitat.clock.dealer(CLICKING).dice(habitat.new_ids.issue());
        match [Look::GRAZERS, Look::MEAT_EATERS].get(tool) {
            Some(kinds) => {
                let brain = habitat.random_brain(kinds.clone(), dice);
                let energy = habitat.tariff.full * brain.look.bulk();
                habitat.introduce(brain, None, position, energy, dice);
            }
            None => habitat.plant(position, habitat.tariff.ripe, dice),
        }
    });
}

impl Habitat<'_> {
    fn random_brain(&self, kinds: RangeInclusive<u8>, dice: &mut Dice) -> Arc<Brain> {
        Arc::new(Brain::new(&Genome::random(kinds, self.params, self.organs, dice), self.params))
    }

    /// Adds a wholly random animal, anywhere, with any energy up to full.
    fn admit_stranger(&mut self, dice: &mut Dice) {
        let brain = self.random_brain(Look::ANIMALS, dice);
        let energy = dice.random_range(0..=self.tariff.full * brain.look.bulk());
        self.introduce(brain, None, dice.random_range(0..self.params.positions), energy, dice);
    }

    /// Adds an animal that has no parent, facing either way. A species has to count it already.
    pub fn introduce(
        &mut self,
        brain: Arc<Brain>,
        species: Option<SpeciesId>,
        position: u32,
        energy: Energy,
        dice: &mut Dice,
    ) {
        let body = Body { energy, position, look: brain.look, facing: if dice.random() { 1 } else { -1 }, ..default() };
        let flesh = self.tariff.flesh * brain.look.bulk();
        let (id, record) = (self.new_ids.issue(), Record { species, born: self.clock.tick, generation: 0, flesh });
        self.add_animal((id, body, Mind::new(brain, energy), record));
        self.ledger.introduced += energy + flesh;
    }
}
