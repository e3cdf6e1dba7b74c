//! Minerals rise from the floor; cells store them, and turn them into energy.

use super::*;

#[inline]
pub fn absorb_minerals(body: &mut Body, environment: &Environment, params: &Params) {
    body.minerals = body.minerals.saturating_add(environment.minerals_at(body.site)).min(params.max_minerals);
}

#[inline]
pub fn use_minerals(things: &mut PiecesMut, cell: Row<Piece>, params: &Params, totals: &mut Totals) {
    let body = &mut things.bodies[cell];
    let gain = params.energy_in(body.minerals) as i32;
    if gain > 0 {
        (body.energy, body.minerals) = (body.energy + gain, 0);
        things.diets[cell].minerals = things.diets[cell].minerals.saturating_add(1);
        totals.from_minerals += i64::from(gain);
    }
}
