//! Swimming.

use super::{
    cell::Slot,
    execution::{Deed, Head},
    grid::{Occupant, Site},
    pond::Pond,
};

impl Head<'_> {
    /// How far the counter moves, and the step if there is room. A blocked cell branches as on a touch.
    #[inline(always)]
    pub fn swim(&self) -> (u8, Deed) {
        let tenant = self.target();
        match tenant.occupant() {
            Occupant::Nothing => (1, Deed::Move(self.pond.grid.beside(self.body.site, self.aim()))),
            Occupant::Thing(_) => (self.branch_on(tenant.genome()), Deed::Nothing),
            Occupant::Wall => (1, Deed::Nothing),
        }
    }
}

impl Pond<'_> {
    #[inline(always)]
    pub fn relocate(&mut self, slot: Slot, to: Site) {
        let from = std::mem::replace(&mut self.body(slot).site, to);
        self.grid.clear(from);
        self.grid.put(to, slot, self.bodies[slot.index()].genome);
    }
}
