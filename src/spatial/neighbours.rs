//! Where the entities of a pool that move are at the start of a tick, and which of them are awake.

use std::marker::PhantomData;

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    Searchable, SpatialIndex,
    binning::{self, Binning},
    index::Indexed,
};
use crate::{
    basics::{OrganismId, Tick},
    storage::{BLOCK, Bits, FreeList, Pool, Pooled, Row, RowSet, Standby},
};

/// The places of every `B`, in `N` layers that are searched apart, such as prey and predators.
#[derive(Resource)]
pub struct Neighbours<B: 'static, const N: usize> {
    pub(super) indexes: [SpatialIndex; N],
    /// Those that sense and move in this tick.
    pub awake: RowSet<B>,
    /// Those that have arrived or been carried since the indexes were filled.
    unindexed: Vec<Row<B>>,
    /// Arrivals since the rows were last put in order.
    strays: usize,
    binnings: [Binning<Indexed>; N],
    standby: Standby,
}

/// How one entity is indexed.
pub struct Placed {
    /// The number of its layer.
    pub layer: usize,
    /// Its place.
    pub at: Vec2,
    /// What a search can tell it apart by.
    pub tag: u32,
}

/// One layer, to search.
pub struct Layer<'a, B>(&'a SpatialIndex, &'a [OrganismId], PhantomData<fn() -> B>);

impl<B> Searchable for Layer<'_, B> {
    type Bundle = B;

    #[inline(always)]
    fn index(&self) -> &SpatialIndex {
        self.0
    }

    fn id(&self, row: Row<B>) -> OrganismId {
        self.1[row.index()]
    }
}

impl<B, const N: usize> Neighbours<B, N> {
    /// For a field with this far corner, and with cells of these sizes.
    pub fn new(field: Vec2, cells: [Vec2; N]) -> Self {
        let (indexes, binnings) = (cells.map(|cell| SpatialIndex::new(field, cell)), cells.map(|_| default()));
        Self { indexes, binnings, awake: default(), unindexed: Vec::new(), strays: 0, standby: default() }
    }

    /// The layers, given the pool's column of ids.
    pub fn layers<'a>(&'a self, ids: &'a [OrganismId]) -> [Layer<'a, B>; N] {
        self.indexes.each_ref().map(|index| Layer(index, ids, PhantomData))
    }

    /// Hears of a new one.
    pub fn arrived(&mut self, row: Row<B>) {
        self.strays += 1;
        self.moved(row);
    }

    /// Hears that one has gone further than a step.
    pub fn moved(&mut self, row: Row<B>) {
        self.unindexed.push(row);
    }

    /// In order, the rows that were in an area when the tick began, and some more, unless they are more than `most`.
    pub fn candidates(&self, area: Rect, most: usize) -> Option<Vec<Row<B>>> {
        let runs = || self.indexes.iter().flat_map(|index| index.runs(area).map(|run| &index.rows[run]));
        if runs().map(<[u32]>::len).sum::<usize>() > most {
            return None;
        }
        let indexed = runs().flatten().map(|&row| Row::new(row as usize));
        let mut rows: Vec<_> = indexed.chain(self.unindexed.iter().copied()).collect();
        rows.sort_unstable();
        rows.dedup();
        Some(rows)
    }

    /// Indexes all anew. `column` is the one that tells who is awake, and `place` gives `None` for a vacant row.
    pub fn fill<T: Sync>(
        &mut self,
        column: &[T],
        is_awake: impl Fn(&T) -> bool + Sync,
        place: impl Fn(Row<B>, &T) -> Option<Placed> + Sync,
    ) {
        self.unindexed = Vec::new();
        let Self { indexes, binnings, awake, .. } = self;
        let awake = &mut awake.0;
        awake.resize(column.len().div_ceil(BLOCK), Bits(0));
        let shares = binning::shares_for(column.len());
        let (blocks, mut cells) = (awake.len().div_ceil(shares).max(1), indexes.iter().map(SpatialIndex::cells));
        let mut layers = binnings.each_mut().map(|binning| binning.start(cells.next().unwrap_or(0), shares).iter_mut());
        let shares = (0..shares).map(|_| layers.each_mut().map(|shares| shares.next().expect("each has as many")));
        (shares.collect::<Vec<_>>(), awake.par_chunks_mut(blocks)).into_par_iter().enumerate().for_each(
            |(nth, (layers, awake))| {
                for (awake, first) in awake.iter_mut().zip((nth * blocks * BLOCK..).step_by(BLOCK)) {
                    *awake = Bits::of(&column[first..], &is_awake);
                    for (item, row) in column[first..].iter().take(BLOCK).zip(first..) {
                        let Some(Placed { layer, at, tag }) = place(Row::new(row), item) else { continue };
                        layers[layer].push(indexes[layer].cell(at), Indexed { at, row: row as u32, tag });
                    }
                }
            },
        );
        indexes.iter_mut().zip(binnings).for_each(|(index, binning)| index.fill_from(binning));
    }
}

impl<B: Pooled<Seating = FreeList<B>>, const N: usize> Neighbours<B, N> {
    /// Readies threads and memory for a tick, before [`Self::fill`]. It changes nothing but the speed.
    ///
    /// Now and then it puts those that are near in the field near in memory too, and gives the new row for each old.
    pub fn prepare(
        &mut self,
        pool: &mut Pool<B>,
        tick: Tick,
        place: impl Fn(&B::ColumnsMut<'_>, Row<B>) -> Option<Placed>,
    ) -> Option<Vec<Row<B>>> {
        const SORTING_INTERVAL: Tick = 48;
        let taken = pool.seating.taken();
        let new_rows = (tick.is_multiple_of(SORTING_INTERVAL) || self.strays > taken / 4).then(|| {
            self.strays = 0;
            pool.seating.recount(|row| row.index() >= taken);
            let mut columns = pool.write();
            let key = |row| match place(&columns, row) {
                Some(Placed { layer, at, .. }) => (layer as u64) << 59 | (self.indexes[0].cell(at) as u64) << 32,
                None => 1 << 63,
            };
            let mut keys: Vec<_> = Row::first(B::rows(&columns)).map(|row| key(row) | row.index() as u64).collect();
            keys.par_sort_unstable();
            let sources: Vec<_> = keys.into_iter().map(|key| Row::new(key as u32 as usize)).collect();
            B::rearrange(&mut columns, &sources);
            let mut new_rows = sources.clone();
            Row::first(sources.len()).zip(sources).for_each(|(new, old)| new_rows[old.index()] = new);
            new_rows
        });
        self.standby.call(taken / (8 * BLOCK));
        new_rows
    }
}
