//! The components of animals, and of food: plants and corpses.
//!
//! Each of the two has one table. Its first rows are the things on the ring, and the rest are entities
//! that wait to be reused. Things change rows, so a row says where the data lies and decides nothing.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    brain::{Brain, Tables},
    energy::Energy,
    genome::Look,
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

/// The columns of all that is on the ring, to read.
#[derive(Clone, Copy, Default)]
pub struct Things<'w> {
    pub ids: &'w [OrganismId],
    pub bodies: &'w [Body],
    pub minds: &'w [Mind],
    pub records: &'w [Record],
    pub food_ids: &'w [OrganismId],
    pub foods: &'w [Food],
}

impl<'w> Things<'w> {
    pub fn of(world: &'w World) -> Self {
        let &Census { animals, foods: food_count, .. } = world.resource();
        let query = world.try_query::<(&OrganismId, &Body, &Mind, &Record)>();
        let (ids, bodies, minds, records) =
            query.and_then(|mut query| query.contiguous_iter(world).ok()?.next()).unwrap_or_default();
        let query = world.try_query::<(&OrganismId, &Food)>();
        let (food_ids, foods) =
            query.and_then(|mut query| query.contiguous_iter(world).ok()?.next()).unwrap_or_default();
        Self {
            ids: &ids[..animals],
            bodies: &bodies[..animals],
            minds: &minds[..animals],
            records: &records[..animals],
            food_ids: &food_ids[..food_count],
            foods: &foods[..food_count],
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Thing> + use<> {
        (0..self.ids.len() as Row).map(Thing::Animal).chain((0..self.foods.len() as Row).map(Thing::Food))
    }

    pub fn find(&self, id: OrganismId) -> Option<Thing> {
        let row = |ids: &[OrganismId]| ids.iter().position(|&own| own == id).map(|row| row as Row);
        row(self.ids).map(Thing::Animal).or_else(|| row(self.food_ids).map(Thing::Food))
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
