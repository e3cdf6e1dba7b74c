//! Which rows of the animals' table are taken.
//!
//! Rows come in batches, each with its animals first and its vacant entities after them. A child takes a row beside
//! its parent's, so neighbours on the ring stay neighbours in memory.

use std::ops::Range;

use bevy::prelude::*;

use super::things::{Animal, AnimalColumns, Body, Record};
use crate::sim::OrganismId;

/// The rows that one thread takes at a time.
pub const BATCH: usize = 512;
/// How full a batch is made, where there are entities to spare.
const SNUG: usize = BATCH * 7 / 8;

#[derive(Resource, Default)]
pub struct Roster {
    /// The animals in each batch. Only the last can lack entities for its vacant rows.
    pub counts: Vec<usize>,
    /// The animals that have been given a row far from their neighbours'.
    strays: usize,
}

impl Roster {
    /// So many animals, spread over a table of `rows` with room for children.
    pub fn spread(animals: usize, rows: usize) -> Self {
        let each = if rows < BATCH { BATCH } else { animals.div_ceil(rows / BATCH).clamp(SNUG, BATCH) };
        Self { counts: (0..animals).step_by(each).map(|before| each.min(animals - before)).collect(), strays: 0 }
    }

    /// The taken rows of each batch.
    #[inline]
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        (0..).step_by(BATCH).zip(&self.counts).map(|(first, count)| first..first + count)
    }

    pub fn has_many_strays(&self) -> bool {
        self.strays > (self.counts.len() / 8 + 2) * BATCH
    }

    pub fn is_taken(&self, row: usize) -> bool {
        self.counts.get(row / BATCH).is_some_and(|&count| row % BATCH < count)
    }

    /// Takes a row, near this one if there is room. It may be the next after the table's last.
    #[inline]
    pub fn take(&mut self, near: Option<usize>) -> usize {
        let has_room = |&batch: &usize| self.counts.get(batch).is_some_and(|&count| count < BATCH);
        let nearby = |own: usize| [0, 1, -1, 2, -2].map(|step| own.wrapping_add_signed(step));
        let batch = near.and_then(|row| nearby(row / BATCH).into_iter().find(has_room)).unwrap_or_else(|| {
            self.strays += 1;
            if self.counts.last().is_none_or(|&count| count == BATCH) {
                self.counts.push(0);
            }
            self.counts.len() - 1
        });
        self.counts[batch] += 1;
        batch * BATCH + self.counts[batch] - 1
    }
}

/// One batch of rows.
pub struct Flock<'a> {
    pub columns: AnimalColumns<'a>,
    pub count: &'a mut usize,
}

/// What is left of an animal that has been taken out of the table.
pub type Remains = (OrganismId, Body, Record);

impl Flock<'_> {
    pub fn room(&self) -> usize {
        self.columns.ids.len() - *self.count
    }

    #[inline]
    pub fn add(&mut self, animal: Animal) {
        let (AnimalColumns { ids, bodies, minds, records }, place) = (&mut self.columns, *self.count);
        (ids[place], bodies[place], minds[place], records[place]) = animal;
        *self.count += 1;
    }

    /// The last animal takes over its place.
    #[inline]
    pub fn remove(&mut self, place: usize) -> Remains {
        *self.count -= 1;
        let (AnimalColumns { ids, bodies, minds, records }, last) = (&mut self.columns, *self.count);
        let remains = (ids[place], bodies[place], records[place]);
        (ids[place], bodies[place], records[place]) = (ids[last], bodies[last], records[last]);
        minds.swap(place, last);
        remains
    }
}
