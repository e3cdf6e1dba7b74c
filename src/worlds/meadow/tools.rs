//! What users click in.

use super::{arrivals::Newcomers, sprouting::*, views::*, *};
use crate::spatial::in_disc;

const CLICKING: Purpose = Purpose::named("clicking");

pub const TOOLS: &[Tool] = &[
    Tool { name: "Prey", help: "Grazes, and flees. It takes after living prey.", colour: PREY, spacing: 40.0 },
    Tool { name: "Predator", help: "Hunts prey. It takes after a living predator.", colour: PREDATOR, spacing: 90.0 },
    Tool { name: "Plant", help: "Feeds prey, and seeds a cluster around it.", colour: PLANT, spacing: 24.0 },
];

fn drop_animal(mut newcomers: Newcomers, role: Role, at: Vec2, mut rng: Random) {
    let all = newcomers.animals.read();
    let mut living: Vec<_> = all.rows().filter(|&row| all.vitals[row].role == Some(role)).collect();
    let parent = (!living.is_empty()).then(|| {
        let rank = rng.random_range(0..living.len());
        *living.select_nth_unstable_by_key(rank, |&row| all.ids[row]).1
    });
    newcomers.add_mutant(role, parent, at, &mut rng);
}

/// Adds a grown plant here or on free ground nearby, and a cluster unless there is one about.
fn drop_plant(planting: Planting, at: Vec2, mut rng: Random) {
    const TRIES: u8 = 24;
    let Planting { mut plants, mut clusters, mut ids, mut ledger, params } = planting;
    if clusters.0.iter().all(|cluster| at.distance(cluster.at.into()) > params.cluster_radius) {
        clusters.0.push(Cluster::new(at, params.cluster_life));
    }
    let places = (0..TRIES).map(|tried| at + in_disc(&mut rng) * params.plant_gap * f32::from(tried) / 6.0);
    let mut rooted = places.map(|place| root(&mut plants, place, Energy::of(params.plant_energy), &params, &mut ids));
    ledger.introduced += rooted.find(|&energy| energy > Energy::NONE).unwrap_or_default();
}

impl Tools for Meadow {
    fn use_tool(&self, world: &mut World, tool: usize, at: Vec2) {
        if world.resource::<Params>().bounds().contains(at) {
            // They differ from click to click, even within one tick.
            let rng = world.resource::<Clock>().stream(CLICKING).numbered(world.resource::<Ledger>().introduced);
            match Role::BOTH.get(tool) {
                Some(&role) => with_access::<Newcomers>(world, |newcomers| drop_animal(newcomers, role, at, rng)),
                None => with_access::<Planting>(world, |planting| drop_plant(planting, at, rng)),
            }
        }
    }

    fn weather(&self) -> Option<[&'static str; 2]> {
        Some(["Nine plants in ten wither.", "Every cluster fills with grown plants."])
    }

    fn drought(&self, world: &mut World, rng: &mut Random) {
        with_access::<(Things<Plant>, ResMut<Ledger>)>(world, |(mut plants, mut ledger)| {
            let mut rows: Vec<_> = plants.read().rows().collect();
            rows.sort_unstable_by_key(|&row| plants.read().spots[row].id);
            for row in rows.into_iter().filter(|_| rng.random_ratio(9, 10)) {
                ledger.spent += plants.remove(row).map_or(Energy::NONE, |(_, Plant(energy))| energy);
            }
        });
    }

    fn bloom(&self, world: &mut World, rng: &mut Random) {
        const SEEDS_FOR_A_CLUSTER: usize = 150;
        with_access::<Planting>(world, |Planting { mut plants, clusters, mut ids, mut ledger, params }| {
            let (energy, reach) = (Energy::of(params.plant_energy), 1.2 * params.cluster_radius);
            for cluster in clusters.0.iter().flat_map(|cluster| [cluster; SEEDS_FOR_A_CLUSTER]) {
                let at = Vec2::from(cluster.at) + in_disc(rng) * reach;
                ledger.introduced += root(&mut plants, at, energy, &params, &mut ids);
            }
        });
    }
}
