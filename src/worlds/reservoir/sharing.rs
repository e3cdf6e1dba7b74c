//! Giving energy to a living neighbour.

use super::{
    cell::{Phase, Slot, Transfer},
    grid::Occupant,
    pond::Pond,
};

impl Pond<'_> {
    #[inline(always)]
    pub fn share(&mut self, slot: Slot) {
        let (_, Occupant::Thing(other)) = self.target(slot) else { return };
        if self.body(other).phase == Phase::Living {
            let gift = self.fraction(self.bodies[slot.index()].energy as f32, self.argument(slot, 2));
            self.transfer(slot, gift, Transfer::Gave);
            self.transfer(other, -gift, Transfer::Took);
        }
    }

    #[inline]
    fn transfer(&mut self, slot: Slot, given: i32, part: Transfer) {
        self.body(slot).energy -= given;
        let record = &mut self.records[slot.index()];
        record.balance = record.balance.saturating_add(given);
        (record.last_transfer, record.transferred_at) = (part, self.clock.tick);
    }
}
