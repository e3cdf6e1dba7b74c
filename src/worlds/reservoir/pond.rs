//! The water as the rules see it: the table's columns as slices, beside the resources that they share.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    cell::{Body, Columns, Components, Data, Diet, Phase, Record, Slot},
    execution::Interpreter,
    genome::GenePool,
    grid::Grid,
    minerals::Springs,
    params::Params,
    photosynthesis::{SteadyLight, Sunlight},
    statistics::{Census, Ledger},
    tape::Tape,
    turns::{self, Roster},
};
use crate::sim::{Clock, Ids, OrganismId, SpeciesId, Taxonomy, Turnover, Turns, with_access};

/// Everything that a rule may touch. Each rule is a method, in a file of its own.
pub struct Pond<'a> {
    pub ids: &'a mut [OrganismId],
    pub bodies: &'a mut [Body],
    pub diets: &'a mut [Diet],
    pub records: &'a mut [Record],
    pub clock: Clock,
    pub params: &'a Params,
    pub interpreter: &'a Interpreter,
    pub sunlight: &'a Sunlight,
    pub steady_light: &'a SteadyLight,
    pub springs: &'a Springs,
    pub grid: &'a mut Grid,
    pub genes: &'a mut GenePool,
    pub roster: &'a mut Roster,
    pub census: &'a mut Census,
    pub ledger: &'a mut Ledger,
    pub taxonomy: &'a mut Taxonomy<Tape>,
    pub new_ids: &'a mut Ids,
    pub turns: &'a mut Turns,
    pub turnover: &'a mut Turnover,
}

/// What a system asks for in order to have a [`Pond`].
#[derive(SystemParam)]
pub struct PondAccess<'w, 's> {
    table: Query<'w, 's, Data>,
    clock: Res<'w, Clock>,
    params: Res<'w, Params>,
    interpreter: Res<'w, Interpreter>,
    sunlight: Res<'w, Sunlight>,
    steady_light: Res<'w, SteadyLight>,
    springs: Res<'w, Springs>,
    grid: ResMut<'w, Grid>,
    genes: ResMut<'w, GenePool>,
    roster: ResMut<'w, Roster>,
    census: ResMut<'w, Census>,
    ledger: ResMut<'w, Ledger>,
    taxonomy: ResMut<'w, Taxonomy<Tape>>,
    new_ids: ResMut<'w, Ids>,
    turns: ResMut<'w, Turns>,
    turnover: ResMut<'w, Turnover>,
}

impl PondAccess<'_, '_> {
    #[inline]
    pub fn with<T>(&mut self, act: impl FnOnce(&mut Pond) -> T) -> T {
        let Columns { ids, bodies, diets, records } = Columns::of(&mut self.table);
        act(&mut Pond {
            ids,
            bodies,
            diets,
            records,
            clock: *self.clock,
            params: &self.params,
            interpreter: &self.interpreter,
            sunlight: &self.sunlight,
            steady_light: &self.steady_light,
            springs: &self.springs,
            grid: &mut self.grid,
            genes: &mut self.genes,
            roster: &mut self.roster,
            census: &mut self.census,
            ledger: &mut self.ledger,
            taxonomy: &mut self.taxonomy,
            new_ids: &mut self.new_ids,
            turns: &mut self.turns,
            turnover: &mut self.turnover,
        })
    }
}

/// Works on the pond between ticks, with room for `arrivals` more things.
pub fn edit(world: &mut World, arrivals: usize, act: impl FnOnce(&mut Pond)) {
    let vacant = world.resource::<Roster>().vacant.len();
    if vacant < arrivals {
        add_vacancies(world, arrivals - vacant);
    }
    with_access::<PondAccess>(world, |mut access| access.with(act));
}

/// Spawns at least `count` vacant entities: a batch, since spawning one at a time is slow.
pub fn add_vacancies(world: &mut World, count: usize) {
    const BATCH: usize = 256;
    let count = count.max(BATCH);
    world.spawn_batch((0..count).map(|_| Components::default()));
    let mut roster = world.resource_mut::<Roster>();
    let first = roster.slots;
    roster.slots += count as u32;
    let added = (first..roster.slots).rev().map(Slot);
    roster.vacant.extend(added);
}

/// Makes an empty reservoir.
pub fn prepare(world: &mut World) {
    let Params { columns, rows, genome_length, .. } = *world.resource();
    world.insert_resource(Grid::new(columns, rows));
    world.insert_resource(GenePool::new(genome_length));
    world.init_resource::<Roster>();
    world.init_resource::<Census>();
    world.init_resource::<Ledger>();
    add_vacancies(world, 1);
    retune(world);
}

/// Makes anew all that is derived from the parameters.
pub fn retune(world: &mut World) {
    let (params, clock) = (world.resource::<Params>().clone(), *world.resource::<Clock>());
    world.insert_resource(Interpreter::new(&params));
    world.insert_resource(Sunlight::new(&params, clock.tick));
    world.insert_resource(SteadyLight::default());
    world.insert_resource(Springs::new(&params));
    turns::call_roll(world);
}

impl Pond<'_> {
    #[inline]
    pub fn body(&mut self, slot: Slot) -> &mut Body {
        &mut self.bodies[slot.index()]
    }

    /// Puts a thing on a free site, in a vacant entity. It takes its first turn in the next tick.
    #[inline]
    pub fn add(&mut self, (id, body, diet, record): Components) -> Slot {
        let slot = self.roster.vacant.pop().expect("room is made before anything is added");
        let index = slot.index();
        (self.ids[index], self.bodies[index], self.diets[index], self.records[index]) = (id, body, diet, record);
        self.grid.put(body.site, slot, body.genome);
        self.roster.newcomers.push(slot);
        match body.phase {
            Phase::Living => self.census.cells += 1,
            _ => self.census.organic += 1,
        }
        slot
    }

    /// Puts a new living cell on a free site.
    #[inline]
    pub fn add_cell(&mut self, body: Body, diet: Diet, species: SpeciesId) -> Slot {
        let id = self.new_ids.issue();
        self.add((
            id,
            Body { phase: Phase::Living, ..body },
            diet,
            Record { species, born: self.clock.tick, ..default() },
        ))
    }

    /// Turns a living cell into organic matter.
    #[inline]
    pub fn kill(&mut self, slot: Slot) {
        let body = &mut self.bodies[slot.index()];
        body.phase = Phase::Sinking;
        self.genes.release(std::mem::take(&mut body.genome));
        self.grid.put(body.site, slot, body.genome);
        self.taxonomy.leave(self.records[slot.index()].species);
        self.census.cells -= 1;
        self.census.organic += 1;
    }

    /// Takes a thing out of the water, and its energy out of the world.
    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        match self.bodies[slot.index()].phase {
            Phase::Living => self.kill(slot),
            // The roster frees the others when it next meets them, but it never meets this one.
            Phase::Pinned if !self.roster.calls_pinned => self.roster.vacant.push(slot),
            _ => {}
        }
        let body = &mut self.bodies[slot.index()];
        body.phase = Phase::Vacant;
        self.grid.clear(body.site);
        self.census.organic -= 1;
        self.ledger.spent += i64::from(body.energy);
    }
}
