//! The sun's course, and what a cell gains from its light.

use super::*;

pub fn move_sun(mut environment: ResMut<Environment>, params: Res<Params>, clock: Res<Clock>) {
    match Sunlight::new(&params, clock.tick) {
        sunlight if sunlight.strength == environment.sunlight.strength => environment.sunlight = sunlight,
        _ => *environment = Environment::new(&params, clock.tick),
    }
}

#[inline]
pub fn photosynthesise(
    things: &mut PiecesMut,
    cell: Row<Piece>,
    environment: &Environment,
    grid: &Grid,
    totals: &mut Totals,
) {
    let (body, diet) = (&mut things.bodies[cell], &mut things.diets[cell]);
    let gain = environment.light_on(body.site, grid);
    body.energy += gain;
    diet.light = diet.light.saturating_add((gain > 0).into());
    totals.from_light += i64::from(gain);
}
