//! The animals of tick 0.

use rand::{RngExt, seq::IndexedRandom};

use super::arrivals::{Arrival, Newcomers};
use crate::{
    prelude::*,
    spatial::{in_disc, in_unit_square},
    worlds::meadow::state::*,
};

const FOUNDING: Purpose = Purpose::named("founding");

/// Adds the founding species, with members of all ages. Prey start among the plants.
pub fn add_founders(mut newcomers: Newcomers, clusters: Res<Clusters>, params: Res<Params>, clock: Res<Clock>) {
    let mut rng = clock.stream(FOUNDING).numbered(0);
    for role in Role::BOTH {
        let (count, members) = params.founders(role);
        for _ in (0..count).filter(|_| members > 0) {
            let reference = params.founder_genome(role).spread(&params, &mut rng);
            let species = newcomers.animals.taxonomy.found(None, reference, &clock);
            for member in 0..members {
                if member > 0 {
                    newcomers.animals.taxonomy.join(species);
                }
                let genome =
                    (0..params.founder_mutations).fold(reference, |genome, _| genome.mutated(&params, &mut rng));
                let (at, age) = (birthplace(role, &clusters.0, &params, &mut rng), rng.random::<f32>());
                let age = (age * age * genome.get(Gene::Life)) as u32;
                newcomers.add(Arrival::fed(genome, species, at, age, rng.random()), &params, &clock);
            }
        }
    }
}

fn birthplace(role: Role, clusters: &[Cluster], params: &Params, rng: &mut Random) -> Vec2 {
    let spread = params.cluster_radius * if role == Role::Prey { 1.0 } else { 2.0 };
    let near_cluster = clusters.choose(rng).map(|cluster| Vec2::from(cluster.at) + in_disc(rng) * spread);
    near_cluster.filter(|&at| params.bounds().contains(at)).unwrap_or_else(|| in_unit_square(rng) * params.field())
}
