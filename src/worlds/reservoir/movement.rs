//! Turning and swimming.

use super::{
    cell::Slot,
    execution::Next,
    grid::{Occupant, Site},
    pond::Pond,
};

impl Pond<'_> {
    #[inline(always)]
    pub fn turn(&mut self, slot: Slot) -> Next {
        self.body(slot).facing = self.aim(slot);
        Next::Continue(1)
    }

    /// Steps to the aimed site or, if that is taken, branches as a touch would.
    #[inline(always)]
    pub fn swim(&mut self, slot: Slot) -> Next {
        match self.target(slot) {
            (site, Occupant::Nothing) => self.relocate(slot, site),
            (_, Occupant::Thing(other)) => return Next::EndTurn(self.branch_on(slot, other)),
            (_, Occupant::Wall) => {}
        }
        Next::EndTurn(1)
    }

    #[inline(always)]
    pub fn relocate(&mut self, slot: Slot, to: Site) {
        let from = std::mem::replace(&mut self.body(slot).site, to);
        self.grid.clear(from);
        self.grid.put(to, slot);
    }
}
