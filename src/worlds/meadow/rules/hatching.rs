//! Eggs hatch, or become carrion if they are too poor for a body.

use super::{arrivals::*, rotting::leave_remains, *};

pub fn hatch(newcomers: Newcomers, mut eggs: Things<Egg>, mut carrion: Things<Carrion>) {
    let Newcomers { mut animals, mut ledger, mut ids, params, clock } = newcomers;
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
