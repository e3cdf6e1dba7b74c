//! Each animal sets its speed and its turn until the next beat.

use super::*;
use crate::spatial::resized;

const WOBBLING: Purpose = Purpose::named("wobbling");

pub fn steer(mut animals: Pool<Animal>, params: Res<Params>, clock: Res<Clock>) {
    let (wobbles, wobble) = (clock.stream(WOBBLING), params.wobble);
    animals.map_shares(|mut all| {
        for row in all.rows() {
            let AnimalColumnsMut { ids, motions, vitals, minds, bodies, .. } = &mut *all;
            let (motion, vitals, will, body) = (&mut motions[row], &vitals[row], &minds[row].will, &bodies[row]);
            let stature = stature_of(vitals.trunk);
            let wanted = stature * vitals.vigour() * (will.thrust * body.cruise + will.burst * body.dash);
            motion.speed = 0.5 * (motion.speed + wanted);
            motion.turn = will.turn * body.agility / stature + wobble * signed(&mut wobbles.rng(ids[row]));
            // Rounding would otherwise add up.
            motion.heading = resized(motion.heading, 1.0);
            // Halving a speed again and again would end among the numbers that processors are slow with.
            motion.speed *= f32::from(motion.speed.abs() > 1e-6);
            minds[row].ease_gait(vitals.vigour());
        }
    });
}
