//! Eggs hatch, or become carrion if they are too poor for a body.

use super::{arrivals::Arrival, rotting::leave_remains};
use crate::{prelude::*, worlds::meadow::state::*};

pub fn hatch(
    mut animals: Animals,
    mut eggs: Things<Egg>,
    mut carrion: Things<Carrion>,
    mut ids: ResMut<Ids>,
    mut ledger: ResMut<Ledger>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    let due = eggs.age(|egg| count_down(&mut egg.hatches_in));
    for (at, Egg { species: parents, mut energy, genome, .. }) in due {
        let body = body_energy(&genome, &params);
        if energy > body {
            energy.take(body);
            ledger.births += 1;
            let apart = |reference: &Genome| genome.is_apart_from(reference, &params).then_some(genome);
            let species = animals.taxonomy.classify(parents, &clock, apart);
            animals.add(Arrival { genome, species, at, energy, age: 0 }.embodied(&params, &clock, &mut ids));
        } else {
            leave_remains(&mut carrion, at, energy, &mut ids);
        }
        animals.taxonomy.leave_unborn(parents);
    }
}
