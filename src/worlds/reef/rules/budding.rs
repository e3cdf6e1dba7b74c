//! The young grow, and adults bud.

use super::{mutation::mutated, *};

const BUDDING: Purpose = Purpose::named("budding");

pub fn grow_or_bud(mut animals: Animals, params: Res<Params>, clock: Res<Clock>) {
    let (params, stream) = (&*params, clock.stream(BUDDING));
    let shares = animals.map_shares(|mut all| {
        let mut buds = Vec::new();
        for row in all.rows() {
            if all.vitals[row].trunk < all.genomes[row].size {
                grow(&mut all, row, params);
            } else if all.vitals[row].fullness(params) >= 1.0 {
                let parent = all.ids[row];
                buds.push((parent, all.in_pool(row), Box::new(bud(&mut all, row, params, &mut stream.rng(parent)))));
            }
        }
        buds
    });
    let mut buds = Vec::from_iter(shares.into_iter().flatten());
    buds.sort_unstable_by_key(|&(parent, ..)| parent);
    for (_, parent, mut bud) in buds {
        bud.biography.line = animals.hand_on_line(parent, clock.tick);
        bud.id = animals.ids.issue();
        animals.taxonomy.join(bud.biography.species);
        animals.ledger.births += 1;
        animals.add(*bud);
    }
}

/// Turns all energy above half a store into trunk.
#[inline(always)]
fn grow(all: &mut AnimalColumnsMut, row: Row<Animal>, params: &Params) {
    let (vitals, body) = (&mut all.vitals[row], &all.bodies[row]);
    let spare = (vitals.energy.amount() - 0.5 * params.store * vitals.trunk).max(0.0);
    let trunk = (vitals.trunk + spare * body.trunk_per_energy(params)).min(all.genomes[row].size);
    let built = body.tissue(trunk - vitals.trunk, params).min(vitals.tissue.short_of(Energy::MOST));
    vitals.tissue += vitals.energy.take(built);
    vitals.trunk = trunk;
}

/// A mutant behind its parent, as large as the gift can build. The parent pays all that it holds. It has no id yet.
fn bud(all: &mut AnimalColumnsMut, row: Row<Animal>, params: &Params, rng: &mut Random) -> Animal {
    let (parent, motion) = (&mut all.vitals[row], all.motions[row]);
    let (genome, gift) = (mutated(&all.genomes[row], params, rng), all.genomes[row].gift * parent.energy.amount());
    let body = Body::of(&genome, params);
    let trunk = (gift * body.trunk_per_energy(params)).min(genome.size);
    let mut vitals = Vitals::new(trunk, Diet(parent.diet.shares().map(|share| share * gift)), &body, params);
    (vitals.tissue, vitals.energy) = (parent.energy.take(vitals.tissue), parent.energy.take(vitals.energy));
    let at = all.positions[row].at - motion.heading * (parent.radius() + vitals.radius());
    let biography = all.biographies[row];
    Animal {
        id: default(),
        position: Position::still(at.clamp(Vec2::ZERO, params.field())),
        motion: Motion { heading: any_heading(rng), ..motion },
        vitals,
        mind: default(),
        biography: Biography { generation: biography.generation.saturating_add(1), ..biography },
        body,
        genome,
    }
}
