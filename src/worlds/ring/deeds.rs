//! What animals have decided to do in this tick.
//!
//! Deeds of one kind all happen at the same moment, so their order favours no position and no age.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    birth::Child,
    genome::Look,
    roster::{BATCH, Remains},
    statistics::KinTally,
    things::Row,
};

/// The fewest batches of a light rule that repay waking another thread.
pub const LEAST_SHARE: usize = 16;

/// A column in batches, each with its first row, for a light rule to work on in parallel.
pub fn batches<T: Send>(column: &mut [T]) -> impl IndexedParallelIterator<Item = (usize, &mut [T])> {
    column.par_chunks_mut(BATCH).with_min_len(LEAST_SHARE).enumerate().map(|(number, rows)| (number * BATCH, rows))
}

/// A change to the world: of location, of energy, of an affinity or of the shape shown, or a birth.
#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Step { turn: bool },
    Bite(Row),
    Attack(Row),
    Give(Row),
    Show(u8),
    Learn(Lesson),
    Bear(Litter),
}

#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// The index of a vision tract.
    pub tract: u8,
    pub change: i8,
}

#[derive(Clone, Copy, Debug)]
pub struct Litter {
    pub children: u8,
    /// The share of the parent's energy that each child gets.
    pub sixteenths: u8,
}

/// The deeds of one batch of animals, sorted by kind, each with the row of its doer.
#[derive(Default)]
#[repr(align(128))] // Threads fill neighbouring agendas, and should share no cache line.
pub struct Agenda {
    pub steps: Vec<(Row, bool)>,
    /// With the eater's look, which says how much it takes.
    pub bites: Vec<(Row, (Row, Look))>,
    pub attacks: Vec<(Row, Row)>,
    pub gifts: Vec<(Row, Row)>,
    pub shows: Vec<(Row, u8)>,
    pub lessons: Vec<(Row, Lesson)>,
    pub litters: Vec<(Row, Litter)>,
    pub children: Vec<Child>,
    /// Those who have died, and whether of wounds.
    pub dead: Vec<(Remains, bool)>,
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
}

/// The agenda of every batch.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Agendas(Vec<Agenda>);

impl Agendas {
    /// Every deed of one kind, with the row of its doer.
    #[inline]
    pub fn each<T: Copy + 'static>(&self, kind: impl Fn(&Agenda) -> &[(Row, T)]) -> impl Iterator<Item = (usize, T)> {
        self.iter().flat_map(kind).map(|&(row, deed)| (row as usize, deed))
    }
}
