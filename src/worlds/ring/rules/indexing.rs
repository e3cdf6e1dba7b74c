//! After every change, things are indexed by position, each in the shape that others see.

use super::*;
use crate::storage::*;

const SCRAMBLING: Purpose = Purpose::named("scrambling shapes");

pub fn index_places(
    (animals, foods): (Pool<Animal>, Pool<FoodItem>),
    (params, clock): (Res<Params>, Res<Clock>),
    mut places: ResMut<Places>,
) {
    let (things, scramble, stream) = (Occupants::in_pools(&animals, &foods), params.scramble, clock.stream(SCRAMBLING));
    places.index(params.positions, things, |row, body| match scramble {
        Scramble::All => stream.rng(things.ids[row]).random_range(0..8),
        Scramble::Shown if body.showing > 0 => stream.rng(things.ids[row]).random_range(0..8),
        _ => body.shape_shown(),
    });
}

/// Changes the ring between ticks, and indexes it again.
pub fn edit<P: SystemParam + 'static>(world: &mut World, act: impl FnOnce(P::Item<'_, '_>)) {
    with_access::<P>(world, act);
    world.run_system_cached(index_places).expect("the ring's resources are never removed");
}

/// Food comes and goes anywhere in its pool. Animals only wander, and children stay by their parents.
const FOOD_INTERVAL: Tick = 32;
const ANIMAL_INTERVAL: Tick = 16 * FOOD_INTERVAL;

pub fn sorting_is_due(clock: Res<Clock>, seating: Res<Batched<Animal>>) -> bool {
    clock.tick % FOOD_INTERVAL == 1 || seating.has_many_strays()
}

/// Sorts the pools by position, so that neighbours are near in memory. It changes only the speed, and leaves
/// [`Places`] out of date.
pub fn sort_rows(mut animals: Pool<Animal>, mut foods: Pool<FoodItem>, places: Res<Places>, clock: Res<Clock>) {
    let (animal_order, food_order) = places.rows_by_kind(places.positions);
    FoodItem::rearrange(&mut foods.write(), &food_order);
    if clock.tick % ANIMAL_INTERVAL == 1 || animals.seating.has_many_strays() {
        animals.reseat(animal_order);
    }
}
