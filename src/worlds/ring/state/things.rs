//! The two pools: animals, and food, which is plants and corpses. Occupants change rows, so a row decides nothing.

use std::sync::Arc;

use super::*;
use crate::storage::{Batched, Footprint, Span, reserve};

pool! {
    /// An animal.
    pub struct Animal, AnimalColumns, AnimalColumnsMut in Batched {
        id, ids: OrganismId,
        body, bodies: Body,
        mind, minds: Mind,
        record, records: Origin,
    }
}

pool! {
    /// A plant or a corpse.
    pub struct FoodItem, FoodColumns, FoodColumnsMut in Dense where Without<Body> {
        id, ids: OrganismId,
        food, foods: Food,
    }
}

impl Animal {
    pub fn new(id: OrganismId, body: Body, brain: Arc<Brain>, record: Origin) -> Self {
        Self { id, body, mind: Mind::new(brain, body.energy), record }
    }
}

impl FoodItem {
    pub fn new(id: OrganismId, position: u32, look: Appearance, energy: Energy) -> Self {
        Self { id, food: Food { energy, claimed: 0, position, look } }
    }
}

/// Reserves rows for so many animals and their first children.
pub fn make_room(world: &mut World, animals: usize) {
    let blank = Brain::new(&Genome { look: default(), senses: vec![Vec::new(); INTERNAL + 1] }, world.resource());
    reserve(world, animals + animals / 6, Animal::new(default(), default(), blank, default()));
}

/// Anything on the ring, by its row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occupant {
    Animal(Row<Animal>),
    Food(Row<FoodItem>),
}

/// The part of an animal that acts and is acted on.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Body {
    pub energy: Energy,
    pub position: u32,
    pub look: Appearance,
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

    #[inline]
    pub fn share(&self, sixteenths: u8) -> Energy {
        self.energy * Energy::from(sixteenths) / 16
    }

    /// Whether it can pay for a child of its own size that starts with this energy.
    #[inline]
    pub fn can_afford(&self, child: Energy, energies: &EnergyParams) -> bool {
        (child > 0) & (self.energy >= child + energies.flesh * self.look.bulk())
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
pub struct Origin {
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
    pub look: Appearance,
}

impl Food {
    #[inline]
    pub fn is_plant(&self) -> bool {
        self.look.kind == Appearance::PLANT
    }
}

/// What is left of an animal that has been taken out of its pool.
pub struct Remains {
    pub id: OrganismId,
    pub body: Body,
    pub record: Origin,
}

impl Remains {
    pub fn of(animals: AnimalColumns, row: Row<Animal>) -> Self {
        Self { id: animals.ids[row], body: animals.bodies[row], record: animals.records[row] }
    }
}

/// The columns of all that is on the ring, to read. Those of animals include vacant rows.
#[derive(Clone, Copy, Deref)]
pub struct Occupants<'w> {
    #[deref]
    animals: AnimalColumns<'w>,
    pub seating: &'w Batched<Animal>,
    pub food_ids: &'w [OrganismId],
    pub foods: &'w [Food],
}

impl<'w> Occupants<'w> {
    pub fn new(animals: AnimalColumns<'w>, seating: &'w Batched<Animal>, food: FoodColumns<'w>, foods: usize) -> Self {
        Self { animals, seating, food_ids: &food.ids[..foods], foods: &food.foods[..foods] }
    }

    pub fn of(world: &'w World) -> Self {
        let foods = world.resource::<Dense<FoodItem>>().taken;
        Self::new(AnimalColumns::of(world), world.resource(), FoodColumns::of(world), foods)
    }

    pub fn in_pools(animals: &'w Pool<Animal>, foods: &'w Pool<FoodItem>) -> Self {
        Self::new(animals.read(), &animals.seating, foods.read(), foods.seating.taken)
    }

    /// The rows that hold an animal.
    pub fn animals(&self) -> impl Iterator<Item = Row<Animal>> + use<'w> {
        self.seating.spans().flatten().map(Row::new)
    }

    pub fn all(&self) -> impl Iterator<Item = Occupant> + use<'w> {
        self.animals().map(Occupant::Animal).chain(Row::first(self.foods.len()).map(Occupant::Food))
    }

    pub fn find(&self, id: OrganismId) -> Option<Occupant> {
        self.all().find(|&thing| self.id(thing) == id)
    }

    /// Where the data lies that an animal hands on to a child.
    #[inline]
    pub fn parent_footprint(&self, row: Row<Animal>, mind: &Mind) -> impl Footprint {
        (Span::of(self.records, row.index(), 1), mind.brain.footprint())
    }

    #[inline]
    pub fn id(&self, thing: Occupant) -> OrganismId {
        match thing {
            Occupant::Animal(row) => self.ids[row],
            Occupant::Food(row) => self.food_ids[row],
        }
    }

    pub fn position(&self, thing: Occupant) -> u32 {
        match thing {
            Occupant::Animal(row) => self.bodies[row].position,
            Occupant::Food(row) => self.foods[row].position,
        }
    }
}
