//! Where the animals are at the start of a tick, and which of them are awake.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    animal::Role,
    herd::Animals,
    index::{Entry, Index},
};
use crate::sim::{Bits, Clock, Standby, Turns};

/// Parallel rules share the table out in blocks of this many rows.
pub const BLOCK: usize = u64::BITS as usize;
/// The fewest blocks that are worth handing to another thread, for a rule that does little with each animal.
pub const LIGHT_WORK: usize = 32;

#[derive(Resource)]
pub struct Neighbours {
    /// By [`Role`].
    indexes: [Index; 2],
    /// For each block, those that are not resting. Only they sense, steer, move and eat.
    pub awake: Vec<Bits>,
    /// Working space, by [`Role`].
    entries: [Vec<Entry>; 2],
}

impl Neighbours {
    pub fn new(field: Vec2) -> Self {
        let indexes = [Vec2::new(64.0, 160.0), Vec2::new(256.0, 256.0)].map(|cell| Index::new(field, cell));
        Self { indexes, awake: Vec::new(), entries: default() }
    }

    #[inline(always)]
    pub fn of(&self, role: Role) -> &Index {
        &self.indexes[role as usize]
    }

    /// What `pick` gives for each awake row, in parallel.
    pub fn gather<T: Send>(&self, pick: impl Fn(usize) -> Option<T> + Sync) -> Vec<T> {
        let blocks = self.awake.par_iter().enumerate().with_min_len(LIGHT_WORK);
        blocks.flat_map_iter(|(block, awake)| awake.map(move |place| block * BLOCK + place).filter_map(&pick)).collect()
    }

    pub fn is_awake(&self, row: usize) -> bool {
        self.awake[row / BLOCK].holds(row % BLOCK)
    }
}

pub fn index_neighbours(
    mut animals: Animals,
    neighbours: ResMut<Neighbours>,
    clock: Res<Clock>,
    mut turns: ResMut<Turns>,
    standby: Local<Standby>,
) {
    const SORTING_INTERVAL: u64 = 256;
    let Neighbours { indexes, awake, entries } = neighbours.into_inner();
    turns.0 += animals.roll.total() as u64;
    if clock.tick.is_multiple_of(SORTING_INTERVAL) || animals.roll.strays > animals.roll.total() / 4 {
        sort_by_place(&mut animals, &indexes[0]);
    }
    let herd = animals.herd();
    standby.call(herd.ids.len() / (8 * BLOCK));
    entries.iter_mut().for_each(Vec::clear);
    awake.clear();
    for (block, vitals) in herd.vitals.chunks(BLOCK).enumerate() {
        let mut bits = 0;
        for (place, vitals) in vitals.iter().enumerate() {
            let (Some(role), row) = (vitals.role, block * BLOCK + place) else { continue };
            bits |= u64::from(vitals.rest == 0) << place;
            entries[role as usize].push(Entry {
                at: herd.positions[row].at,
                row: row as u32,
                tag: herd.traits[row].tag,
            });
        }
        awake.push(Bits(bits));
    }
    for (index, entries) in indexes.iter_mut().zip(entries) {
        index.fill(entries);
    }
}

/// Puts animals that are near in the field near in memory too. It changes nothing but the speed.
fn sort_by_place(animals: &mut Animals, index: &Index) {
    let mut herd = animals.herd();
    let key = |row: usize| match herd.vitals[row].role {
        Some(role) => (role as u64) << 62 | (index.cell(herd.positions[row].at) as u64) << 32 | row as u64,
        None => 1 << 63 | row as u64,
    };
    let mut keys: Vec<_> = (0..herd.ids.len()).map(key).collect();
    keys.par_sort_unstable();
    let order: Vec<_> = keys.into_iter().map(|key| key as u32).collect();
    herd.rearrange(&order);
    let mut new_rows = vec![0; order.len()];
    for (new, &old) in (0..).zip(&order) {
        new_rows[old as usize] = new;
    }
    for quarry in herd.minds.iter_mut().filter_map(|mind| mind.quarry.as_mut()) {
        quarry.row = new_rows[quarry.row as usize];
    }
    animals.roll.vacant = (animals.roll.total() as u32..order.len() as u32).rev().collect();
    animals.roll.strays = 0;
}
