//! Keeps neighbours on the ring near each other in memory. It changes only the speed.

use bevy::prelude::*;

use super::{
    habitat::{Access, Habitat},
    params::Params,
    places::Places,
    things::{Row, Thing},
};
use crate::sim::{Clock, Tick};

const INTERVAL: Tick = 48;

pub fn is_due(clock: Res<Clock>) -> bool {
    clock.tick % INTERVAL == 1
}

/// Sorts both tables by position, which leaves [`Places`] out of date.
pub fn sort_rows(mut access: Access, places: Res<Places>, params: Res<Params>) {
    let (mut animals, mut foods) = (Vec::new(), Vec::new());
    for sight in places.first(params.positions) {
        match sight.thing() {
            Thing::Animal(row) => animals.push(row),
            Thing::Food(row) => foods.push(row),
        }
    }
    access.with(|habitat| {
        let Habitat { ids, bodies, minds, records, food_ids, foods: food_column, .. } = habitat;
        // Minds are as large as all the rest together.
        rayon::join(
            || permute(minds, &animals),
            || {
                permute(ids, &animals);
                permute(bodies, &animals);
                permute(records, &animals);
                permute(food_ids, &foods);
                permute(food_column, &foods);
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
