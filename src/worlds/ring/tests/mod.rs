//! One small test for each rule, on a ring that holds only what the test puts there.

mod acting;
mod housekeeping;
mod looking;
mod sensing;

use super::{
    Ring,
    rules::{arrivals::Arrivals, indexing::edit},
    state::*,
};
use crate::{Scene, Simulation, prelude::*, worlds};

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
        Self(Simulation::new(Scene::new(worlds::named(Ring::ABOUT.name).unwrap(), Box::new(params), None).unwrap()))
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
        edit::<Arrivals>(self.0.world(), |mut arrivals| {
            let (brain, flesh) = (Brain::new(&genome, &arrivals.params), arrivals.energies.flesh * genome.look.bulk());
            for _ in 0..count {
                let (id, body) =
                    (arrivals.ids.issue(), Body { energy, position, facing, look: genome.look, ..default() });
                arrivals.add([Animal::new(id, body, brain.clone(), Origin { flesh, ..default() })]);
                ids.push(id);
            }
        });
        ids[0]
    }

    fn food(&mut self, position: u32, look: Appearance, energy: Energy) -> OrganismId {
        let world = self.0.world();
        let item = FoodItem::new(world.resource_mut::<Ids>().issue(), position, look, energy * UNIT);
        world.resource_mut::<Census>().plants += usize::from(item.food.is_plant());
        world.resource_mut::<Ledger>().grown += energy * UNIT;
        let id = item.id;
        edit::<Pool<FoodItem>>(world, |mut foods| _ = foods.add(item));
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

    fn things(&mut self) -> Occupants<'_> {
        Occupants::of(self.0.world())
    }

    fn row(&mut self, id: OrganismId) -> Row<Animal> {
        let Some(Occupant::Animal(row)) = self.things().find(id) else { panic!("{id:?} is not a living animal") };
        row
    }

    fn body(&mut self, id: OrganismId) -> Body {
        let row = self.row(id);
        self.things().bodies[row]
    }

    /// The energy of an animal, a plant or a corpse, if it is still there.
    fn energy(&mut self, id: OrganismId) -> Option<f64> {
        let things = self.things();
        things.find(id).map(|thing| match thing {
            Occupant::Animal(row) => in_units(things.bodies[row].energy),
            Occupant::Food(row) => in_units(things.foods[row].energy),
        })
    }

    fn metric(&self, name: &str) -> f64 {
        self.0.metric(name).unwrap()
    }
}

fn rng(number: u64) -> Random {
    Clock { tick: 0, seed: 0 }.stream(Purpose::named("test")).numbered(number)
}
