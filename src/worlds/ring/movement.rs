//! Steps round the ring.

use super::{
    energy::{Energy, Tariff},
    params::Params,
    things::Body,
};

/// Gives what the step cost.
#[inline]
pub fn step(body: &mut Body, turn: bool, params: &Params, tariff: &Tariff) -> Energy {
    let cost = tariff.step * body.look.bulk();
    body.facing *= 1 - 2 * i8::from(turn);
    body.position = params.along(body.position, body.facing.into());
    body.stepping += body.facing;
    body.energy -= cost;
    cost
}
