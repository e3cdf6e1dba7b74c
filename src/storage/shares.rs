//! Going over a dense pool in shares of neighbouring rows, which threads take.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{BLOCK, Dense, Pool, Pooled, Row, blocks_in_a_share};

/// Some neighbouring rows of a pool, all of them taken. It dereferences to their columns.
#[derive(Deref, DerefMut)]
pub struct Share<'a, B: Pooled> {
    /// The columns, which start at its own first row.
    #[deref]
    pub columns: B::ColumnsMut<'a>,
    first: usize,
}

impl<B: Pooled> Share<'_, B> {
    /// Its own rows.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = Row<B>> + use<B> {
        Row::first(B::rows(&self.columns))
    }

    /// One of its own rows, as a row of the whole pool.
    #[inline]
    pub fn in_pool(&self, row: Row<B>) -> Row<B> {
        Row::new(self.first + row.index())
    }
}

impl<B: Pooled<Seating = Dense<B>>> Pool<'_, '_, B> {
    /// Runs a rule on every share, in parallel, and gives its results in the order of the rows.
    pub fn map_shares<R: Send>(&mut self, rule: impl Fn(Share<B>) -> R + Sync) -> Vec<R> {
        let taken = self.seating.taken;
        let (length, mut rest, mut shares) = (blocks_in_a_share(taken) * BLOCK, self.write(), Vec::new());
        for first in (0..taken).step_by(length) {
            let [columns, after] = B::split_at(rest, length.min(taken - first));
            shares.push(Share { columns, first });
            rest = after;
        }
        shares.into_par_iter().with_max_len(1).map(&rule).collect()
    }
}
