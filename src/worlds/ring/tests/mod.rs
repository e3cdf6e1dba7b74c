//! One small test for each rule, on a ring that holds only what the test puts there.

mod acting;
mod housekeeping;
mod looking;
mod sensing;

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Ring,
    brain::Brain,
    energy::{Energy, UNIT, in_units},
    genome::{Genome, Look},
    habitat,
    params::Params,
    things::{Body, Mind, Record, Thing, Things},
};
use crate::{
    Scene, Simulation,
    sim::{OrganismId, Purpose, kind},
};

/// Genomes of size 0 that always do one thing, so long as they see anything.
const IDLER: &str = "size 0 shape 0 type 2 | |";
const EATER: &str = "size 0 shape 0 type 2 | f000:16:9 |";
const WALKER: &str = "size 0 shape 0 type 2 | f000:0:9 |";

/// Twenty positions with the classic amounts of energy, where nothing grows, arrives or mutates.
struct Pen(Simulation);

impl Pen {
    fn new(change: impl FnOnce(&mut Params)) -> Self {
        let mut params = Params { positions: 20, init_animals: 0, arrivals: 0.0, plants: 0.0, ..default() };
        (params.plant_growth, params.mutation, params.scatter) = (0.0, 0.0, 0);
        change(&mut params);
        Self(Simulation::new(Scene::new(kind::<Ring>(), Box::new(params), None).unwrap()))
    }

    fn plain() -> Self {
        Self::new(|_| {})
    }

    fn animal(&mut self, position: u32, genome: &str, energy: Energy) -> OrganismId {
        self.herd(1, position, 1, genome, energy)
    }

    /// Adds animals with a facing, and gives the id of the first.
    fn herd(&mut self, count: usize, position: u32, facing: i8, genome: &str, energy: Energy) -> OrganismId {
        let (genome, energy, mut ids) = (Genome::try_from(genome.to_owned()).unwrap(), energy * UNIT, Vec::new());
        habitat::edit(self.0.world(), |habitat| {
            let (brain, flesh) =
                (Arc::new(Brain::new(&genome, habitat.params)), habitat.tariff.flesh * genome.look.bulk());
            for _ in 0..count {
                let (id, body) =
                    (habitat.new_ids.issue(), Body { energy, position, facing, look: genome.look, ..default() });
                habitat.add_animal((id, body, Mind::new(brain.clone(), energy), Record { flesh, ..default() }));
                habitat.ledger.introduced += energy + flesh;
                ids.push(id);
            }
        });
        ids[0]
    }

    fn food(&mut self, position: u32, look: Look, energy: Energy) -> OrganismId {
        let mut id = default();
        habitat::edit(self.0.world(), |habitat| {
            id = habitat.new_ids.issue();
            habitat.add_food(id, position, look, energy * UNIT);
            habitat.ledger.grown += energy * UNIT;
        });
        id
    }

    fn plant(&mut self, position: u32, energy: Energy) -> OrganismId {
        self.food(position, default(), energy)
    }

    /// Runs some ticks, after each of which the books have to balance.
    fn run(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            self.0.run(1).unwrap();
            assert_eq!(self.0.audit(), Ok(()));
        }
        self
    }

    fn things(&mut self) -> Things<'_> {
        Things::of(self.0.world())
    }

    fn row(&mut self, id: OrganismId) -> usize {
        let Some(Thing::Animal(row)) = self.things().find(id) else { panic!("{id:?} is not a living animal") };
        row as usize
    }

    fn body(&mut self, id: OrganismId) -> Body {
        let row = self.row(id);
        self.things().bodies[row]
    }

    /// The energy of an animal, a plant or a corpse, if it is still there.
    fn energy(&mut self, id: OrganismId) -> Option<f64> {
        let things = self.things();
        things.find(id).map(|thing| match thing {
            Thing::Animal(row) => in_units(things.bodies[row as usize].energy),
            Thing::Food(row) => in_units(things.foods[row as usize].energy),
        })
    }

    fn metric(&self, name: &str) -> f64 {
        self.0.metric(name).unwrap()
    }
}

fn dice(number: u64) -> crate::sim::Dice {
    crate::sim::Clock { tick: 0, seed: 0 }.dealer(Purpose::named("test")).numbered(number)
}
