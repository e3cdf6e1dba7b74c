//! The turn of organic matter: it decays, and sinks.

use super::{
    cell::{Phase, Slot},
    grid::{Direction, Occupant},
    params::Params,
    pond::Pond,
};
use crate::sim::Tick;

/// The whole units of energy that organic matter loses in this tick. Fractions add up over ticks.
pub fn decay(params: &Params, tick: Tick) -> i32 {
    let total_by = |tick: Tick| (tick as f64 * f64::from(params.organic_decay)).floor();
    (total_by(tick) - total_by(tick - 1)).min(params.organic_decay.ceil().into()) as i32
}

impl Pond<'_> {
    #[inline(always)]
    pub fn sink_and_decay(&mut self, slot: Slot, decay: i32) {
        if decay > 0 {
            if self.body(slot).energy <= decay {
                return self.remove(slot);
            }
            self.body(slot).energy -= decay;
            self.ledger.spent += i64::from(decay);
        }
        let (pinning, body) = (self.params.pinning, &mut self.bodies[slot.index()]);
        if pinning && body.phase == Phase::Pinned {
            return;
        }
        body.phase = Phase::Sinking;
        let below = self.grid.beside(body.site, Direction::DOWN);
        match self.grid.at(below) {
            Occupant::Nothing => self.relocate(slot, below),
            _ if pinning => body.phase = Phase::Pinned,
            _ => {}
        }
    }
}
