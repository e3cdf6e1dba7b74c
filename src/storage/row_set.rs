//! Some of the rows of a pool, and going over them in parallel, a block at a time.

use std::marker::PhantomData;

use rayon::prelude::*;

use super::{BLOCK, Row};

/// The fewest blocks that are worth handing to another thread, for a rule that does little with each row.
const LIGHT_WORK: usize = 32;

/// Some of the rows of a pool of `B`, as a word for each block.
pub struct RowSet<B>(pub(crate) Vec<Bits>, PhantomData<fn() -> B>);

impl<B> Default for RowSet<B> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<B> RowSet<B> {
    /// Whether a row is among them.
    pub fn contains(&self, row: Row<B>) -> bool {
        self.0[row.index() / BLOCK].holds(row.index() % BLOCK)
    }

    /// What `pick` gives for each of them, in order.
    pub fn gather<T: Send>(&self, pick: impl Fn(Row<B>) -> Option<T> + Sync) -> Vec<T> {
        self.blocks()
            .with_min_len(LIGHT_WORK)
            .flat_map_iter(|block| block.rows().filter_map(|(_, row)| pick(row)))
            .collect()
    }

    /// Shows `act` each block, with its part of some columns.
    pub fn update<C: InBlocks>(&self, columns: C, act: impl Fn(Block<B>, C) + Sync) {
        self.blocks().zip(columns.in_blocks()).with_min_len(LIGHT_WORK).for_each(|(block, part)| act(block, part));
    }

    pub(crate) fn blocks(&self) -> impl IndexedParallelIterator<Item = Block<B>> {
        self.0.par_iter().enumerate().map(|(number, &members)| Block { first: Row::new(number * BLOCK), members })
    }
}

/// The members of a [`RowSet`] in one block.
pub struct Block<B> {
    pub(crate) first: Row<B>,
    members: Bits,
}

impl<B> Block<B> {
    /// The place of each in the block, and its row.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = (usize, Row<B>)> + use<B> {
        let first = self.first.index();
        self.members.map(move |place| (place, Row::new(first + place)))
    }
}

/// Columns that threads can share out and write: one, or a pair of such.
pub trait InBlocks: Send + Sized {
    /// The part of them in each block.
    fn in_blocks(self) -> impl IndexedParallelIterator<Item = Self>;
}

impl<T: Send> InBlocks for &mut [T] {
    fn in_blocks(self) -> impl IndexedParallelIterator<Item = Self> {
        self.par_chunks_mut(BLOCK)
    }
}

impl<A: InBlocks, B: InBlocks> InBlocks for (A, B) {
    fn in_blocks(self) -> impl IndexedParallelIterator<Item = Self> {
        self.0.in_blocks().zip(self.1.in_blocks())
    }
}

/// The places of the set bits of a word, lowest first. Where membership is a matter of chance, going through these is
/// quicker than a branch for each place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bits(pub u64);

impl Bits {
    /// The places, of the first 64, of the items that pass a test.
    #[inline(always)]
    pub fn of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        Self(items.iter().zip(0..u64::BITS).fold(0, |bits, (item, place)| bits | u64::from(test(item)) << place))
    }

    /// Whether a place, which is below 64, is among them.
    #[inline(always)]
    pub fn holds(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }
}

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let place = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            place
        })
    }
}
