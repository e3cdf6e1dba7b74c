//! The things in the water, with the indexes and counts that change whenever one comes or goes.

use super::*;
use crate::storage::{Footprint, OpenPool, Pooled, Seating, TakesTurns, TurnOrder, make_room};

/// For the rules by which things are born, die or vanish. The others take only the parts that they use.
pub struct Population<'a> {
    pub things: PiecesMut<'a>,
    pub grid: &'a mut Grid,
    pub tapes: &'a mut TapeStore,
    pub taxonomy: &'a mut Taxonomy<Tape>,
    pub clock: Clock,
    free_list: &'a mut FreeList<Piece>,
    order: &'a mut TurnOrder<Piece>,
    census: &'a mut Census,
    ids: &'a mut Ids,
    pinned_take_turns: bool,
}

/// What a system asks for in order to have the [`Population`].
#[derive(SystemParam)]
pub struct PopulationParam<'w, 's> {
    pool: Pool<'w, 's, Piece>,
    grid: ResMut<'w, Grid>,
    tapes: ResMut<'w, TapeStore>,
    taxonomy: ResMut<'w, Taxonomy<Tape>>,
    clock: Res<'w, Clock>,
    order: ResMut<'w, TurnOrder<Piece>>,
    census: ResMut<'w, Census>,
    ids: ResMut<'w, Ids>,
}

impl PopulationParam<'_, '_> {
    pub fn open(&mut self, params: &Params) -> Population<'_> {
        let Self { pool, grid, tapes, taxonomy, clock, order, census, ids } = self;
        let OpenPool { columns: things, seating: free_list, .. } = pool.open();
        let (clock, pinned_take_turns) = (**clock, params.pinned_take_turns());
        Population { things, grid, tapes, taxonomy, clock, free_list, order, census, ids, pinned_take_turns }
    }
}

impl Population<'_> {
    /// Works on it between ticks, with room for `arrivals` more things.
    pub fn edit(world: &mut World, arrivals: usize, act: impl FnOnce(&mut Population, &mut Totals, &Params)) {
        make_room::<Piece>(world, arrivals);
        with_access::<(PopulationParam, ResMut<Totals>, Res<Params>)>(world, |(mut population, mut totals, params)| {
            act(&mut population.open(&params), &mut totals, &params);
        });
    }

    /// Puts a thing on a free site, in a vacant row. It takes its first turn in the next tick.
    #[inline]
    pub fn add(&mut self, thing: Piece) -> Row<Piece> {
        let row = self.free_list.take();
        self.grid.put(row, &thing.body);
        self.order.push(row);
        match thing.body.phase {
            Phase::Living => self.census.cells += 1,
            _ => self.census.organic += 1,
        }
        thing.put(&mut self.things, row);
        row
    }

    /// Puts a new living cell on a free site.
    #[inline]
    pub fn add_cell(&mut self, body: Body, diet: Diet, species: SpeciesId) -> Row<Piece> {
        let (id, history) = (self.ids.issue(), LifeHistory { species, born: self.clock.tick, ..default() });
        self.add(Piece { id, body: Body { phase: Phase::Living, ..body }, diet, history })
    }

    /// Turns a living cell into organic matter.
    #[inline]
    pub fn kill(&mut self, cell: Row<Piece>) {
        let body = &mut self.things.bodies[cell];
        body.phase = Phase::Sinking;
        self.tapes.release(std::mem::take(&mut body.genome));
        self.grid.put(cell, body);
        self.taxonomy.leave(self.things.histories[cell].species);
        self.census.cells -= 1;
        self.census.organic += 1;
    }

    /// Takes a thing out of the water, and its energy out of the world.
    #[inline]
    pub fn remove(&mut self, row: Row<Piece>, totals: &mut Totals) {
        match self.things.bodies[row].phase {
            Phase::Living => self.kill(row),
            // The others stay in the turn order, and are released when their turn comes.
            Phase::Pinned if !self.pinned_take_turns => self.free_list.release(row),
            _ => {}
        }
        let body = &mut self.things.bodies[row];
        body.phase = Phase::Vacant;
        self.grid.clear(body.site);
        self.census.organic -= 1;
        totals.spent += i64::from(body.energy);
    }
}

impl TakesTurns<Piece> for Population<'_> {
    #[inline]
    fn has_room(&self) -> bool {
        self.free_list.vacant() > 0
    }

    #[inline]
    fn footprint(&self, row: Row<Piece>) -> impl Footprint {
        self.things.read().footprint(row)
    }

    #[inline]
    fn surroundings(&self, row: Row<Piece>) -> impl Footprint {
        let body = &self.things.bodies[row];
        (self.grid.footprint(body.site), self.tapes.footprint(body.genome))
    }

    #[inline]
    fn end_turn(&mut self, row: Row<Piece>) -> bool {
        let phase = self.things.bodies[row].phase;
        if phase == Phase::Vacant {
            self.free_list.release(row);
        }
        phase.takes_turns(self.pinned_take_turns)
    }
}

/// What is in the water now.
#[derive(Resource, Default)]
pub struct Census {
    pub cells: usize,
    pub organic: usize,
}

/// Totals since tick 0.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Totals {
    pub births: i64,
    pub meals: i64,
    pub deaths_starved: i64,
    pub deaths_eaten: i64,
    pub deaths_crowded: i64,
    pub from_light: i64,
    pub from_minerals: i64,
    pub from_food: i64,
    /// Energy that came with the founder and with clicks.
    pub introduced: i64,
    /// Energy that went on upkeep or decay, or left with something eaten.
    pub spent: i64,
}
