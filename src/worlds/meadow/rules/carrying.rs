//! Prey that pick a plant up, and sow it where they next bump into something.

use super::{
    sprouting::{Planting, root},
    *,
};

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

pub fn drop_plants(mut animals: Pool<Animal>, index: Res<AnimalIndex>, planting: Planting) {
    let Planting { mut plants, mut clusters, mut ids, mut ledger, params } = planting;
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
