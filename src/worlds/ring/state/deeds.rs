//! What animals have decided to do in this tick.
//!
//! Deeds of one kind all happen at the same moment, so their order favours no position and no age.

use std::sync::Arc;

use super::*;
use crate::storage::{Batch, Footprint, Span};

/// What an action means. Eating, giving and learning go by the vision tract that acted last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Step { turn: bool },
    Eat,
    Give,
    Show(u8),
    Learn { change: i8 },
    Bear(Litter),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Litter {
    pub children: u8,
    /// The share of the parent's energy that each child gets.
    pub sixteenths: u8,
}

pub struct Bite {
    pub eater: Row<Animal>,
    /// The eater's, which says how much it takes.
    pub look: Appearance,
    pub food: Row<FoodItem>,
}

impl Bite {
    #[inline]
    pub fn footprint(&self, foods: &[Food]) -> Span<Food> {
        Span::of(foods, self.food.index(), 1)
    }
}

/// An animal that has been conceived.
pub struct Child {
    pub parent: Row<Animal>,
    /// Its parent's, until it is born.
    pub id: OrganismId,
    pub body: Body,
    pub brain: Arc<Brain>,
    pub record: Origin,
    /// Its genome, if that is far enough from its species' to found a new one.
    pub apart: Option<Box<Genome>>,
}

impl From<Child> for Animal {
    fn from(child: Child) -> Self {
        Self::new(child.id, child.body, child.brain, child.record)
    }
}

/// The deeds of one batch of animals, sorted by kind, each with its doer first.
#[derive(Default)]
#[repr(align(128))] // Threads fill neighbouring agendas, and should share no cache line.
pub struct Agenda {
    /// With whether it turns first.
    pub steps: Vec<(Row<Animal>, bool)>,
    pub bites: Vec<Bite>,
    pub attacks: Vec<(Row<Animal>, Row<Animal>)>,
    pub gifts: Vec<(Row<Animal>, Row<Animal>)>,
    pub shows: Vec<(Row<Animal>, u8)>,
    /// With a vision tract, and the change to its affinity.
    pub lessons: Vec<(Row<Animal>, u8, i8)>,
    pub litters: Vec<(Row<Animal>, Litter)>,
    pub children: Vec<Child>,
    pub dead: Vec<Remains>,
    pub attacks_on_kin: KinTally,
    pub gifts_to_kin: KinTally,
}

impl Agenda {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.bites.clear();
        self.attacks.clear();
        self.gifts.clear();
        self.shows.clear();
        self.lessons.clear();
        self.litters.clear();
        (self.attacks_on_kin, self.gifts_to_kin) = default();
    }

    /// Where the bodies and the steps of a batch lie.
    pub fn footprint(batch: &Batch<Animal>, agenda: &Self) -> impl Footprint + use<> {
        (batch.span(batch.bodies), Span::of(&agenda.steps, 0, agenda.steps.len()))
    }
}

/// The agenda of every batch.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Agendas(Vec<Agenda>);
