//! Going over a pool in blocks of rows, which threads share. A world keeps a list with an item for each block.

use std::{cell::RefCell, thread::LocalKey};

use rayon::prelude::*;

use super::{Bits, Footprint, Row, Span, Standby};
use crate::vectorised;

/// The rows in a block: as many as one [`Bits`] can choose among.
pub const BLOCK: usize = u64::BITS as usize;

impl<B> Row<B> {
    /// The number of its block, and its place in that.
    #[inline]
    pub const fn in_block(self) -> (usize, usize) {
        (self.index() / BLOCK, self.index() % BLOCK)
    }
}

/// The blocks that a thread takes of so many rows.
///
/// A small pool is split evenly and no further, so that the same core has the same rows in its cache in every
/// tick. Moving them to another costs more than it evens out.
pub fn blocks_in_a_share(rows: usize) -> usize {
    const FEWEST_ROWS: usize = 640;
    const MOST_ROWS: usize = 8192;
    let shares = (rows / FEWEST_ROWS).clamp(1, rayon::current_num_threads());
    rows.div_ceil(shares).div_ceil(BLOCK).clamp(1, MOST_ROWS / BLOCK)
}

/// Does a rule to every block, on all threads. For a system to keep as a `Local`.
#[derive(Default)]
pub struct BlockDriver(Standby);

impl BlockDriver {
    /// Gives `act` a thread's scratch space, a block's first row, its part of a column, and what is kept for it.
    /// What is inlined into `act` is vectorised. `touches` says what so many rows will read besides.
    pub fn run<B, T: Send, K: Send, S, F: Footprint>(
        &self,
        (column, kept): (&mut [T], &mut [K]),
        scratch: &'static LocalKey<RefCell<S>>,
        touches: impl Fn(usize) -> F + Sync,
        act: impl Fn(&mut S, Row<B>, &mut [T], &mut K) + Sync,
    ) {
        let blocks = blocks_in_a_share(column.len());
        self.0.call(kept.len().div_ceil(blocks));
        let shares = column.par_chunks_mut(blocks * BLOCK).zip(kept.par_chunks_mut(blocks));
        shares.enumerate().for_each(|(nth, (column, kept))| {
            touches(column.len()).fetch();
            scratch.with_borrow_mut(|scratch| {
                for ((block, rows), kept) in (nth * blocks..).zip(column.chunks_mut(BLOCK)).zip(kept) {
                    Span::of(rows, BLOCK, BLOCK).fetch();
                    vectorised!(act(scratch, Row::new(block * BLOCK), rows, kept));
                }
            });
        });
    }
}

/// Does something, in order, to the rows of a column that are `chosen` in each block.
///
/// `touches` says what one will need of `data`, if that is worth asking for early, and `all_touch` what all will.
#[inline]
pub fn for_chosen_rows<B, T, D, F: Footprint>(
    (column, chosen): (&mut [T], impl Iterator<Item = Bits>),
    data: &mut D,
    (all_touch, touches): (impl Footprint, impl Fn(&D, &T) -> Option<F>),
    mut act: impl FnMut(&mut D, Row<B>, &mut T),
) {
    all_touch.fetch();
    for (first, chosen) in (0..).step_by(BLOCK).zip(chosen) {
        let later = first + 2 * BLOCK;
        (later + BLOCK <= column.len()).then(|| Span::of(column, later, BLOCK).to_write()).fetch();
        chosen.map_while(|place| touches(data, &column[first + place])).for_each(F::fetch);
        for row in chosen.map(|place| first + place) {
            act(data, Row::new(row), &mut column[row]);
        }
    }
}

/// Does two things, each on its own thread if so many rows are shared among threads.
pub fn side_by_side(rows: usize, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    if blocks_in_a_share(rows) * BLOCK < rows {
        rayon::join(first, second)
    } else {
        (first(), second())
    };
}

/// What `work` makes of each item, in order. All threads work on a few thousand at a time, which bounds the memory.
pub fn map_in_parallel<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> impl Iterator<Item = U> {
    let mut items = items.into_iter();
    let pieces = std::iter::repeat_with(move || Vec::from_iter(items.by_ref().take(8192)));
    pieces
        .take_while(|piece| !piece.is_empty())
        .flat_map(move |piece| Vec::from_par_iter(piece.into_par_iter().map(&work)))
}
