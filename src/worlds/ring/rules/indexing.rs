//! After every change, things are indexed by position, each in the shape that others see.

use bevy::ecs::system::SystemParam;
use rand::RngExt;

use crate::{prelude::*, worlds::ring::state::*};

const SCRAMBLING: Purpose = Purpose::named("scrambling shapes");

pub fn index_places(
    (animals, foods): (Pool<Animal>, Pool<FoodItem>),
    (params, clock): (Res<Params>, Res<Clock>),
    mut places: ResMut<Places>,
) {
    let (things, scramble, stream) = (Things::in_pools(&animals, &foods), params.scramble, clock.stream(SCRAMBLING));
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
