//! Running totals, and the figures made from them.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    animal::{Role, Source},
    breeding::Egg,
    carrion::Carrion,
    energy::Energy,
    genes::Gene,
    genome::Genome,
    herd::{Roll, Table},
    params::Params,
    pheromones::Mark,
    plants::{Clusters, Plant},
    things::{Register, Thing},
    views,
};
use crate::sim::{Clock, Curve, Fact, Ids, Metric, Taxonomy, grouped};

pub const CURVES: &[Curve] =
    &[Curve { metric: "prey", colour: views::PREY }, Curve { metric: "predators", colour: views::PREDATOR }];

/// The genes whose means are metrics.
const WATCHED: [(&str, Role, Gene); 9] = [
    ("prey_speed", Role::Prey, Gene::Speed),
    ("prey_size", Role::Prey, Gene::Size),
    ("prey_food_vision", Role::Prey, Gene::FoodVision),
    ("prey_predator_vision", Role::Prey, Gene::PredatorVision),
    ("prey_to_food", Role::Prey, Gene::ToFood),
    ("prey_to_predators", Role::Prey, Gene::ToPredators),
    ("prey_trail_laying", Role::Prey, Gene::Marking),
    ("predator_speed", Role::Predator, Gene::Speed),
    ("predator_size", Role::Predator, Gene::Size),
];

/// Totals since tick 0. Those of energy are in thousandths.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    pub births: u64,
    pub matings: u64,
    pub immigrants: u64,
    pub deaths_starved: u64,
    pub deaths_old: u64,
    pub deaths_eaten: u64,
    pub from_light: u64,
    /// Energy that came with the start, with immigrants and with clicks.
    pub introduced: u64,
    /// Energy that has left the world.
    pub spent: u64,
    /// Energy that animals have had from each [`Source`].
    pub eaten: [u64; 4],
}

impl Ledger {
    pub fn largest(&self) -> u64 {
        let Self {
            births,
            matings,
            immigrants,
            deaths_starved,
            deaths_old,
            deaths_eaten,
            from_light,
            introduced,
            spent,
            eaten,
        } = *self;
        let totals =
            [births, matings, immigrants, deaths_starved, deaths_old, deaths_eaten, from_light, introduced, spent];
        totals.into_iter().chain(eaten).fold(0, u64::max)
    }
}

/// What a rule needs in order to make, end or account for anything.
#[derive(SystemParam)]
pub struct Books<'w> {
    pub params: Res<'w, Params>,
    pub clock: Res<'w, Clock>,
    pub ids: ResMut<'w, Ids>,
    pub ledger: ResMut<'w, Ledger>,
    pub taxonomy: ResMut<'w, Taxonomy<Genome>>,
}

fn count<T: Thing>(world: &World) -> usize {
    world.resource::<Register<T>>().index.count()
}

pub fn metrics(world: &World) -> Vec<Metric> {
    let (ledger, taxonomy) = (world.resource::<Ledger>(), world.resource::<Taxonomy<Genome>>());
    let counts = world.resource::<Roll>().counts;
    let energy = |name, total: u64| Metric::count(name, total / u64::from(Energy::PARTS));
    let mut metrics = vec![
        Metric::count("plants", count::<Plant>(world)),
        Metric::count("prey", counts[Role::Prey as usize]),
        Metric::count("predators", counts[Role::Predator as usize]),
        Metric::count("eggs", count::<Egg>(world)),
        Metric::count("carrion", count::<Carrion>(world)),
        Metric::count("pheromones", count::<Mark>(world)),
        Metric::count("species", taxonomy.count()),
        Metric::real("diversity", taxonomy.diversity()),
        Metric::count("immigrants", ledger.immigrants),
        Metric::count("births", ledger.births),
        Metric::count("matings", ledger.matings),
        Metric::count("deaths_starved", ledger.deaths_starved),
        Metric::count("deaths_old", ledger.deaths_old),
        Metric::count("deaths_eaten", ledger.deaths_eaten),
        energy("from_light", ledger.from_light),
        energy("from_plants", ledger.eaten[Source::Plants as usize]),
        energy("from_prey", ledger.eaten[Source::Prey as usize]),
        energy("from_eggs", ledger.eaten[Source::Eggs as usize]),
        energy("from_carrion", ledger.eaten[Source::Carrion as usize]),
    ];
    // Whole steps, so that the order of the rows cannot change a sum.
    let (table, mut sums) = (Table::of(world), [0i64; WATCHED.len()]);
    for genome in table.rows().map(|row| &table.genomes[row]) {
        for (sum, (_, role, gene)) in sums.iter_mut().zip(WATCHED) {
            *sum += i64::from(genome.steps(gene)) * i64::from(genome.role == role);
        }
    }
    metrics.extend(WATCHED.into_iter().zip(sums).map(|((name, role, gene), sum)| {
        Metric::real(name, sum as f64 / f64::from(gene.spec().steps()) / counts[role as usize].max(1) as f64)
    }));
    metrics
}

pub fn figures(world: &World) -> Vec<Fact> {
    let (ledger, [prey, predators]) = (world.resource::<Ledger>(), world.resource::<Roll>().counts);
    let clusters = world.resource::<Clusters>().0.len();
    let mut figures = vec![
        Fact::new("Prey", grouped(prey)),
        Fact::new("Predators", grouped(predators)),
        Fact::new("Plants", format!("{} in {} clusters", grouped(count::<Plant>(world)), grouped(clusters))),
        Fact::new("Eggs", grouped(count::<Egg>(world))),
        Fact::new("Species", grouped(world.resource::<Taxonomy<Genome>>().count())),
        Fact::new("Births", grouped(ledger.births)),
        Fact::new("Kills", grouped(ledger.deaths_eaten)),
    ];
    figures.extend((ledger.immigrants > 0).then(|| Fact::new("Immigrants", grouped(ledger.immigrants))));
    figures
}
