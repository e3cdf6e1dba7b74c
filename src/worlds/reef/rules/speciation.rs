//! A bud is of its parent's species. Now and then, members whose bodies have become something else split off together.
//!
//! So a lone mutant founds nothing, and the tree shows only the branchings that took hold.

use std::collections::BTreeMap;

use super::*;

/// The ticks between two looks at the species.
const INTERVAL: Tick = 200;
/// The fewest that found a species, however few animals there are.
const FEWEST: usize = 8;

/// What tells species apart: the way of life that a body suits, and its parts.
#[derive(Clone, Copy)]
struct Build(WayOfLife, BodyPlan);

impl Build {
    fn of(genome: &Genome) -> Self {
        Self(genome.built_for(), BodyPlan::of(genome))
    }

    fn is_like(self, other: Self, params: &Params) -> bool {
        self.0 == other.0 && self.1.distance(other.1) < params.species_gap
    }
}

pub fn split_species(
    mut animals: Pool<Animal>,
    mut taxonomy: ResMut<Taxonomy<Genome>>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    if clock.tick % INTERVAL != 1 {
        return;
    }
    let count = animals.seating.taken;
    let quorum = ((count as f32 * params.species_quorum) as usize).max(FEWEST);
    let AnimalColumnsMut { ids, genomes, biographies, .. } = animals.write();
    let known = taxonomy.oldest_first().into_iter().map(|it| (it.id, (it.parent, Build::of(&it.reference))));
    let known = BTreeMap::from_iter(known);

    let mut strays = BTreeMap::<_, Vec<_>>::new();
    for row in Row::<Animal>::first(count) {
        let (build, species) = (Build::of(&genomes[row]), biographies[row].species);
        if !build.is_like(known[&species].1, &params) {
            strays.entry((species, build.0)).or_default().push((row, build.1));
        }
    }
    for ((parent, way), strays) in strays.into_iter().filter(|(_, strays)| strays.len() >= quorum) {
        for (plan, _) in BodyPlan::among(strays.iter().map(|&(_, body)| body), quorum) {
            // Those that follow where others of their species have gone before join them.
            let is_daughter =
                |&(from, build): &(_, Build)| from == Some(parent) && build.is_like(Build(way, plan), &params);
            let mut species = known.iter().find(|(_, it)| is_daughter(it)).map(|(&id, _)| id);
            let mut members = Vec::from_iter(strays.iter().filter(|(_, body)| plan.holds(*body)));
            members.sort_unstable_by_key(|&&(row, body)| (plan.distance(body), ids[row]));
            for &(row, _) in members {
                biographies[row].species = match species {
                    Some(species) => taxonomy.join(species),
                    None => *species.insert(taxonomy.found(Some(parent), genomes[row].clone(), &clock)),
                };
                taxonomy.leave(parent);
            }
        }
    }
}
