//! The ring as the rules see it: the tables' columns as slices, beside the resources that they share.

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};

use super::{
    deeds::Agendas,
    energy::{Energy, Tariff},
    genome::{Genome, Look},
    params::Params,
    places::Places,
    senses::{Organ, Organs},
    statistics::{Census, Ledger},
    things::{Body, Food, Mind, Record, Things},
};
use crate::sim::{Clock, Ids, OrganismId, Taxonomy};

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
    pub census: &'a mut Census,
    pub ledger: &'a mut Ledger,
    pub taxonomy: &'a mut Taxonomy<Genome>,
    pub new_ids: &'a mut Ids,
    /// Spawns those for whom no entity waits. They join their table when the system ends.
    commands: Commands<'a, 'a>,
}

type AnimalColumns = (&'static mut OrganismId, &'static mut Body, &'static mut Mind, &'static mut Record);

/// What a system asks for in order to have a [`Habitat`].
#[derive(SystemParam)]
pub struct Access<'w, 's> {
    animals: Query<'w, 's, AnimalColumns>,
    foods: Query<'w, 's, (&'static mut OrganismId, &'static mut Food), Without<Body>>,
    clock: Res<'w, Clock>,
    params: Res<'w, Params>,
    tariff: Res<'w, Tariff>,
    organs: Res<'w, Organs>,
    census: ResMut<'w, Census>,
    ledger: ResMut<'w, Ledger>,
    taxonomy: ResMut<'w, Taxonomy<Genome>>,
    new_ids: ResMut<'w, Ids>,
    commands: Commands<'w, 's>,
}

impl Access<'_, '_> {
    #[inline]
    pub fn with<T>(&mut self, act: impl FnOnce(&mut Habitat) -> T) -> T {
        let mut animals = self.animals.contiguous_iter_mut().ok().and_then(|mut tables| tables.next());
        let (ids, bodies, minds, records) = animals.as_mut().map_or_else(default, |(ids, bodies, minds, records)| {
            (
                ids.bypass_change_detection(),
                bodies.bypass_change_detection(),
                minds.bypass_change_detection(),
                records.bypass_change_detection(),
            )
        });
        let mut foods = self.foods.contiguous_iter_mut().ok().and_then(|mut tables| tables.next());
        let (food_ids, foods) = foods
            .as_mut()
            .map_or_else(default, |(ids, foods)| (ids.bypass_change_detection(), foods.bypass_change_detection()));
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
    app.init_resource::<Census>().init_resource::<Ledger>();
}

/// Works on the habitat between ticks.
pub fn edit(world: &mut World, act: impl FnOnce(&mut Habitat)) {
    let mut access = SystemState::<Access>::new(world);
    access.get_mut(world).expect("the ring's resources are never removed").with(act);
    access.apply(world);
    world.run_system_cached(super::places::index_places).expect("the ring's resources are never removed");
}

impl Habitat<'_> {
    pub fn things(&self) -> Things<'_> {
        let Census { animals, foods, .. } = *self.census;
        Things {
            ids: &self.ids[..animals],
            bodies: &self.bodies[..animals],
            minds: &self.minds[..animals],
            records: &self.records[..animals],
            food_ids: &self.food_ids[..foods],
            foods: &self.foods[..foods],
        }
    }

    /// Puts an animal on the ring. Its species has to count it already.
    #[inline]
    pub fn add_animal(&mut self, id: OrganismId, body: Body, mind: Mind, record: Record) {
        let row = self.census.animals;
        self.census.count_animal(&body, &record, 1);
        if row < self.ids.len() {
            (self.ids[row], self.bodies[row], self.minds[row], self.records[row]) = (id, body, mind, record);
        } else {
            self.commands.spawn((id, body, mind, record));
        }
    }

    /// Turns an animal into a corpse, and gives its row to the last animal.
    #[inline]
    pub fn die(&mut self, row: usize) {
        let (body, record) = (self.bodies[row], self.records[row]);
        self.ledger.spent += body.energy;
        self.census.count_animal(&body, &record, -1);
        if let Some(species) = record.species {
            self.taxonomy.leave(species);
        }
        if record.flesh > 0 {
            self.add_food(self.ids[row], body.position, Look { kind: Look::CORPSE, ..body.look }, record.flesh);
        }
        self.swap_animals(row, self.census.animals);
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
        self.swap_foods(row, self.census.foods);
    }

    #[inline]
    pub fn swap_animals(&mut self, first: usize, second: usize) {
        self.ids.swap(first, second);
        self.bodies.swap(first, second);
        self.minds.swap(first, second);
        self.records.swap(first, second);
    }

    #[inline]
    pub fn swap_foods(&mut self, first: usize, second: usize) {
        self.food_ids.swap(first, second);
        self.foods.swap(first, second);
    }
}
