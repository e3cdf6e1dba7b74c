//! Which rows of a pool are taken. An entity is never despawned: it falls vacant, and is reused.

use std::marker::PhantomData;

use bevy::prelude::*;

use super::Row;

/// A way of handing out the rows of a pool of `B`. It is a resource, which a world's plugin has to add.
pub trait Seating<B>: Resource<Mutability = bevy::ecs::component::Mutable> {
    /// Takes a vacant row or, if there is none, the one after the last.
    fn take(&mut self) -> Row<B>;

    /// Hears that so many vacant entities have been put after the last.
    fn extend(&mut self, _vacant: usize) {}
}

/// Each keeps its row for as long as it lasts, so an index can point to it. Its own components say if it is vacant.
#[derive(Resource)]
pub struct FreeList<B: 'static> {
    vacant: Vec<Row<B>>,
    rows: usize,
}

impl<B> Default for FreeList<B> {
    fn default() -> Self {
        Self { vacant: Vec::new(), rows: 0 }
    }
}

impl<B> FreeList<B> {
    /// The number of rows that are taken.
    #[inline]
    pub fn taken(&self) -> usize {
        self.rows - self.vacant.len()
    }

    /// The number of rows that wait to be reused.
    #[inline]
    pub fn vacant(&self) -> usize {
        self.vacant.len()
    }

    /// Lets a row be reused.
    #[inline]
    pub fn release(&mut self, row: Row<B>) {
        self.vacant.push(row);
    }

    /// Makes the list anew. The lowest vacant rows are reused first.
    pub fn recount(&mut self, is_vacant: impl Fn(Row<B>) -> bool) {
        self.vacant = Row::first(self.rows).rev().filter(|&row| is_vacant(row)).collect();
    }
}

impl<B> Seating<B> for FreeList<B> {
    #[inline]
    fn take(&mut self) -> Row<B> {
        self.vacant.pop().unwrap_or_else(|| {
            self.rows += 1;
            Row::new(self.rows - 1)
        })
    }

    fn extend(&mut self, vacant: usize) {
        self.vacant.extend((self.rows..self.rows + vacant).rev().map(Row::new));
        self.rows += vacant;
    }
}

/// The first rows are taken, so that a rule goes over no vacant one.
#[derive(Resource)]
pub struct Dense<B: 'static> {
    /// How many.
    pub taken: usize,
    bundle: PhantomData<fn() -> B>,
}

impl<B> Default for Dense<B> {
    fn default() -> Self {
        Self { taken: 0, bundle: PhantomData }
    }
}

impl<B> Seating<B> for Dense<B> {
    #[inline]
    fn take(&mut self) -> Row<B> {
        self.taken += 1;
        Row::new(self.taken - 1)
    }
}
