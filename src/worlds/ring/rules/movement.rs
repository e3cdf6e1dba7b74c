//! Steps round the ring.

use super::*;

/// Gives what the step cost.
#[inline]
pub fn step(body: &mut Body, turn: bool, params: &Params, energies: &EnergyParams) -> Energy {
    let cost = energies.step * body.look.bulk();
    body.facing *= 1 - 2 * i8::from(turn);
    body.position = params.along(body.position, body.facing.into());
    body.stepping += body.facing;
    body.energy -= cost;
    cost
}
