//! Deciding: every animal senses the same unchanged world, and the strongest tract of each sense acts.

use super::{birth::Breeding, senses::SenseList, *};
use crate::storage::OpenPool;

const AIMING: Purpose = Purpose::named("aiming");

/// Lessons and conceptions change only the animal itself, so they follow at once.
pub fn decide(
    (mut animals, foods, places): (Pool<Animal>, Pool<FoodItem>, Res<Places>),
    (params, energies, senses, clock): (Res<Params>, Res<EnergyParams>, Res<SenseList>, Res<Clock>),
    breeding: Breeding,
    mut agendas: ResMut<Agendas>,
    mut turns: ResMut<Turns>,
) {
    let OpenPool { columns: AnimalColumnsMut { ids, bodies, minds, records }, seating, .. } = animals.open();
    let things =
        Occupants::new(AnimalColumns { ids, bodies, minds: &[], records }, seating, foods.read(), foods.seating.taken);
    let lots = clock.stream(AIMING);
    let around = &Surroundings { params: &params, energies: &energies, places: &places, things, lots };
    turns.0 += seating.spans().map(|span| span.len() as u64).sum::<u64>();
    seating.work_on(minds, &mut agendas, |mut minds, agenda| {
        agenda.clear();
        for mut minds in minds.blocks() {
            // Vision is last, so that a lesson is about the tract that acted before this tick.
            for (index, sense) in senses.iter().enumerate().rev() {
                (sense.react)(around, &mut minds, index, agenda);
            }
            for (mind, body) in minds.items.iter_mut().zip(&things.bodies[minds.first.index()..]) {
                mind.remembered = body.energy;
            }
        }
        if params.learning {
            agenda.lessons.iter().for_each(|&(row, tract, change)| learning::learn(minds.at(row), tract, change));
        }
        breeding.conceive(&things, &mut minds, agenda);
    });
}
