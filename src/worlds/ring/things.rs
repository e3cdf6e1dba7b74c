//! The components of animals, and of food: plants and corpses.
//!
//! Each of the two has one table, in which vacant entities wait to be reused. Food takes the first rows of its table,
//! and animals those that the [`Roster`] says. Things change rows, so a row says where the data lies and decides nothing.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    brain::{Brain, Tables},
    energy::Energy,
    genome::Look,
    roster::Roster,
    senses::MAX_SENSES,
    statistics::Census,
};
use crate::sim::{OrganismId, SpeciesId, Tick};

/// A row of one of the tables.
pub type Row = u32;

/// Anything on the ring, by its row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Animal(Row),
    Food(Row),
}

/// The part of an animal that acts and is acted on.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Body {
    pub energy: Energy,
    pub position: u32,
    pub look: Look,
    /// 1 for clockwise, or -1.
    pub facing: i8,
    /// The shape that it shows while `showing` lasts.
    pub shown: u8,
    /// Ticks for which it still shows that shape.
    pub showing: u8,
    /// The positions that it moved by in the last tick. Only drawing reads it.
    pub stepped: i8,
    /// The same for the tick that is being run.
    pub stepping: i8,
    /// Whether it has been attacked in this tick.
    pub wounded: bool,
    /// Energy that it has had from plants, and from meat.
    pub eaten: [u32; 2],
}

impl Body {
    #[inline]
    pub fn shape_shown(&self) -> u8 {
        if self.showing > 0 { self.shown } else { self.look.shape }
    }
}

/// The part of an animal that decides.
#[derive(Component, Clone, Debug)]
pub struct Mind {
    pub brain: Arc<Brain>,
    /// With the affinities that life has left it.
    pub tables: Tables,
    /// Its energy when it last decided.
    pub remembered: Energy,
    /// For each sense, the tract that acted last.
    pub acted: [Option<u8>; MAX_SENSES],
}

impl Mind {
    /// A mind that has learned nothing yet.
    pub fn new(brain: Arc<Brain>, energy: Energy) -> Self {
        Self { tables: brain.tables.clone(), brain, remembered: energy, acted: [None; MAX_SENSES] }
    }
}

/// What only births, deaths and onlookers read.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Record {
    /// An animal from outside is of no species until it breeds.
    pub species: Option<SpeciesId>,
    pub born: Tick,
    /// The number of its ancestors.
    pub generation: u32,
    /// The energy that went into its body, and that its corpse will hold.
    pub flesh: Energy,
}

/// A plant or a corpse, as its type says.
#[derive(Component, Clone, Copy, Debug)]
pub struct Food {
    pub energy: Energy,
    /// The sum of the bites that are being taken of it. It is 0 between ticks.
    pub claimed: Energy,
    pub position: u32,
    pub look: Look,
}

impl Food {
    #[inline]
    pub fn is_plant(&self) -> bool {
        self.look.kind == Look::PLANT
    }
}

pub type Animal = (OrganismId, Body, Mind, Record);

crate::columns!(AnimalTable, AnimalColumns, AnimalData { ids: OrganismId, bodies: Body, minds: Mind, records: Record });
crate::columns!(FoodTable, FoodColumns, FoodData { ids: OrganismId, foods: Food });

/// The columns of all that is on the ring, to read. Those of animals include vacant rows.
#[derive(Clone, Copy)]
pub struct Things<'w> {
    pub roster: &'w Roster,
    pub ids: &'w [OrganismId],
    pub bodies: &'w [Body],
    pub minds: &'w [Mind],
    pub records: &'w [Record],
    pub food_ids: &'w [OrganismId],
    pub foods: &'w [Food],
}

impl<'w> Things<'w> {
    pub fn of(world: &'w World) -> Self {
        let (AnimalTable { ids, bodies, minds, records }, food) = (AnimalTable::of(world), FoodTable::of(world));
        let count = world.resource::<Census>().foods;
        let (food_ids, foods) = (&food.ids[..count], &food.foods[..count]);
        Self { roster: world.resource(), ids, bodies, minds, records, food_ids, foods }
    }

    /// The rows that hold an animal.
    pub fn animals(&self) -> impl Iterator<Item = usize> + use<'w> {
        self.roster.spans().flatten()
    }

    pub fn all(&self) -> impl Iterator<Item = Thing> + use<'w> {
        self.animals().map(|row| Thing::Animal(row as Row)).chain((0..self.foods.len() as Row).map(Thing::Food))
    }

    pub fn find(&self, id: OrganismId) -> Option<Thing> {
        let place = |ids: &[OrganismId]| ids.iter().position(|&own| own == id);
        let animal = self.roster.spans().find_map(|span| Some(span.start + place(&self.ids[span])?));
        animal.map(|row| Thing::Animal(row as Row)).or_else(|| Some(Thing::Food(place(self.food_ids)? as Row)))
    }

    #[inline]
    pub fn id(&self, thing: Thing) -> OrganismId {
        match thing {
            Thing::Animal(row) => self.ids[row as usize],
            Thing::Food(row) => self.food_ids[row as usize],
        }
    }

    pub fn position(&self, thing: Thing) -> u32 {
        match thing {
            Thing::Animal(row) => self.bodies[row as usize].position,
            Thing::Food(row) => self.foods[row as usize].position,
        }
    }
}
