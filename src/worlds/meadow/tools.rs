//! What users click in.

use bevy::ecs::system::RunSystemOnce;
use rand::RngExt;

use super::{
    Meadow,
    look::views,
    rules::{arrivals::Newcomers, sprouting::root},
    state::*,
};
use crate::{prelude::*, spatial::in_disc};

const CLICKING: Purpose = Purpose::named("clicking");

pub const TOOLS: &[Tool] = &[
    Tool { name: "Prey", help: "Grazes, and flees. It takes after living prey.", colour: views::PREY, spacing: 40.0 },
    Tool {
        name: "Predator",
        help: "Hunts prey. It takes after a living predator.",
        colour: views::PREDATOR,
        spacing: 90.0,
    },
    Tool { name: "Plant", help: "Feeds prey, and seeds a cluster around it.", colour: views::PLANT, spacing: 24.0 },
];

fn drop_animal(
    In((role, at, mut rng)): In<(Role, Vec2, Random)>,
    mut newcomers: Newcomers,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    let all = newcomers.animals.read();
    let mut living: Vec<_> = all.rows().filter(|&row| all.vitals[row].role == Some(role)).collect();
    let parent = (!living.is_empty()).then(|| {
        let rank = rng.random_range(0..living.len());
        *living.select_nth_unstable_by_key(rank, |&row| all.ids[row]).1
    });
    newcomers.add_mutant(role, parent, at, &params, &clock, &mut rng);
}

/// Adds a grown plant here or on free ground nearby, and a cluster unless there is one about.
fn drop_plant(
    In((at, mut rng)): In<(Vec2, Random)>,
    mut plants: Things<Plant>,
    mut clusters: ResMut<Clusters>,
    mut ids: ResMut<Ids>,
    mut ledger: ResMut<Ledger>,
    params: Res<Params>,
) {
    const TRIES: u8 = 24;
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
            let dropped = match Role::BOTH.get(tool) {
                Some(&role) => world.run_system_once_with(drop_animal, (role, at, rng)),
                None => world.run_system_once_with(drop_plant, (at, rng)),
            };
            dropped.expect("the meadow's resources are never removed")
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
        let params = world.resource::<Params>().clone();
        with_access::<(Things<Plant>, Res<Clusters>, ResMut<Ids>, ResMut<Ledger>)>(
            world,
            |(mut plants, clusters, mut ids, mut ledger)| {
                let (energy, reach) = (Energy::of(params.plant_energy), 1.2 * params.cluster_radius);
                for cluster in clusters.0.iter().flat_map(|cluster| [cluster; SEEDS_FOR_A_CLUSTER]) {
                    let at = Vec2::from(cluster.at) + in_disc(rng) * reach;
                    ledger.introduced += root(&mut plants, at, energy, &params, &mut ids);
                }
            },
        );
    }
}
