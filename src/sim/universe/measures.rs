//! The metrics and figures of a universe.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Islands, atlas::Atlas, islands};
use crate::sim::{Fact, Metric, Model, Number, Simulation, Taxonomy, grouped};

/// The most islands whose populations the sidebar lists.
const MOST_LISTED: usize = 12;

/// The chance that two organisms are of different species, if they are drawn from one island, and if from any.
/// Each inhabited island counts the same.
fn diversities(world: &World) -> [f64; 2] {
    let (atlas, mut shares) = (world.resource::<Atlas>(), HashMap::new());
    let (mut inhabited, mut within) = (0.0, 0.0);
    for (number, island) in islands(world).iter().enumerate() {
        let members = || island.species().living().map(|species| (species.id, u64::from(species.members)));
        let (all, squares) =
            members().fold((0, 0), |(all, squares), (_, count)| (all + count, squares + count * count));
        if all > 0 {
            inhabited += 1.0;
            within += 1.0 - squares as f64 / (all * all) as f64;
            members().for_each(|(id, count)| {
                *shares.entry(atlas.outer(number, id)).or_insert(0.0) += count as f64 / all as f64
            });
        }
    }
    if inhabited == 0.0 {
        return [0.0; 2];
    }
    // Sorted, since a sum of fractions depends on their order.
    let mut squares: Vec<f64> = shares.into_values().map(|share| (share / inhabited) * (share / inhabited)).collect();
    squares.sort_unstable_by(f64::total_cmp);
    [within / inhabited, 1.0 - squares.iter().sum::<f64>()]
}

/// Nei's G_ST: 0 when all islands have the same mix of species, and 1 when each has one of its own.
fn differentiation([within, overall]: [f64; 2]) -> f64 {
    if overall > 0.0 { (1.0 - within / overall).max(0.0) } else { 0.0 }
}

/// The world's metrics, with counts summed and fractions averaged over the islands, and then the universe's own.
pub fn metrics<M: Model>(world: &World) -> Vec<Metric> {
    let each: Vec<_> = islands(world).iter().map(Simulation::metrics).collect();
    let combine = |(index, &Metric { name, value }): (usize, &Metric)| {
        let values = each.iter().map(|metrics| f64::from(metrics[index].value));
        match (name, value) {
            ("species", _) => Metric::count(name, world.resource::<Taxonomy<M::Genome>>().count()),
            ("generation", _) => Metric::count(name, values.fold(f64::MAX, f64::min) as i64),
            (_, Number::Count(_)) => Metric::count(name, values.sum::<f64>() as i64),
            (_, Number::Real(_)) => Metric::real(name, values.sum::<f64>() / each.len() as f64),
        }
    };
    let diversities @ [within, overall] = diversities(world);
    let own = [
        Metric::count("migrants", world.resource::<Islands>().migrants),
        Metric::real("diversity_within", within),
        Metric::real("diversity_overall", overall),
        Metric::real("differentiation", differentiation(diversities)),
    ];
    each[0].iter().enumerate().map(combine).chain(own).collect()
}

pub fn figures<M: Model>(world: &World) -> Vec<Fact> {
    let mut figures = vec![
        Fact::new("Islands differ by", format!("{:.0}%", 100.0 * differentiation(diversities(world)))),
        Fact::new("Jumps", grouped(world.resource::<Islands>().migrants)),
        Fact::new("Species", grouped(world.resource::<Taxonomy<M::Genome>>().count())),
    ];
    figures.extend(islands(world).iter().zip(1..).take(MOST_LISTED).map(|(island, number)| {
        let (alive, species) = (grouped(island.population()), grouped(island.species().living().count()));
        Fact::new(format!("Island {number}"), format!("{alive} alive, {species} species"))
    }));
    figures
}
