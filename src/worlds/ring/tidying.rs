//! Keeps neighbours on the ring near each other in memory. It changes only the speed.

use bevy::prelude::*;

use super::{
    habitat::Access,
    params::Params,
    places::Places,
    things::{Row, Thing},
};
use crate::sim::{Clock, Tick};

const INTERVAL: Tick = 16;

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
        permute(animals, |first, second| habitat.swap_animals(first, second));
        permute(foods, |first, second| habitat.swap_foods(first, second));
    });
}

/// Swaps rows until each holds what `sources` names for it.
fn permute(mut sources: Vec<Row>, mut swap: impl FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut row = start;
        loop {
            let source = std::mem::replace(&mut sources[row], row as Row) as usize;
            if source == start {
                break;
            }
            swap(row, source);
            row = source;
        }
    }
}
