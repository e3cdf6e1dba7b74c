//! Commands that branch: touching a neighbour, and comparing a value with a gene.

use super::{
    cell::{Phase, Slot},
    execution::Next,
    grid::Occupant,
    minerals,
    pond::Pond,
};

/// The arguments of a touch that say how far to jump for each thing felt.
const IF_EMPTY: u8 = 2;
const IF_ORGANIC: u8 = 3;
const IF_KIN: u8 = 4;
const IF_STRANGER: u8 = 5;

/// The arguments of a comparison that say how far to jump.
const IF_BELOW: u8 = 2;
const IF_NOT_BELOW: u8 = 3;

impl Pond<'_> {
    #[inline(always)]
    pub fn touch(&mut self, slot: Slot) -> Next {
        match self.target(slot).1 {
            Occupant::Nothing => Next::Continue(self.argument(slot, IF_EMPTY)),
            Occupant::Thing(other) => Next::Continue(self.branch_on(slot, other)),
            // The counter stays, so the rest of the turn would only touch the wall again.
            Occupant::Wall => Next::EndTurn(0),
        }
    }

    /// How far a cell jumps on feeling `other`.
    #[inline]
    pub fn branch_on(&self, slot: Slot, other: Slot) -> u8 {
        let (own, other) = (&self.bodies[slot.index()], &self.bodies[other.index()]);
        let branch = match other.phase {
            Phase::Living if self.genes.distance(own.genome, other.genome) <= self.params.kin_distance => IF_KIN,
            Phase::Living => IF_STRANGER,
            _ => IF_ORGANIC,
        };
        self.argument(slot, branch)
    }

    #[inline(always)]
    pub fn compare_energy(&self, slot: Slot) -> Next {
        self.compare(slot, self.bodies[slot.index()].energy, self.params.max_energy as f32)
    }

    #[inline(always)]
    pub fn compare_depth(&self, slot: Slot) -> Next {
        self.compare(slot, self.bodies[slot.index()].site.1.into(), self.params.rows.into())
    }

    #[inline(always)]
    pub fn compare_light(&self, slot: Slot) -> Next {
        self.compare(slot, self.light_on(slot), self.params.surface_light as f32)
    }

    #[inline(always)]
    pub fn compare_minerals(&self, slot: Slot) -> Next {
        let here = self.springs.at(self.bodies[slot.index()].site);
        self.compare(slot, here.into(), self.params.floor_minerals.into())
    }

    #[inline(always)]
    pub fn compare_store(&self, slot: Slot) -> Next {
        let stored = minerals::worth(self.params, self.bodies[slot.index()].minerals);
        self.compare(slot, stored as i32, minerals::worth(self.params, self.params.max_minerals))
    }

    #[inline(always)]
    fn compare(&self, slot: Slot, value: i32, full: f32) -> Next {
        let threshold = self.fraction(full, self.argument(slot, 1));
        Next::Continue(self.argument(slot, if value < threshold { IF_BELOW } else { IF_NOT_BELOW }))
    }

    /// The part of `whole` that a gene stands for: from none of it to nearly all.
    #[inline(always)]
    pub fn fraction(&self, whole: f32, gene: u8) -> i32 {
        (whole * f32::from(gene) / f32::from(self.params.genome_length)) as i32
    }
}
