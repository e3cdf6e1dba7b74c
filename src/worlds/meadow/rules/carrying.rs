//! Prey that pick a plant up, and sow it where they next bump into something.

use super::sprouting::root;
use crate::{prelude::*, worlds::meadow::state::*};

/// Whether it carries this plant off instead of eating it. It can carry only one.
pub fn picks_up(
    all: &mut AnimalColumnsMut,
    row: Row<Animal>,
    plant: Energy,
    params: &Params,
    ledger: &mut Ledger,
    rng: &mut Random,
) -> bool {
    let vitals = &mut all.vitals[row];
    let carries = vitals.load == Energy::NONE && rng.happens(Chance::of(all.genomes[row].get(Gene::Carrying)));
    if carries {
        vitals.load = plant;
        ledger.spent += vitals.energy.take(Energy::of(params.carrying_cost));
    }
    carries
}

pub fn drop_plants(
    mut animals: Pool<Animal>,
    mut plants: Things<Plant>,
    mut clusters: ResMut<Clusters>,
    index: Res<AnimalIndex>,
    mut ids: ResMut<Ids>,
    mut ledger: ResMut<Ledger>,
    params: Res<Params>,
) {
    let (all, inside) = (animals.write(), params.bounds());
    let collides = |row: Row<Animal>| {
        all.percepts[row].touching.is_some()
            || !inside.inflate(-all.phenotypes[row].reach()).contains(all.positions[row].at)
    };
    let drops = |row: Row<Animal>| (all.vitals[row].load > Energy::NONE && collides(row)).then_some(row);
    for row in all.oldest_first(index.awake.gather(drops)) {
        let (at, load) = (all.positions[row].at, std::mem::take(&mut all.vitals[row].load));
        clusters.0.push(Cluster::new(at, params.dropped_cluster_life));
        if root(&mut plants, at, load, &params, &mut ids) == Energy::NONE {
            ledger.spent += load;
        }
    }
}
