//! In every tick each animal turns, moves, and bounces off the walls. Bodies pass through each other.

use super::*;

pub fn swim(mut animals: Pool<Animal>, mut turns: ResMut<Turns>, params: Res<Params>) {
    let field = params.field();
    turns.0 += animals.seating.taken as u64;
    animals.map_shares(|mut all| {
        let AnimalColumnsMut { positions, motions, .. } = &mut *all;
        for (position, motion) in positions.iter_mut().zip(motions.iter_mut()) {
            motion.heading = rotation(motion.turn).rotate(motion.heading);
            *position = Position { at: position.at + motion.heading * motion.speed, before: position.at };
            if position.at.cmplt(Vec2::ZERO).any() | position.at.cmpgt(field).any() {
                bounce(&mut position.at, &mut motion.heading, field);
            }
        }
    });
}

/// A turn by very nearly this angle, if it is small, without a sine.
#[inline(always)]
fn rotation(angle: f32) -> Vec2 {
    let square = 0.25 * angle * angle;
    vec2(1.0 - square, angle) / (1.0 + square)
}

#[cold]
fn bounce(at: &mut Vec2, heading: &mut Vec2, field: Vec2) {
    let wall = at.clamp(Vec2::ZERO, field);
    *heading = Vec2::select(wall.cmpeq(*at), *heading, heading.copysign(wall - *at));
    *at = (2.0 * wall - *at).clamp(Vec2::ZERO, field);
}
