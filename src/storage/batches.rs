//! Rows in batches, for a pool in which threads add and remove at once, and the drivers that share out the batches.

use std::{marker::PhantomData, ops::Range};

use bevy::prelude::*;
use rayon::prelude::*;

use super::{Footprint, OpenPool, Pool, Pooled, Row, Seating, Span, Standby};

/// The rows that one thread takes at a time.
const BATCH: usize = 512;
/// How full a batch is made, where there are entities to spare.
const SNUG: usize = BATCH * 7 / 8;
/// The fewest batches of a light rule that repay waking another thread.
const LEAST_SHARE: usize = 16;

/// Each batch has its taken rows first. A child takes a row beside its parent's, so neighbours stay near in memory.
#[derive(Resource)]
pub struct Batched<B: 'static> {
    /// The taken rows of each batch. Only the last can lack entities for its vacant rows.
    counts: Vec<usize>,
    /// The rows that have been handed out far from their neighbours'.
    strays: usize,
    standby: Standby,
    bundle: PhantomData<fn() -> B>,
}

impl<B> Default for Batched<B> {
    fn default() -> Self {
        Self { counts: Vec::new(), strays: 0, standby: default(), bundle: PhantomData }
    }
}

impl<B> Seating<B> for Batched<B> {
    fn take(&mut self) -> Row<B> {
        self.strays += 1;
        if self.counts.last().is_none_or(|&count| count == BATCH) {
            self.counts.push(0);
        }
        self.take_in(self.counts.len() - 1)
    }
}

impl<B> Batched<B> {
    fn take_in(&mut self, batch: usize) -> Row<B> {
        self.counts[batch] += 1;
        Row::new(batch * BATCH + self.counts[batch] - 1)
    }

    /// The numbers of the taken rows of each batch.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        (0..).step_by(BATCH).zip(&self.counts).map(|(first, count)| first..first + count)
    }

    /// Whether [`Pool::reseat`] would pay.
    pub fn has_many_strays(&self) -> bool {
        self.strays > (self.counts.len() / 8 + 2) * BATCH
    }

    /// Does two light jobs, side by side if the pool is large enough to repay it.
    pub fn join<R: Send>(&self, first: impl FnOnce() + Send, second: impl FnOnce() -> R + Send) -> R {
        if self.counts.len() > LEAST_SHARE { rayon::join(first, second) } else { (first(), second()) }.1
    }

    /// Runs a heavy rule on each batch's taken rows of a column, in parallel. Each batch has its own item of `notes`.
    pub fn work_on<T: Send, N: Default + Send>(
        &self,
        column: &mut [T],
        notes: &mut Vec<N>,
        work: impl Fn(Part<B, T>, &mut N) + Sync,
    ) {
        self.standby.call(self.counts.len());
        notes.resize_with(self.counts.len(), default);
        let batches = (column.par_chunks_mut(BATCH), &self.counts, notes).into_par_iter().enumerate();
        batches.with_max_len(4).for_each(|(number, (items, &count, notes))| {
            work(Part { first: Row::new(number * BATCH), items: &mut items[..count] }, notes);
        });
    }
}

fn is_taken(counts: &[usize], row: usize) -> bool {
    counts.get(row / BATCH).is_some_and(|&count| row % BATCH < count)
}

impl<B: Pooled<Seating = Batched<B>>> OpenPool<'_, B> {
    /// Adds one near a row, if there is room.
    pub fn add_near(&mut self, near: Row<B>, new: B) {
        let has_room = |&batch: &usize| self.seating.counts.get(batch).is_some_and(|&count| count < BATCH);
        let nearby = [0, 1, -1, 2, -2].map(|step| (near.index() / BATCH).wrapping_add_signed(step));
        let row = match nearby.into_iter().find(has_room) {
            Some(batch) => self.seating.take_in(batch),
            None => self.seating.take(),
        };
        self.put(row, new);
    }

    /// Takes one out, and gives its row to the last of its batch.
    pub fn vacate(&mut self, row: Row<B>) {
        let batch = row.index() / BATCH;
        self.seating.counts[batch] -= 1;
        B::swap(&mut self.columns, row, Row::new(batch * BATCH + self.seating.counts[batch]));
    }
}

impl<B: Pooled<Seating = Batched<B>>> Pool<'_, '_, B> {
    /// Puts all the taken rows in this order, spread over the table with room for children.
    pub fn reseat(&mut self, order: Vec<Row<B>>) {
        let OpenPool { mut columns, seating, .. } = self.open();
        let (rows, taken) = (B::rows(&columns), order.len());
        let each = if rows < BATCH { BATCH } else { taken.div_ceil(rows / BATCH).clamp(SNUG, BATCH) };
        let counts: Vec<_> = (0..taken).step_by(each).map(|before| each.min(taken - before)).collect();
        let (mut order, mut vacant) = (order.into_iter(), (0..).filter(|&row| !is_taken(&seating.counts, row)));
        let source = |row| if is_taken(&counts, row) { order.next() } else { vacant.next().map(Row::new) };
        B::rearrange(&mut columns, &Vec::from_iter((0..rows).filter_map(source)));
        (seating.counts, seating.strays) = (counts, 0);
    }

    /// Runs a light rule on each batch and its item of `notes`, in parallel, having asked for what it `touches`.
    pub fn map_batches<N: Default + Send, F: Footprint, R: Send>(
        &mut self,
        notes: &mut Vec<N>,
        touches: impl Fn(&Batch<B>, &N) -> F + Sync,
        work: impl Fn(Batch<B>, &mut N) -> R + Sync,
    ) -> Vec<R> {
        let OpenPool { columns: mut rest, seating, .. } = self.open();
        notes.resize_with(seating.counts.len(), default);
        let mut batches = Vec::with_capacity(notes.len());
        for taken in &mut seating.counts {
            let rows = B::rows(&rest).min(BATCH);
            let [columns, after] = B::split_at(rest, rows);
            batches.push(Batch { columns, taken });
            rest = after;
        }
        let work = |(batch, notes): (_, &mut N)| {
            touches(&batch, notes).fetch();
            work(batch, notes)
        };
        (batches, notes).into_par_iter().with_min_len(LEAST_SHARE).map(work).collect()
    }
}

/// One batch of a pool. It dereferences to its columns, which [`Row::in_batch`] indexes.
#[derive(Deref, DerefMut)]
pub struct Batch<'a, B: Pooled> {
    #[deref]
    columns: B::ColumnsMut<'a>,
    taken: &'a mut usize,
}

impl<'a, B: Pooled> Batch<'a, B> {
    /// Where the taken rows of one of its columns lie.
    pub fn span<T>(&self, column: &[T]) -> Span<T> {
        Span::of(column, 0, *self.taken)
    }

    /// Adds as many from the end of a list as there are vacant entities for.
    pub fn fill_from<T: Into<B>>(&mut self, list: &mut Vec<T>) {
        for new in list.drain(list.len().saturating_sub(B::rows(&self.columns) - *self.taken)..) {
            new.into().put(&mut self.columns, Row::new(*self.taken));
            *self.taken += 1;
        }
    }

    /// Shows each row to `stays`, and then takes out those that do not, each after `leave` has seen it.
    #[inline]
    pub fn retain(
        &mut self,
        mut stays: impl FnMut(&mut B::ColumnsMut<'a>, Row<B>) -> bool,
        mut leave: impl FnMut(&B::ColumnsMut<'a>, Row<B>),
    ) {
        let mut leaving = Vec::with_capacity(BATCH / 8);
        for row in Row::first(*self.taken) {
            if !stays(&mut self.columns, row) {
                leaving.push(row);
                B::fetch(&self.columns, row);
                B::fetch(&self.columns, Row::new(*self.taken - leaving.len()));
            }
        }
        // Backward, so that the one that takes over a row is never one that has yet to leave.
        for row in leaving.into_iter().rev() {
            leave(&self.columns, row);
            *self.taken -= 1;
            B::swap(&mut self.columns, row, Row::new(*self.taken));
        }
    }
}

impl<B> Row<B> {
    /// The same row, among the columns of its [`Batch`].
    pub fn in_batch(self) -> Self {
        Self::new(self.index() % BATCH)
    }
}

/// Neighbouring rows of one column.
pub struct Part<'a, B, T> {
    /// The row of the first item.
    pub first: Row<B>,
    /// What the rows hold.
    pub items: &'a mut [T],
}

impl<B, T: Send> Part<'_, B, T> {
    /// The most rows in one of [`Self::blocks`].
    pub const BLOCK: usize = super::BLOCK;

    /// Runs a light rule on the parts of a whole column, in parallel, and gives its results in their order.
    pub fn map<R: Send>(column: &mut [T], work: impl Fn(Part<B, T>) -> R + Sync) -> Vec<R> {
        let parts = column.par_chunks_mut(BATCH).with_min_len(LEAST_SHARE).enumerate();
        parts.map(|(number, items)| work(Part { first: Row::new(number * BATCH), items })).collect()
    }

    /// Its rows, in parts that fit the nearest cache.
    pub fn blocks(&mut self) -> impl Iterator<Item = Part<'_, B, T>> {
        let blocks = self.items.chunks_mut(Self::BLOCK).zip((self.first.index()..).step_by(Self::BLOCK));
        blocks.map(|(items, first)| Part { first: Row::new(first), items })
    }

    /// The row of the item at a place.
    pub fn row(&self, place: usize) -> Row<B> {
        Row::new(self.first.index() + place)
    }

    /// The item in a row.
    pub fn at(&mut self, row: Row<B>) -> &mut T {
        &mut self.items[row.index() - self.first.index()]
    }
}

/// Where the item lies that has the same place in the next batch.
#[inline(always)]
pub fn in_next_batch<T>(items: &[T], place: usize) -> impl Footprint {
    Span::of(items, place + BATCH, 1).for_later()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{basics::OrganismId, storage::reserve, storage::with_access};

    /// It owns memory, so it is moved by swapping.
    #[derive(Component, Clone)]
    struct Label(String);

    crate::pool! {
        struct Bird, BirdColumns, BirdColumnsMut in Batched { id, ids: OrganismId, label, labels: Label }
    }

    fn bird(id: u64) -> Bird {
        Bird { id: OrganismId(id), label: Label(id.to_string()) }
    }

    /// The rows and ids of all, whose columns have to agree.
    fn seated(birds: &Pool<Bird>) -> Vec<(Row<Bird>, u64)> {
        let BirdColumns { ids, labels } = birds.read();
        let rows = birds.seating.spans().flatten().inspect(|&row| assert_eq!(labels[row].0, ids[row].0.to_string()));
        rows.map(|row| (Row::new(row), ids[row].0)).collect()
    }

    #[test]
    fn batches_lose_nobody_as_they_are_thinned_reseated_and_filled() {
        let mut world = World::new();
        world.init_resource::<Batched<Bird>>();
        reserve(&mut world, 4 * BATCH, bird(0));
        with_access::<Pool<Bird>>(&mut world, |mut birds| {
            (0..1500).for_each(|id| _ = birds.add(bird(id)));
            let thin = |mut batch: Batch<Bird>, (): &mut ()| batch.retain(|all, row| all.ids[row].0 % 3 > 0, |_, _| {});
            birds.map_batches(&mut Vec::new(), |_, _| (), thin);
            let mut order = seated(&birds);
            order.sort_by_key(|&(_, id)| id);
            birds.reseat(order.into_iter().map(|(row, _)| row).collect());
            assert!(seated(&birds).iter().map(|&(_, id)| id).eq((0..1500).filter(|id| id % 3 > 0)));

            let mut chicks = vec![(2000..2100).map(bird).collect::<Vec<_>>()];
            birds.map_batches(&mut chicks, |_, _| (), |mut batch, chicks| batch.fill_from(chicks));
            assert_eq!(chicks[0].len(), 100 - (BATCH - SNUG));
            birds.open().add_near(Row::new(0), bird(3000));
            birds.open().vacate(Row::new(2 * BATCH));
            assert_eq!(birds.seating.counts, [BATCH, SNUG + 1, 1000 - 2 * SNUG - 1]);
        });
        assert_eq!(BirdColumns::of(&world).ids[BATCH + SNUG], OrganismId(3000));
    }
}
