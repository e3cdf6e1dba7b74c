//! The turn of organic matter: it decays, and sinks.

use super::{movement::relocate, *};

/// The whole units of energy that organic matter loses in this tick. Fractions add up over ticks.
pub fn decay(params: &Params, tick: Tick) -> i32 {
    let total_by = |tick: Tick| (tick as f64 * f64::from(params.organic_decay)).floor();
    (total_by(tick) - total_by(tick - 1)).min(params.organic_decay.ceil().into()) as i32
}

#[inline]
pub fn sink_and_decay(population: &mut Population, row: Row<Piece>, decay: i32, params: &Params, totals: &mut Totals) {
    let Population { things, grid, .. } = population;
    let body = &mut things.bodies[row];
    if decay > 0 {
        if body.energy <= decay {
            return population.remove(row, totals);
        }
        body.energy -= decay;
        totals.spent += i64::from(decay);
    }
    if params.pinning && body.phase == Phase::Pinned {
        return;
    }
    body.phase = Phase::Sinking;
    let below = grid.beside(body.site, Direction::DOWN);
    if grid.entry(below).is_free() {
        relocate(things, row, below, grid);
    } else if params.pinning {
        body.phase = Phase::Pinned;
    }
}
