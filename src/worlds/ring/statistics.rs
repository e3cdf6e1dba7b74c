//! Counts and running totals, and the figures made from them.

use std::ops::{AddAssign, RangeInclusive};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    energy::{Energy, UNIT},
    genome::{Genome, Look},
    things::{Body, Record},
    views,
};
use crate::sim::{Curve, Fact, Metric, Taxonomy, grouped};

pub const CURVES: &[Curve] = &[
    Curve { metric: "plants", colour: views::PLANT },
    Curve { metric: "grazers", colour: views::GRAZER },
    Curve { metric: "meat_eaters", colour: views::HUNTER },
];

/// What is on the ring now.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    pub animals: usize,
    /// Plants and corpses.
    pub foods: usize,
    pub plants: usize,
    /// Animals that have a parent.
    natives: isize,
    by_type: [isize; 8],
    /// The sum of the animals' generations.
    generations: i64,
}

impl Census {
    /// Counts an animal in, with 1, or out, with -1.
    #[inline]
    pub fn count_animal(&mut self, body: &Body, record: &Record, change: isize) {
        self.animals = self.animals.wrapping_add_signed(change);
        self.natives += change * isize::from(record.generation > 0);
        self.by_type[usize::from(body.look.kind)] += change;
        self.generations += change as i64 * i64::from(record.generation);
    }

    fn of_types(&self, kinds: RangeInclusive<u8>) -> isize {
        kinds.map(|kind| self.by_type[usize::from(kind)]).sum()
    }

    fn per_animal(&self, total: f64) -> f64 {
        total / self.animals.max(1) as f64
    }
}

/// Deeds done to other animals, and how many of those had the doer's shape.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KinTally {
    all: i64,
    kin: i64,
    /// How many would have been kin by chance, in [`Self::PARTS`] of one.
    by_chance: i64,
}

impl KinTally {
    const PARTS: i64 = 1000;

    /// One deed, by an animal that saw `seen` others, of which `kin_seen` were kin.
    pub fn one(to_kin: bool, kin_seen: u32, seen: u32) -> Self {
        let by_chance = (kin_seen * Self::PARTS as u32 + seen / 2) / seen.max(1);
        Self { all: 1, kin: to_kin.into(), by_chance: by_chance.into() }
    }

    fn metrics(self, [all, kin, by_chance]: [&'static str; 3]) -> [Metric; 3] {
        let expected = self.by_chance / Self::PARTS;
        [Metric::count(all, self.all), Metric::count(kin, self.kin), Metric::count(by_chance, expected)]
    }

    fn figure(self, name: &str) -> Option<Fact> {
        let percent = |count: i64| 100.0 * count as f64 / self.all as f64;
        let (kin, by_chance) = (percent(self.kin), percent(self.by_chance) / Self::PARTS as f64);
        (self.all > 0).then(|| Fact::new(name, format!("{kin:.0}% (chance {by_chance:.0}%)")))
    }
}

impl AddAssign for KinTally {
    fn add_assign(&mut self, more: Self) {
        *self = Self { all: self.all + more.all, kin: self.kin + more.kin, by_chance: self.by_chance + more.by_chance };
    }
}

/// What grazers and meat eaters have each had from plants and from meat.
pub type Meals = [[Energy; 2]; 2];

/// Totals since tick 0.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    pub births: i64,
    pub immigrants: i64,
    pub deaths_starved: i64,
    /// Deaths in a tick in which the animal was attacked.
    pub deaths_killed: i64,
    pub attacks: KinTally,
    pub gifts: KinTally,
    pub shows: i64,
    pub steps: i64,
    pub eaten: Meals,
    /// Energy that came with animals from outside.
    pub introduced: Energy,
    /// Energy that came with plants.
    pub grown: Energy,
    /// Energy that went on upkeep, steps, wounds and decay.
    pub spent: Energy,
}

impl Ledger {
    pub fn totals(&self) -> impl Iterator<Item = i64> {
        let Self { births, immigrants, deaths_starved, deaths_killed, shows, steps, introduced, grown, spent, .. } =
            *self;
        let tallies = [self.attacks, self.gifts].map(|KinTally { all, kin, by_chance }| [all, kin, by_chance]);
        let plain = [births, immigrants, deaths_starved, deaths_killed, shows, steps, introduced, grown, spent];
        plain.into_iter().chain(tallies.into_iter().flatten()).chain(self.eaten.into_iter().flatten())
    }
}

pub fn metrics(world: &World) -> Vec<Metric> {
    let (census, ledger) = (world.resource::<Census>(), world.resource::<Ledger>());
    let taxonomy = world.resource::<Taxonomy<Genome>>();
    let [[grazed, scavenged], [browsed, devoured]] = ledger.eaten.map(|meals| meals.map(|energy| energy / UNIT));
    let mut metrics = vec![
        Metric::count("animals", census.animals),
        Metric::count("plants", census.plants),
        Metric::count("corpses", census.foods - census.plants),
        Metric::count("immigrants", ledger.immigrants),
        Metric::real("native_share", census.per_animal(census.natives as f64)),
        Metric::real("generations", census.per_animal(census.generations as f64)),
        Metric::count("grazers", census.of_types(Look::GRAZERS)),
        Metric::count("meat_eaters", census.of_types(Look::MEAT_EATERS)),
        Metric::count("births", ledger.births),
        Metric::count("deaths_starved", ledger.deaths_starved),
        Metric::count("deaths_killed", ledger.deaths_killed),
        Metric::count("from_plants", grazed + browsed),
        Metric::count("from_meat", scavenged + devoured),
        Metric::count("meat_eaters_from_plants", browsed),
        Metric::count("meat_eaters_from_meat", devoured),
        Metric::count("species", taxonomy.count()),
        Metric::real("diversity", taxonomy.diversity()),
        Metric::count("steps", ledger.steps),
        Metric::count("shows", ledger.shows),
    ];
    metrics.extend(ledger.attacks.metrics(["attacks", "attacks_on_kin", "attacks_on_kin_by_chance"]));
    metrics.extend(ledger.gifts.metrics(["gifts", "gifts_to_kin", "gifts_to_kin_by_chance"]));
    let types = ["type_2", "type_3", "type_4", "type_5", "type_6", "type_7"].into_iter().zip(&census.by_type[2..]);
    metrics.extend(types.map(|(name, &count)| Metric::count(name, count)));
    metrics
}

pub fn figures(world: &World) -> Vec<Fact> {
    let (census, ledger) = (world.resource::<Census>(), world.resource::<Ledger>());
    let mut figures = vec![
        Fact::new("Grazers", grouped(census.of_types(Look::GRAZERS))),
        Fact::new("Meat eaters", grouped(census.of_types(Look::MEAT_EATERS))),
        Fact::new("Plants", grouped(census.plants)),
        Fact::new("Born to a parent", format!("{:.0}%", 100.0 * census.per_animal(census.natives as f64))),
        Fact::new("Generations", grouped(census.per_animal(census.generations as f64) as i64)),
        Fact::new("Immigrants", grouped(ledger.immigrants)),
    ];
    figures.extend(ledger.attacks.figure("Attacks on kin"));
    figures.extend(ledger.gifts.figure("Gifts to kin"));
    figures
}
