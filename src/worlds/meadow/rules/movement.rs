//! Moving animals, and their bodies after them.

use super::*;

pub fn advance(mut animals: Pool<Animal>, index: Res<AnimalIndex>, params: Res<Params>, clock: Res<Clock>) {
    let AnimalColumnsMut { positions, velocities, phenotypes, percepts, paths, .. } = animals.write();
    let (field, leaves_waypoints) = (params.field(), clock.tick.is_multiple_of(Path::INTERVAL));
    index.awake.update((positions, paths), |awake, (positions, paths)| {
        for position in &mut *positions {
            position.before = position.at;
        }
        for (place, row) in awake.rows() {
            let at = positions[place].at;
            // The waypoint is the old place, so that it is never ahead of a head drawn between two ticks.
            if leaves_waypoints {
                paths[place].extend(at, phenotypes[row].size);
            }
            positions[place].at = (at + velocities[row].0 + percepts[row].shove).clamp(Vec2::ZERO, field);
        }
    });
}
