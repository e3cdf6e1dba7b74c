//! Giving energy to a living neighbour.

use super::{
    cell::{Phase, Slot, Transfer},
    genome,
    pond::Pond,
};

impl Pond<'_> {
    #[inline(never)]
    pub fn share(&mut self, slot: Slot, other: Slot, gene: u8) {
        if self.body(other).phase == Phase::Living {
            let gift = genome::fraction(self.params, self.body(slot).energy as f32, gene);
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
