//! Noting where the animals are at the start of a tick, and which of them are awake.

use super::*;
use crate::spatial::Placed;

pub fn index_animals(
    mut animals: Pool<Animal>,
    mut index: ResMut<AnimalIndex>,
    mut turns: ResMut<Turns>,
    clock: Res<Clock>,
) {
    turns.0 += animals.seating.taken() as u64;
    if let Some(new_rows) =
        index.prepare(&mut animals, clock.tick, |all, row| place(&all.read(), row, &all.vitals[row]))
    {
        for quarry in animals.write().minds.iter_mut().filter_map(|mind| mind.quarry.as_mut()) {
            quarry.row = new_rows[quarry.row.index()];
        }
    }
    index_anew(animals, index);
}

pub fn index_anew(animals: Pool<Animal>, mut index: ResMut<AnimalIndex>) {
    let all = animals.read();
    let is_awake = |vitals: &Vitals| vitals.role.is_some() & (vitals.rest == 0);
    index.fill(all.vitals, is_awake, move |row, vitals| place(&all, row, vitals));
}

#[inline]
fn place(all: &AnimalColumns, row: Row<Animal>, vitals: &Vitals) -> Option<Placed> {
    vitals.role.map(|role| Placed { layer: role as usize, at: all.positions[row].at, tag: all.phenotypes[row].tag })
}
