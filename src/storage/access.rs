//! Working on a world between ticks.

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};

/// Works on a world between ticks, with what one of its systems could ask for.
pub fn with_access<P: SystemParam + 'static>(world: &mut World, act: impl FnOnce(P::Item<'_, '_>)) {
    let mut access = SystemState::<P>::new(world);
    act(access.get_mut(world).expect("a world's resources are never removed"));
    access.apply(world);
}
