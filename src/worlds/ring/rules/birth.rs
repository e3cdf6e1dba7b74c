//! Births. A child's energy and its body come out of its parent's energy.
//!
//! A birth comes before all other deeds and changes only the parent, so children are conceived as their parents
//! decide. They are then given their ids and species in turn.

use std::sync::Arc;

use super::{senses::SenseList, *};
use crate::storage::*;

const BIRTH: Purpose = Purpose::named("birth");

/// What conceiving a child takes.
#[derive(SystemParam)]
pub struct Breeding<'w> {
    params: Res<'w, Params>,
    energies: Res<'w, EnergyParams>,
    senses: Res<'w, SenseList>,
    taxonomy: Res<'w, Taxonomy<Genome>>,
    clock: Res<'w, Clock>,
}

struct Parent<'a> {
    row: Row<Animal>,
    /// With the energy that its children so far have left it.
    body: Body,
    brain: &'a Arc<Brain>,
}

impl Breeding<'_> {
    /// Turns the litters of an agenda into children.
    pub fn conceive(&self, things: &Occupants, minds: &mut Minds, agenda: &mut Agenda) {
        agenda.litters.sort_by_key(|&(row, _)| row);
        for litters in agenda.litters.chunk_by(|a, b| a.0 == b.0) {
            let row = litters[0].0;
            let rng = &mut self.clock.stream(BIRTH).rng(things.ids[row]);
            let parent = &mut Parent { row, body: things.bodies[row], brain: &minds.at(row).brain };
            for &(_, litter) in litters {
                let energy = parent.body.share(litter.sixteenths);
                agenda.children.extend((0..litter.children).filter_map(|_| self.bear(things, parent, energy, rng)));
            }
        }
    }

    fn bear(&self, things: &Occupants, parent: &mut Parent, energy: Energy, rng: &mut Random) -> Option<Child> {
        let (Parent { row, body, brain }, params) = (parent, &*self.params);
        if !body.can_afford(energy, &self.energies) {
            return None;
        }
        let mutant = rng.happens(Chance::of(params.mutation)).then(|| {
            let mut genome = brain.genome();
            mutation::mutate(&mut genome, params, &self.senses, rng);
            genome
        });
        let look = mutant.as_ref().map_or(body.look, |genome| genome.look);
        let flesh = self.energies.flesh * look.bulk();
        // A mutant may be larger than its parent reckoned.
        body.energy = Some(body.energy - energy - flesh).filter(|&left| left >= 0)?;
        let (Origin { species, generation, .. }, scatter) = (things.records[*row], i32::from(params.scatter));
        let distance = |genome: &Genome| match species {
            Some(species) => genome.distance(&self.taxonomy.get(species).reference),
            None => genome.distance(&brain.genome()),
        };
        let position = params.along(body.position, rng.random_range(-scatter..=scatter));
        Some(Child {
            parent: *row,
            id: things.ids[*row],
            body: Body { energy, position, look, facing: body.facing, ..default() },
            brain: mutant.as_ref().map_or_else(|| Arc::clone(brain), |genome| Brain::new(genome, params)),
            record: Origin { species, born: self.clock.tick, generation: generation.saturating_add(1), flesh },
            apart: mutant.filter(|genome| distance(genome) >= params.species_distance.into()).map(Box::new),
        })
    }
}

pub fn give_birth(
    mut animals: Pool<Animal>,
    mut agendas: ResMut<Agendas>,
    mut taxonomy: ResMut<Taxonomy<Genome>>,
    (mut ids, mut census, mut ledger): (ResMut<Ids>, ResMut<Census>, ResMut<Ledger>),
    clock: Res<Clock>,
) {
    // In an order that storage does not decide.
    let mut children: Vec<_> = agendas.iter_mut().flat_map(|agenda| &mut agenda.children).collect();
    children.sort_by_cached_key(|child| child.id);
    ledger.births += children.len() as i64;
    let (parents, taxonomy, ids, census) = (animals.write(), &mut *taxonomy, &mut *ids, &mut *census);
    for child in children {
        // A parent from outside founds a species with its first child.
        let species = child.record.species.unwrap_or_else(|| {
            let found = || taxonomy.found(None, parents.minds[child.parent].brain.genome(), &clock);
            *parents.records[child.parent].species.get_or_insert_with(found)
        });
        child.record.species = Some(taxonomy.classify(species, &clock, |_| child.apart.take().map(|genome| *genome)));
        child.id = ids.issue();
        census.count_animal(&child.body, &child.record, 1);
    }
    let deliver = |mut batch: Batch<Animal>, Agenda { children, .. }: &mut Agenda| {
        for child in touching(children, |child| child.brain.footprint()) {
            batch.bodies[child.parent.in_batch()].energy -= child.body.energy + child.record.flesh;
        }
        batch.fill_from(children);
    };
    animals.map_batches(&mut agendas, |_, _| (), deliver);
    let mut animals = animals.open();
    for child in agendas.iter_mut().flat_map(|agenda| agenda.children.drain(..)) {
        animals.add_near(child.parent, child.into());
    }
}
