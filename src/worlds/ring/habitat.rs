//! The ring as the rules see it: the tables' columns as slices, beside the resources that they share.

use bevy::{ecs::system::SystemParam, prelude::*};
use rayon::prelude::*;

use super::{
    brain::Brain,
    deeds::{Agendas, LEAST_SHARE},
    energy::{Energy, Tariff},
    genome::{Genome, Look},
    params::Params,
    places::Places,
    roster::{BATCH, Flock, Remains, Roster},
    senses::{BUILT_IN, Organ, Organs},
    statistics::{Census, Ledger},
    things::{Animal, AnimalColumns, AnimalData, Body, Food, FoodColumns, FoodData, Mind, Record, Things},
};
use crate::sim::{Clock, Ids, OrganismId, Taxonomy, with_access};

/// Everything that a rule may touch. The columns include the rows that wait to be reused.
pub struct Habitat<'a> {
    pub ids: &'a mut [OrganismId],
    pub bodies: &'a mut [Body],
    pub minds: &'a mut [Mind],
    pub records: &'a mut [Record],
    pub food_ids: &'a mut [OrganismId],
    pub foods: &'a mut [Food],
    pub clock: Clock,
    pub params: &'a Params,
    pub tariff: &'a Tariff,
    pub organs: &'a [Organ],
    pub roster: &'a mut Roster,
    pub census: &'a mut Census,
    pub ledger: &'a mut Ledger,
    pub taxonomy: &'a mut Taxonomy<Genome>,
    pub new_ids: &'a mut Ids,
    /// Spawns those for whom no entity waits. They join their table when the system ends.
    commands: Commands<'a, 'a>,
}

/// What a system asks for in order to have a [`Habitat`].
#[derive(SystemParam)]
pub struct Access<'w, 's> {
    animals: Query<'w, 's, AnimalData>,
    foods: Query<'w, 's, FoodData, Without<Body>>,
    clock: Res<'w, Clock>,
    params: Res<'w, Params>,
    tariff: Res<'w, Tariff>,
    organs: Res<'w, Organs>,
    roster: ResMut<'w, Roster>,
    census: ResMut<'w, Census>,
    ledger: ResMut<'w, Ledger>,
    taxonomy: ResMut<'w, Taxonomy<Genome>>,
    new_ids: ResMut<'w, Ids>,
    commands: Commands<'w, 's>,
}

impl Access<'_, '_> {
    #[inline]
    pub fn with<T>(&mut self, act: impl FnOnce(&mut Habitat) -> T) -> T {
        let AnimalColumns { ids, bodies, minds, records } = AnimalColumns::of(&mut self.animals);
        let FoodColumns { ids: food_ids, foods } = FoodColumns::of(&mut self.foods);
        act(&mut Habitat {
            ids,
            bodies,
            minds,
            records,
            food_ids,
            foods,
            clock: *self.clock,
            params: &self.params,
            tariff: &self.tariff,
            organs: &self.organs,
            roster: &mut self.roster,
            census: &mut self.census,
            ledger: &mut self.ledger,
            taxonomy: &mut self.taxonomy,
            new_ids: &mut self.new_ids,
            commands: self.commands.reborrow(),
        })
    }
}

/// Makes an empty ring.
pub fn prepare(app: &mut App) {
    app.init_resource::<Tariff>().init_resource::<Organs>().init_resource::<Places>().init_resource::<Agendas>();
    app.init_resource::<Roster>().init_resource::<Census>().init_resource::<Ledger>();
}

/// Spawns vacant entities for so many animals and their first children: all at once, which is much quicker than one by one.
pub fn make_room(world: &mut World, animals: usize) {
    let blank = Genome { look: Look { size: 0, shape: 0, kind: 0 }, senses: vec![Vec::new(); BUILT_IN.len()] };
    let mind = Mind::new(Brain::new(&blank, world.resource()).into(), 0);
    let vacant: Animal = (default(), default(), mind, default());
    world.spawn_batch(std::iter::repeat_n(vacant, animals + animals / 6));
}

/// Works on the habitat between ticks.
pub fn edit(world: &mut World, act: impl FnOnce(&mut Habitat)) {
    with_access::<Access>(world, |mut access| access.with(act));
    world.run_system_cached(super::places::index_places).expect("the ring's resources are never removed");
}

impl Habitat<'_> {
    pub fn things(&self) -> Things<'_> {
        let Self { roster, ids, bodies, minds, records, .. } = self;
        let (food_ids, foods) = (&self.food_ids[..self.census.foods], &self.foods[..self.census.foods]);
        Things { roster, ids, bodies, minds, records, food_ids, foods }
    }

    /// Each batch of rows, for a light rule to work on in parallel.
    pub fn flocks(&mut self) -> impl IndexedParallelIterator<Item = Flock<'_>> {
        let (ids, bodies) = (self.ids.par_chunks_mut(BATCH), self.bodies.par_chunks_mut(BATCH));
        let (minds, records) = (self.minds.par_chunks_mut(BATCH), self.records.par_chunks_mut(BATCH));
        let batches = (ids, bodies, minds, records, &mut self.roster.counts).into_par_iter().with_min_len(LEAST_SHARE);
        batches.map(|(ids, bodies, minds, records, count)| Flock {
            columns: AnimalColumns { ids, bodies, minds, records },
            count,
        })
    }

    /// Puts an animal on the ring. Its species has to count it already.
    pub fn add_animal(&mut self, animal: Animal) {
        self.census.count_animal(&animal.1, &animal.3, 1);
        self.seat(None, animal);
    }

    /// Gives an animal a row, near another if there is room.
    pub fn seat(&mut self, near: Option<usize>, animal: Animal) {
        match self.roster.take(near) {
            row if row < self.ids.len() => {
                (self.ids[row], self.bodies[row], self.minds[row], self.records[row]) = animal
            }
            _ => drop(self.commands.spawn(animal)),
        }
    }

    /// Turns an animal into a corpse, and gives its row to the last animal of its batch.
    pub fn die(&mut self, row: usize) {
        let (Self { ids, bodies, minds, records, roster, .. }, first) = (&mut *self, row / BATCH * BATCH);
        let (ids, bodies, minds, records) =
            (&mut ids[first..], &mut bodies[first..], &mut minds[first..], &mut records[first..]);
        let mut flock =
            Flock { columns: AnimalColumns { ids, bodies, minds, records }, count: &mut roster.counts[row / BATCH] };
        let remains = flock.remove(row - first);
        self.bury(remains);
    }

    /// Counts out an animal that has left its row, and leaves its corpse.
    #[inline]
    pub fn bury(&mut self, (id, body, record): Remains) {
        self.ledger.spent += body.energy;
        self.census.count_animal(&body, &record, -1);
        if let Some(species) = record.species {
            self.taxonomy.leave(species);
        }
        if record.flesh > 0 {
            self.add_food(id, body.position, Look { kind: Look::CORPSE, ..body.look }, record.flesh);
        }
    }

    #[inline]
    pub fn add_food(&mut self, id: OrganismId, position: u32, look: Look, energy: Energy) {
        let (row, food) = (self.census.foods, Food { energy, claimed: 0, position, look });
        self.census.foods += 1;
        self.census.plants += usize::from(food.is_plant());
        if row < self.foods.len() {
            (self.food_ids[row], self.foods[row]) = (id, food);
        } else {
            self.commands.spawn((id, food));
        }
    }

    /// Takes away food that holds nothing, and gives its row to the last food.
    #[inline]
    pub fn remove_food(&mut self, row: usize) {
        self.census.foods -= 1;
        self.census.plants -= usize::from(self.foods[row].is_plant());
        (self.food_ids[row], self.foods[row]) = (self.food_ids[self.census.foods], self.foods[self.census.foods]);
    }
}
