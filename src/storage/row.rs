//! The place of an entity in its pool.

use std::{
    cmp::Ordering,
    fmt,
    marker::PhantomData,
    ops::{Index, IndexMut},
};

/// Where the data of a `B` lies. It decides nothing, and indexes only the columns that a `B` has.
pub struct Row<B>(u32, PhantomData<fn() -> B>);

/// A bundle that has the component `T`.
pub trait Holds<T> {}

impl<B> Row<B> {
    /// The row with this number.
    #[inline]
    pub const fn new(number: usize) -> Self {
        Self(number as u32, PhantomData)
    }

    /// Its number, for a list that lies beside the pool.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The first so many rows.
    #[inline]
    pub fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(Self::new)
    }
}

impl<B: Holds<T>, T> Index<Row<B>> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, row: Row<B>) -> &T {
        &self[row.index()]
    }
}

impl<B: Holds<T>, T> IndexMut<Row<B>> for [T] {
    #[inline]
    fn index_mut(&mut self, row: Row<B>) -> &mut T {
        &mut self[row.index()]
    }
}

// Deriving these would ask the same of `B`.
impl<B> Copy for Row<B> {}
impl<B> Eq for Row<B> {}

impl<B> Clone for Row<B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B> PartialEq for Row<B> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<B> Ord for Row<B> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<B> PartialOrd for Row<B> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<B> fmt::Debug for Row<B> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "row {}", self.0)
    }
}
