//! The cost of living, and starvation.

use super::{cell::Slot, pond::Pond};

/// Energy that a cell spends on each turn.
const UPKEEP: i32 = 1;

/// Energy that a cell cannot keep past its upkeep. Sixteen gifts of this size still fit an `i32`.
pub const ENERGY_CEILING: i32 = 100_000_000;

/// How a cell is doing after its upkeep.
pub enum Vigour {
    Starved,
    Active,
    Full,
}

impl Pond<'_> {
    #[inline(always)]
    pub fn pay_upkeep(&mut self, slot: Slot) -> Vigour {
        let energy = &mut self.bodies[slot.index()].energy;
        *energy -= UPKEEP;
        if *energy <= 0 {
            Vigour::Starved
        } else if *energy < self.params.max_energy - 1 {
            Vigour::Active
        } else {
            let excess = (*energy - ENERGY_CEILING).max(0);
            *energy -= excess;
            self.ledger.spent += i64::from(excess);
            Vigour::Full
        }
    }

    pub fn account_for_upkeep(&mut self, turns: u64) {
        self.ledger.spent += turns as i64 * i64::from(UPKEEP);
    }

    #[inline(never)]
    pub fn starve(&mut self, slot: Slot) {
        self.ledger.deaths_starved += 1;
        if self.params.starved_leave_organic { self.kill(slot) } else { self.remove(slot) }
    }
}
