//! Has animals sense and steer, a block at a time, in an order that keeps memory ahead of the work.

use bevy::math::Vec2;
use fearless_simd::dispatch;
use rayon::prelude::*;

use super::{Area, Neighbours, Search, Velocity};
use crate::storage::{BLOCK, Block, Footprint, InBlocks, Row, Span, instruction_level};

/// With fewer animals than this, all that they read stays in the cache.
const CROWD: usize = 8000;
const LOOKAHEAD: usize = 4;

/// How an animal senses, in three steps. Each has to be `#[inline(always)]`.
pub trait Senses<B>: Sync {
    /// What it has found, which lasts from step to step.
    type Sights: Copy + Default;
    /// What it steers by.
    type Pulls: Copy + Default;
    /// The component that it changes as it notes.
    type Mind: Send;
    /// The component that it leaves for later rules.
    type Noted: Send;

    /// Chooses where to look.
    fn aim(&self, row: Row<B>, velocity: Vec2, sights: &mut Self::Sights);
    /// Makes the searches that depend on no other.
    fn look(&self, search: impl Search, row: Row<B>, sights: &mut Self::Sights);
    /// Decides what to go for, with more searches if need be.
    fn note(
        &self,
        search: impl Search,
        row: Row<B>,
        sights: &Self::Sights,
        mind: &mut Self::Mind,
    ) -> (Self::Noted, Self::Pulls);
}

/// Where the data that [`Senses`] read lies. It changes nothing but the speed.
pub trait SensesFootprint<B, Sights> {
    /// The two chief areas that `look` searches.
    fn of_looking(&self, row: Row<B>) -> [Area<'_>; 2];
    /// What `note` reads, besides the animal's own row.
    fn of_noting(&self, row: Row<B>, sights: &Sights) -> impl Footprint;
    /// So many rows of the columns that seldom change, and of those that change in every tick.
    fn of_rows(&self, first: usize, count: usize) -> (impl Footprint, impl Footprint);
}

/// Has each awake animal sense, and then take the velocity that `steer` gives, which has to be `#[inline(always)]`.
///
/// It steers as soon as it has sensed, so no other may look at its velocity.
pub fn sense_and_steer<B, A: Senses<B> + SensesFootprint<B, A::Sights>, const N: usize>(
    senses: &A,
    neighbours: &Neighbours<B, N>,
    (minds, noted, velocities): (&mut [A::Mind], &mut [A::Noted], &mut [Velocity]),
    steer: impl Fn(Row<B>, &A::Pulls, Vec2) -> Vec2 + Sync,
) {
    let (level, is_large, blocks) = (instruction_level(), minds.len() > CROWD, neighbours.awake.blocks());
    // A small table is split evenly and no further, so that the same core has the same animals in every tick.
    let share = if is_large { 8 } else { (blocks.len() / rayon::current_num_threads()).max(4) };
    blocks.zip((minds, (noted, velocities)).in_blocks()).with_min_len(share).for_each_init(
        || neighbours.indexes.iter().filter(|_| !is_large).for_each(|index| index.fetch_all()),
        |(), (block, (minds, (noted, velocities)))| {
            dispatch!(level, simd => sense_block(simd, senses, block, is_large, (minds, noted, velocities), &steer));
        },
    );
}

#[inline(always)]
fn sense_block<B, A: Senses<B> + SensesFootprint<B, A::Sights>>(
    search: impl Search,
    senses: &A,
    block: Block<B>,
    is_large: bool,
    (minds, noted, velocities): (&mut [A::Mind], &mut [A::Noted], &mut [Velocity]),
    steer: &impl Fn(Row<B>, &A::Pulls, Vec2) -> Vec2,
) {
    // All look first and decide after, so that no search has to wait for the outcome of another.
    let mut sights = [A::Sights::default(); BLOCK];
    // In a large field each search would wait for memory, so that is asked for two steps ahead.
    for (place, row) in block.rows() {
        senses.aim(row, velocities[place].0, &mut sights[place]);
        if is_large {
            let [first, second] = senses.of_looking(row);
            first.fetch_runs();
            second.fetch_runs();
        }
    }
    let mut later = block.rows();
    for (_, row) in later.by_ref().take(if is_large { LOOKAHEAD } else { 0 }) {
        <(_, _)>::from(senses.of_looking(row)).fetch();
    }
    for (place, row) in block.rows() {
        if is_large && let Some((_, later)) = later.next() {
            <(_, _)>::from(senses.of_looking(later)).fetch();
        }
        senses.look(search, row, &mut sights[place]);
        if is_large {
            senses.of_noting(row, &sights[place]).fetch();
        }
    }
    let (steady, changing) = senses.of_rows(block.first.index() + BLOCK, BLOCK);
    (is_large.then_some(steady), changing).fetch();
    (Span::of(minds, BLOCK, BLOCK).for_later(), Span::of(noted, BLOCK, BLOCK).for_later()).fetch();
    Span::of(velocities, BLOCK, BLOCK).for_later().fetch();
    let mut pulls = [A::Pulls::default(); BLOCK];
    for (place, row) in block.rows() {
        (noted[place], pulls[place]) = senses.note(search, row, &sights[place], &mut minds[place]);
    }
    for (place, row) in block.rows() {
        velocities[place].0 = steer(row, &pulls[place], velocities[place].0);
    }
}
