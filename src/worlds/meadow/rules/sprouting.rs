//! Clusters scatter seeds, which sprout where there is room.

use super::*;
use crate::spatial::*;

const SPROUTING: Purpose = Purpose::named("sprouting");

/// What a system asks for in order to start clusters and [`root`] plants.
#[derive(SystemParam)]
pub struct Planting<'w, 's> {
    pub plants: Things<'w, 's, Plant>,
    pub clusters: ResMut<'w, Clusters>,
    pub ids: ResMut<'w, Ids>,
    pub ledger: ResMut<'w, Ledger>,
    pub params: Res<'w, Params>,
}

/// New clusters appear, all scatter seeds, and old ones run out.
pub fn sprout(planting: Planting, clock: Res<Clock>) {
    let Planting { mut plants, mut clusters, mut ids, mut ledger, params } = planting;
    let mut rng = clock.stream(SPROUTING).numbered(0);
    let expected = params.cluster_chance * params.width * params.height / 1e6;
    for _ in 0..(expected + rng.random::<f32>()) as u32 {
        clusters.0.push(Cluster::new(in_unit_square(&mut rng) * params.field(), params.cluster_life));
    }
    let (chance, mut seeds) = (Chance::of(params.sprout_chance), Vec::new());
    clusters.0.retain_mut(|cluster| {
        cluster.age += 1;
        let sprouts = match params.growth {
            Growth::Chance => rng.happens(chance),
            Growth::Timed => cluster.age.is_multiple_of(params.sprout_interval),
        };
        if sprouts {
            seeds.extend((0..params.seeds).map(|_| scatter(cluster, &params, &mut rng)));
        }
        cluster.age < cluster.life
    });
    // Most fall on taken ground.
    let seeds =
        plants.clear_places(&seeds, params.plant_gap).into_iter().map(|at| (at, Energy::of(params.sprout_energy)));
    plants.sow(seeds, params.plant_gap, usize::MAX, |plants, at, energy| {
        ledger.from_light += root(plants, at, energy, &params, &mut ids);
    });
}

/// Adds a plant, if the place is in the field and no other plant is too near. It gives the energy that has taken root.
pub fn root(plants: &mut Things<Plant>, at: Vec2, energy: Energy, params: &Params, ids: &mut Ids) -> Energy {
    let index = plants.index();
    // The run stops after a tick that passes the limit, and one tick can sow several times as many.
    if index.count() > MAX_THINGS || !params.bounds().contains(at) || !index.is_clear(at, params.plant_gap) {
        return Energy::NONE;
    }
    plants.add(at, Plant(energy), ids);
    energy
}

fn scatter(cluster: &Cluster, params: &Params, rng: &mut Random) -> Vec2 {
    Vec2::from(cluster.at) + in_disc(rng) * params.cluster_radius
}

/// Makes the clusters of tick 0, of all ages, and fills them with plants.
pub fn sow_field(planting: Planting, clock: Res<Clock>) {
    let Planting { mut plants, mut clusters, mut ids, mut ledger, params } = planting;
    const TRIES_FOR_A_PLANT: usize = 4;
    let mut rng = clock.stream(SPROUTING).numbered(0);
    let columns = (params.clusters as f32 * params.width / params.height).sqrt().round().max(1.0) as u32;
    let lattice = UVec2::new(columns, params.clusters.div_ceil(columns)).min(UVec2::splat(params.clusters));
    clusters.0.extend((0..params.clusters).map(|number| {
        let place = match params.cluster_layout {
            Layout::Random => in_unit_square(&mut rng),
            Layout::Even => {
                let corner = UVec2::new(number % columns, number / columns).as_vec2();
                (corner + 0.4 + 0.2 * in_unit_square(&mut rng)) / lattice.as_vec2()
            }
        };
        let age = rng.random_range(0..params.cluster_life);
        Cluster { age, ..Cluster::new(place * params.field(), params.cluster_life) }
    }));
    let wanted = params.plants as usize;
    let seeds = clusters.0.iter().cycle().take(wanted * TRIES_FOR_A_PLANT).map(|cluster| {
        let energy = params.sprout_energy.lerp(params.plant_energy, (3.0 * rng.random::<f32>()).min(1.0));
        (scatter(cluster, &params, &mut rng), Energy::of(energy))
    });
    plants.sow(seeds, params.plant_gap, wanted, |plants, at, energy| {
        ledger.introduced += root(plants, at, energy, &params, &mut ids);
    });
}
