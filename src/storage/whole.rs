//! Work on a whole world, a whole pool or a whole column at once.

use bevy::{
    ecs::{
        query::QueryData,
        system::{RunSystemOnce, SystemParam, SystemState},
    },
    prelude::*,
};

use super::{Dense, Pooled, Seating, reserve};

/// Puts these, in order, into a pool that has no entity yet.
pub fn spawn_all<B: Pooled>(world: &mut World, all: impl Iterator<Item = B>) {
    let count = world.spawn_batch(all).count();
    let mut seating = world.resource_mut::<B::Seating>();
    (0..count).for_each(|_| _ = seating.take());
}

/// Changes each item of a column, and adds up what `change` gives, which has to be below 2¹⁶.
#[inline]
pub fn update_and_sum<T>(column: &mut [T], change: impl Fn(&mut T) -> u32 + Copy) -> u64 {
    let mut total = 0;
    // In stretches whose sum fits 32 bits, so that the loop is vectorised at full width.
    for stretch in column.chunks_mut(1 << 16) {
        total += u64::from(crate::vectorised!({
            // With its own copy, what `change` holds is known not to lie in the column, and stays in registers.
            let (change, mut sum) = (change, 0);
            for item in stretch {
                sum += change(item);
            }
            sum
        }));
    }
    total
}

/// Leaves a dense pool with so many rows, all taken: it adds copies of `blank` at the end, or drops rows from there.
pub fn resize<B: Pooled<Seating = Dense<B>>>(world: &mut World, rows: usize, blank: B) {
    let present = std::mem::replace(&mut world.resource_mut::<Dense<B>>().taken, rows);
    if rows < present {
        let mut query = world.query_filtered::<(Entity, <B::Data as QueryData>::ReadOnly), B::Filter>();
        let surplus: Vec<_> = query.query(world).iter().skip(rows).map(|(entity, _)| entity).collect();
        surplus.into_iter().rev().for_each(|entity| _ = world.despawn(entity));
    }
    reserve(world, rows.saturating_sub(present), blank);
}

/// Works on a world between ticks, with what one of its systems could ask for.
pub fn with_access<P: SystemParam + 'static>(world: &mut World, act: impl FnOnce(P::Item<'_, '_>)) {
    let mut access = SystemState::<P>::new(world);
    act(access.get_mut(world).expect("a world's resources are never removed"));
    access.apply(world);
}

/// Runs a system between two ticks.
pub fn run_once<M>(world: &mut World, system: impl IntoSystem<(), (), M>) {
    world.run_system_once(system).expect("a world's resources are never removed");
}
