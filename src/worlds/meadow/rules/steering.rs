//! Turning what an animal has noted into a force, and that into its velocity.

use super::{
    sensing::{GAZING, Pulls},
    *,
};
use crate::spatial::{self, TINY, in_square, limited, resized};

const WANDERING: Purpose = Purpose::named("wandering");
/// How near a wall has to be to push back.
const WALL_RANGE: f32 = 20.0;

pub fn sense_and_steer(
    mut animals: Pool<Animal>,
    (plants, eggs, carrion, marks): (Things<Plant>, Things<Egg>, Things<Carrion>, Things<Mark>),
    index: Res<AnimalIndex>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    let AnimalColumnsMut { ids, positions, velocities, vitals, phenotypes, minds, percepts, .. } = animals.write();
    let (params, gazing, wandering) = (&*params, clock.stream(GAZING), clock.stream(WANDERING));
    let (animals, plants, eggs, carrion, marks) =
        (index.layers(ids), plants.read(), eggs.read(), carrion.read(), marks.read());
    let (ids, positions, phenotypes) = (&*ids, &*positions, &*phenotypes);
    let around =
        Surroundings { params, gazing, animals, ids, positions, vitals, phenotypes, plants, eggs, carrion, marks };
    spatial::sense_and_steer(
        &around,
        &index,
        (minds, percepts, velocities),
        #[inline(always)]
        move |row, pulls, velocity| {
            steer(pulls, positions[row].at, velocity, &phenotypes[row], params, wandering.rng(ids[row]))
        },
    );
}

/// The new velocity of an animal at a place.
#[inline(always)]
fn steer(pulls: &Pulls, at: Vec2, velocity: Vec2, phenotype: &Phenotype, params: &Params, mut rng: Random) -> Vec2 {
    let (most, field) = (params.max_force, params.field());
    let wandering = resized(velocity, 0.5) + in_square(&mut rng) * 2.0 * phenotype.wander;
    let walls = ((WALL_RANGE - at).max(Vec2::ZERO) - (at + WALL_RANGE - field).max(Vec2::ZERO)) * 0.1;
    let force = attraction(pulls, velocity, phenotype.top_speed, most)
        + (wandering * f32::from(u8::from(pulls.idle)) + walls) * most;
    limited(velocity + force, phenotype.top_speed)
}

/// The sum, over the four things at once, of `limit(desired - velocity, max_force) * weight`.
#[inline(always)]
fn attraction(pulls: &Pulls, velocity: Vec2, top_speed: f32, max_force: f32) -> Vec2 {
    let length = |right: Vec4, down: Vec4| (right * right + down * down + TINY).map(f32::sqrt);
    let (right, down) = (Vec4::from(pulls.right), Vec4::from(pulls.down));
    let to_desired = top_speed / length(right, down);
    let (right, down) = (right * to_desired - velocity.x, down * to_desired - velocity.y);
    let scale = (max_force / length(right, down)).min(Vec4::ONE) * Vec4::from(pulls.weights);
    // By hand, since the order of a vector's own sum differs between processors.
    let sum = |parts: Vec4| (parts.x + parts.z) + (parts.y + parts.w);
    Vec2::new(sum(right * scale), sum(down * scale))
}
