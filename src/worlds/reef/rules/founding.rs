//! The start: patches of light, some algae, and grown animals at random places.

use super::*;
use crate::spatial::in_unit_square;

const FOUNDING: Purpose = Purpose::named("founding");

pub fn lay_plots(mut commands: Commands, mut ledger: ResMut<Ledger>, params: Res<Params>, clock: Res<Clock>) {
    let mut plots = Plots::new(&params, clock.seed);
    for (algae, light) in plots.algae.iter_mut().zip(&plots.light) {
        *algae = Energy::of(0.3 * params.full_algae * light);
        ledger.introduced += *algae;
    }
    commands.insert_resource(plots);
}

pub fn add_founders(mut animals: Animals, params: Res<Params>, clock: Res<Clock>) {
    let ancestor = [(1, Genome::ancestor())];
    let kinds = if params.founder_genomes.is_empty() { &ancestor[..] } else { &params.founder_genomes };
    let total: u64 = kinds.iter().map(|&(weight, _)| u64::from(weight)).sum();
    let (mut weight_so_far, mut added) = (0, 0);
    for (weight, genome) in kinds {
        weight_so_far += u64::from(*weight);
        let (first, mut species) = (added, None);
        added = u64::from(params.founders) * weight_so_far / total;
        for mut rng in (first..added).map(|number| clock.stream(FOUNDING).numbered(number)) {
            let species = match species {
                Some(species) => animals.taxonomy.join(species),
                None => *species.insert(animals.taxonomy.introduce(genome.clone(), &clock)),
            };
            let place = [in_unit_square(&mut rng) * params.field(), any_heading(&mut rng)];
            animals.admit(genome.clone(), species, place, |it| it.vitals.age = rng.random_range(0..params.life / 2));
        }
    }
}
