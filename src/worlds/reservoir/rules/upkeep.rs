//! The cost of living, and starvation.

use super::*;

/// Energy that a cell spends on each turn. It is added to the totals for many turns at once.
pub const UPKEEP: i32 = 1;

/// How a cell is doing after its upkeep.
pub enum Vigour {
    Starved,
    Active,
    Full,
}

#[inline]
pub fn pay_upkeep(body: &mut Body, params: &Params, totals: &mut Totals) -> Vigour {
    body.energy -= UPKEEP;
    if body.energy <= 0 {
        Vigour::Starved
    } else if body.energy < params.max_energy - 1 {
        Vigour::Active
    } else {
        let excess = (body.energy - ENERGY_CEILING).max(0);
        body.energy -= excess;
        totals.spent += i64::from(excess);
        Vigour::Full
    }
}

#[inline(never)]
pub fn starve(population: &mut Population, cell: Row<Piece>, params: &Params, totals: &mut Totals) {
    totals.deaths_starved += 1;
    if params.starved_leave_organic { population.kill(cell) } else { population.remove(cell, totals) }
}
