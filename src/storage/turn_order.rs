//! Turns that are taken one at a time, youngest first, each seeing what the last one did.

use bevy::prelude::*;

use super::{Footprint, FreeList, Pooled, Row, reserve};

/// With fewer turns than this, all that they read stays in the cache.
const CROWD: usize = 8000;
/// How many turns ahead of its use the memory of one is asked for.
const LEAD: usize = 6;
/// The fewest vacant entities that are added at once.
const BATCH: usize = 256;

/// The rows that take turns, oldest first.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct TurnOrder<B: 'static>(pub Vec<Row<B>>);

/// What turns are taken in: a pool of `B`, and whatever its rows lead to.
pub trait TakesTurns<B> {
    /// Whether there is a vacant row, so that the next turn can add one.
    fn has_room(&self) -> bool;
    /// Where a row's own data lies.
    fn footprint(&self, row: Row<B>) -> impl Footprint;
    /// Where the rest of what its turn reads lies, which it takes its own data to know.
    fn surroundings(&self, row: Row<B>) -> impl Footprint;
    /// Hears that a row has had its turn, and says whether it is to have another in the next tick.
    fn end_turn(&mut self, row: Row<B>) -> bool;
}

/// One tick's progress along the [`TurnOrder`], which it thins as it goes.
pub struct TurnQueue<B> {
    rows: Vec<Row<B>>,
    /// Those before this index have yet to take their turn.
    waiting: usize,
    /// Those from this index on have had their turn, and are to have another.
    kept: usize,
}

impl<B: Pooled<Seating = FreeList<B>> + Default> TurnQueue<B> {
    /// Runs a system that calls [`Self::serve`] until none is waiting. Rows that join the order meanwhile wait a tick.
    pub fn run<M>(world: &mut World, system: impl IntoSystem<InMut<'static, Self>, (), M> + Copy + 'static) -> Result {
        let rows = std::mem::take(&mut world.resource_mut::<TurnOrder<B>>().0);
        let mut queue = Self { waiting: rows.len(), kept: rows.len(), rows };
        while queue.waiting > 0 {
            // Spawning moves the table's columns, so it has to happen between two stretches of turns.
            make_room::<B>(world, 1);
            world.run_system_cached_with(system, &mut queue)?;
        }
        let mut order = world.resource_mut::<TurnOrder<B>>();
        queue.rows.drain(..queue.kept);
        queue.rows.append(&mut order);
        order.0 = queue.rows;
        Ok(())
    }

    /// Gives turns for as long as there is room, and counts those for which `take_turn` says so.
    #[inline(never)]
    pub fn serve<D: TakesTurns<B>>(&mut self, data: &mut D, mut take_turn: impl FnMut(&mut D, Row<B>) -> bool) -> u64 {
        let (rows, mut waiting, mut kept) = (&mut self.rows[..], self.waiting, self.kept);
        let mut counted = 0;
        while waiting > 0 && data.has_room() {
            waiting -= 1;
            let row = rows[waiting];
            if rows.len() > CROWD
                && let Some(later) = waiting.checked_sub(2 * LEAD)
            {
                (data.footprint(rows[later]), data.surroundings(rows[later + LEAD])).fetch();
            }
            counted += u64::from(take_turn(data, row));
            if data.end_turn(row) {
                kept -= 1;
                rows[kept] = row;
            }
        }
        (self.waiting, self.kept) = (waiting, kept);
        counted
    }
}

/// Sees that at least so many rows are vacant.
pub fn make_room<B: Pooled<Seating = FreeList<B>> + Default>(world: &mut World, rows: usize) {
    let vacant = world.resource::<FreeList<B>>().vacant();
    if vacant < rows {
        reserve(world, BATCH.max(rows - vacant), B::default());
    }
}
