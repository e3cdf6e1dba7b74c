//! Keeps neighbours on the ring near each other in memory. It changes only the speed.

use bevy::prelude::*;

use super::{
    habitat::{Access, Habitat},
    places::Places,
    roster::Roster,
    things::Row,
};
use crate::sim::{Clock, Tick};

/// Food comes and goes anywhere in its table. Animals only wander, and children stay by their parents.
const FOOD_INTERVAL: Tick = 32;
const ANIMAL_INTERVAL: Tick = 16 * FOOD_INTERVAL;

pub fn is_due(clock: Res<Clock>, roster: Res<Roster>) -> bool {
    clock.tick % FOOD_INTERVAL == 1 || roster.has_many_strays()
}

/// Sorts the tables by position, which leaves [`Places`] out of date.
pub fn sort_rows(mut access: Access, places: Res<Places>) {
    access.with(|habitat| {
        let (animals, foods) = places.rows_by_kind(habitat.params.positions);
        let Habitat { ids, bodies, minds, records, food_ids, foods: food_column, roster, clock, .. } = habitat;
        rayon::join(|| permute(food_ids, &foods), || permute(food_column, &foods));
        if clock.tick % ANIMAL_INTERVAL != 1 && !roster.has_many_strays() {
            return;
        }
        let old = std::mem::replace(*roster, Roster::spread(animals.len(), ids.len()));
        let (mut taken, mut vacant) = (animals.into_iter(), (0..).filter(|&row| !old.is_taken(row as usize)));
        let source = |row| if roster.is_taken(row) { taken.next() } else { vacant.next() };
        let sources: Vec<_> = (0..ids.len()).filter_map(source).collect();
        // Minds are as large as all the rest together.
        rayon::join(
            || permute(minds, &sources),
            || {
                permute(ids, &sources);
                permute(bodies, &sources);
                permute(records, &sources);
            },
        );
    });
}

/// Swaps rows until each holds what `sources` names for it.
fn permute<T>(column: &mut [T], sources: &[Row]) {
    let mut sources = sources.to_vec();
    for start in 0..sources.len() {
        let mut row = start;
        loop {
            let source = std::mem::replace(&mut sources[row], row as Row) as usize;
            if source == start {
                break;
            }
            column.swap(row, source);
            row = source;
        }
    }
}
