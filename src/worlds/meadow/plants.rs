//! Plants, through which all energy enters, and the clusters in which they sprout.

use bevy::prelude::*;
use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    energy::Energy,
    geometry::{in_disc, in_unit_square},
    params::{Growth, Layout, Params},
    statistics::Books,
    things::{Thing, Things},
};
use crate::sim::{Chance, Dice, Purpose, limits::MAX_THINGS};

const SPROUTING: Purpose = Purpose::named("sprouting");

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Plant(pub Energy);

impl Thing for Plant {
    const CELL: Vec2 = Vec2::new(32.0, 150.0);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cluster {
    pub at: [f32; 2],
    pub age: u32,
    /// The age at which it runs out.
    pub life: u32,
}

impl Cluster {
    pub fn new(at: Vec2, life: u32) -> Self {
        Self { at: at.into(), age: 0, life }
    }

    fn scatter(&self, params: &Params, dice: &mut Dice) -> Vec2 {
        Vec2::from(self.at) + in_disc(dice) * params.cluster_radius
    }
}

/// Oldest first.
#[derive(Resource, Default)]
pub struct Clusters(pub Vec<Cluster>);

impl Things<'_, '_, Plant> {
    /// Adds a plant, if the place is in the field and no other plant is too near.
    pub fn root(&mut self, at: Vec2, energy: Energy, books: &mut Books) -> bool {
        let (index, gap) = (self.index(), books.params.plant_gap);
        // The run stops after a tick that passes the limit, and one tick can sow several times as many.
        let free = index.count() <= MAX_THINGS
            && books.params.bounds().contains(at)
            && !dispatch!(Level::new(), simd => index.any_near(simd, at, gap));
        if free {
            self.add(at, Plant(energy), &mut books.ids);
        }
        free
    }

    /// Lets a seed fall, which sprouts if there is room.
    pub fn seed(&mut self, at: Vec2, books: &mut Books) {
        let energy = Energy::of(books.params.sprout_energy);
        if self.root(at, energy, books) {
            books.ledger.from_light += energy;
        }
    }
}

pub fn photosynthesise(mut plants: Things<Plant>, mut books: Books) {
    let (gain, full) = (Energy::of(books.params.photosynthesis).0, Energy::of(books.params.plant_energy).0);
    let plants = plants.columns().1;
    // In stretches whose gain fits 32 bits, so that the loop is vectorised at full width.
    for stretch in plants.chunks_mut(1 << 16) {
        books.ledger.from_light += dispatch!(Level::new(), _ => grow(stretch, gain, full));
    }
}

#[inline(always)]
fn grow(plants: &mut [Plant], gain: u32, full: u32) -> Energy {
    let mut total = 0;
    for Plant(Energy(energy)) in plants {
        let gained = if *energy == 0 { 0 } else { full.saturating_sub(*energy).min(gain) };
        *energy += gained;
        total += gained;
    }
    Energy(total)
}

/// New clusters appear, all scatter seeds, and old ones run out.
pub fn sprout(mut plants: Things<Plant>, mut clusters: ResMut<Clusters>, mut books: Books) {
    let mut dice = books.clock.dealer(SPROUTING).numbered(0);
    let params = &*books.params;
    let expected = params.cluster_chance * params.width * params.height / 1e6;
    for _ in 0..(expected + dice.random::<f32>()) as u32 {
        clusters.0.push(Cluster::new(in_unit_square(&mut dice) * params.field(), params.cluster_life));
    }
    let (chance, mut seeds) = (Chance::of(params.sprout_chance), Vec::new());
    clusters.0.retain_mut(|cluster| {
        cluster.age += 1;
        let sprouts = match params.growth {
            Growth::Chance => dice.happens(chance),
            Growth::Timed => cluster.age.is_multiple_of(params.sprout_interval),
        };
        if sprouts {
            seeds.extend((0..params.seeds).map(|_| cluster.scatter(params, &mut dice)));
        }
        cluster.age < cluster.life
    });
    // Most fall on taken ground. In a large field, finding that out waits on memory and is worth sharing.
    let (index, gap) = (plants.index(), params.plant_gap);
    let keep_free = |seeds: &[Vec2]| {
        let mut free = Vec::new();
        for (number, &at) in seeds.iter().enumerate() {
            index.prefetch_ahead(number, |later| seeds.get(later).copied(), gap);
            free.extend((!dispatch!(Level::new(), simd => index.any_near(simd, at, gap))).then_some(at));
        }
        free
    };
    let free: Vec<_> = seeds.par_chunks(256).flat_map_iter(keep_free).collect();
    for (number, &at) in free.iter().enumerate() {
        plants.index().prefetch_ahead(number, |later| free.get(later).copied(), gap);
        plants.seed(at, &mut books);
    }
}

/// Makes the clusters of tick 0, of all ages, and fills them with plants.
pub fn sow_field(_: In<()>, mut plants: Things<Plant>, mut clusters: ResMut<Clusters>, mut books: Books) {
    const TRIES_FOR_A_PLANT: usize = 4;
    let mut dice = books.clock.dealer(SPROUTING).numbered(0);
    let params = books.params.clone();
    let columns = (params.clusters as f32 * params.width / params.height).sqrt().round().max(1.0) as u32;
    let lattice = UVec2::new(columns, params.clusters.div_ceil(columns)).min(UVec2::splat(params.clusters));
    clusters.0.extend((0..params.clusters).map(|number| {
        let place = match params.cluster_layout {
            Layout::Random => in_unit_square(&mut dice),
            Layout::Even => {
                let corner = UVec2::new(number % columns, number / columns).as_vec2();
                (corner + 0.4 + 0.2 * in_unit_square(&mut dice)) / lattice.as_vec2()
            }
        };
        let age = dice.random_range(0..params.cluster_life);
        Cluster { age, ..Cluster::new(place * params.field(), params.cluster_life) }
    }));
    let wanted = params.plants as usize;
    let mut seeds = clusters.0.iter().cycle().take(wanted * TRIES_FOR_A_PLANT).map(|cluster| {
        let energy = params.sprout_energy.lerp(params.plant_energy, (3.0 * dice.random::<f32>()).min(1.0));
        (Energy::of(energy), cluster.scatter(&params, &mut dice))
    });
    while plants.index().count() < wanted
        && let handful @ [_, ..] = &seeds.by_ref().take(256).collect::<Vec<_>>()[..]
    {
        for (number, &(energy, at)) in handful.iter().enumerate() {
            plants.index().prefetch_ahead(number, |later| handful.get(later).map(|seed| seed.1), params.plant_gap);
            if plants.index().count() < wanted && plants.root(at, energy, &mut books) {
                books.ledger.introduced += energy;
            }
        }
    }
}
