//! Keeps neighbours on the ring near each other in memory. It changes only the speed.

use crate::{
    prelude::*,
    storage::{Batched, Pooled},
    worlds::ring::state::*,
};

/// Food comes and goes anywhere in its pool. Animals only wander, and children stay by their parents.
const FOOD_INTERVAL: Tick = 32;
const ANIMAL_INTERVAL: Tick = 16 * FOOD_INTERVAL;

pub fn is_due(clock: Res<Clock>, seating: Res<Batched<Animal>>) -> bool {
    clock.tick % FOOD_INTERVAL == 1 || seating.has_many_strays()
}

/// Sorts the pools by position, which leaves [`Places`] out of date.
pub fn sort_rows(mut animals: Pool<Animal>, mut foods: Pool<FoodItem>, places: Res<Places>, clock: Res<Clock>) {
    let (animal_order, food_order) = places.rows_by_kind(places.positions);
    FoodItem::rearrange(&mut foods.write(), &food_order);
    if clock.tick % ANIMAL_INTERVAL == 1 || animals.seating.has_many_strays() {
        animals.reseat(animal_order);
    }
}
