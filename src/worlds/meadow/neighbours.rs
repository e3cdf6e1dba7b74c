//! Where the animals are at the start of a tick, and which of them are awake.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    animal::Role,
    herd::{Animals, Roll, Table},
    index::{Entry, Index},
};
use crate::sim::{
    Bits, Clock, Standby, Turns,
    binning::{self, Binning},
};

/// Parallel rules share the table out in blocks of this many rows.
pub const BLOCK: usize = u64::BITS as usize;
/// The fewest blocks that are worth handing to another thread, for a rule that does little with each animal.
pub const LIGHT_WORK: usize = 32;

/// More than any animal moves in a tick, with pushing.
pub const LONGEST_STEP: f32 = 18.0;

#[derive(Resource)]
pub struct Neighbours {
    /// By [`Role`].
    indexes: [Index; 2],
    /// For each block, those that are not resting. Only they sense, steer, move and eat.
    pub awake: Vec<Bits>,
    /// Working space, by [`Role`].
    binnings: [Binning<Entry>; 2],
}

impl Neighbours {
    pub fn new(field: Vec2) -> Self {
        let indexes = [Vec2::new(64.0, 160.0), Vec2::new(256.0, 256.0)].map(|cell| Index::new(field, cell));
        Self { indexes, awake: Vec::new(), binnings: default() }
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

/// The rows of the animals whose heads are in an area, in order, unless they may be more than `most`.
pub fn animals_in(world: &World, area: Rect, most: usize) -> Option<Vec<usize>> {
    let (table, indexes, before) =
        (Table::of(world), &world.resource::<Neighbours>().indexes, area.inflate(LONGEST_STEP));
    let runs = || indexes.iter().flat_map(|index| index.runs(before).map(|run| &index.rows[run]));
    if runs().map(<[u32]>::len).sum::<usize>() > most {
        return None;
    }
    let candidates = runs().flatten().chain(&world.resource::<Roll>().unindexed).map(|&row| row as usize);
    let mut rows: Vec<_> = candidates.collect();
    rows.sort_unstable();
    rows.dedup();
    rows.retain(|&row| table.vitals[row].role.is_some() && area.contains(table.positions[row].at));
    Some(rows)
}

pub fn index_neighbours(
    mut animals: Animals,
    mut neighbours: ResMut<Neighbours>,
    clock: Res<Clock>,
    mut turns: ResMut<Turns>,
    standby: Local<Standby>,
) {
    const SORTING_INTERVAL: u64 = 48;
    turns.0 += animals.roll.total() as u64;
    if clock.tick.is_multiple_of(SORTING_INTERVAL) || animals.roll.strays > animals.roll.total() / 4 {
        sort_by_place(&mut animals, neighbours.of(Role::Prey));
    }
    standby.call(animals.roll.total() / (8 * BLOCK));
    index(&mut animals, &mut neighbours);
}

pub fn index_anew(_: In<()>, mut animals: Animals, mut neighbours: ResMut<Neighbours>) {
    index(&mut animals, &mut neighbours);
}

fn index(animals: &mut Animals, Neighbours { indexes, awake, binnings }: &mut Neighbours) {
    animals.roll.unindexed = Vec::new();
    let herd = animals.herd();
    awake.resize(herd.ids.len().div_ceil(BLOCK), Bits(0));
    let shares = binning::shares_for(herd.ids.len());
    let ([prey, predators], blocks) = (&mut *binnings, awake.len().div_ceil(shares).max(1));
    let shares = (
        prey.start(indexes[0].cells(), shares),
        predators.start(indexes[1].cells(), shares),
        awake.par_chunks_mut(blocks),
    );
    shares.into_par_iter().enumerate().for_each(|(nth, (prey, predators, awake))| {
        let by_role = [prey, predators];
        for (awake, first) in awake.iter_mut().zip((nth * blocks * BLOCK..).step_by(BLOCK)) {
            *awake = Bits::of(&herd.vitals[first..], |vitals| vitals.role.is_some() & (vitals.rest == 0));
            for (vitals, row) in herd.vitals[first..].iter().take(BLOCK).zip(first..) {
                let (Some(role), at) = (vitals.role, herd.positions[row].at) else { continue };
                let entry = Entry { at, row: row as u32, tag: herd.traits[row].tag };
                by_role[role as usize].push(indexes[role as usize].cell(at), entry);
            }
        }
    });
    indexes.iter_mut().zip(binnings).for_each(|(index, binning)| index.fill_from(binning));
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
