//! Gamma flashes, which mutate every living cell at once.

use bevy::prelude::*;
use rand::RngExt;

use super::{
    cell::{Phase, Slot},
    params::Params,
    pond::PondAccess,
};
use crate::sim::{Happenings, Purpose, Tick};

const FLASH: Purpose = Purpose::named("gamma flash");

/// The ticks from one flash to the next.
pub fn period(params: &Params) -> Tick {
    Tick::from(params.gamma_period) * Tick::from(params.day_length)
}

pub fn flash(mut access: PondAccess, mut happenings: ResMut<Happenings>) {
    access.with(|pond| {
        if pond.params.gamma_mutations == 0 || !pond.clock.tick.is_multiple_of(period(pond.params)) {
            return;
        }
        happenings.announce(pond.clock.tick, "Gamma flash", "A gamma flash mutates every cell.");
        for slot in (0..pond.roster.slots).map(Slot) {
            if pond.body(slot).phase == Phase::Living {
                let mut dice = pond.clock.dealer(FLASH).dice(pond.ids[slot.index()]);
                for _ in 0..dice.random_range(1..=pond.params.gamma_mutations) {
                    pond.mutate(slot, &mut dice);
                }
            }
        }
    });
}
