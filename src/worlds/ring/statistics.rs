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
use crate::sim::{Curve, Fact, Metric, Pooling, Taxonomy, Turnover, grouped};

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

    fn native_share(&self) -> Metric {
        Metric::mean("native_share", self.natives as f64, self.animals)
            .described("share", "The living animals that have a parent.")
    }

    fn generations(&self) -> Metric {
        Metric::mean("generations", self.generations as f64, self.animals)
            .described("ancestors", "The mean number of ancestors of a living animal.")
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

    fn metrics(self, [all, kin, by_chance]: [&'static str; 3], unit: &'static str) -> [Metric; 3] {
        [
            Metric::count(all, self.all).described(unit, "All since tick 0."),
            Metric::count(kin, self.kin).described(unit, "Those whose target had the doer's inherited shape."),
            Metric::real(by_chance, self.by_chance as f64 / Self::PARTS as f64)
                .pooled(Pooling::Sum)
                .described(unit, "How many of them would be expected if the target were any animal that the doer saw."),
        ]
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
    let animals = |name, count: i64, help| Metric::count(name, count).described("animals", help);
    let energy = |name, total: Energy, help| Metric::count(name, total).described("energy", help);
    let mut metrics = vec![
        animals("animals", census.animals as i64, "The living animals."),
        Metric::count("plants", census.plants).described("plants", "The plants on the ring."),
        Metric::count("corpses", census.foods - census.plants).described("corpses", "The corpses on the ring."),
        animals(
            "immigrants",
            ledger.immigrants,
            "Random animals that have come since tick 0. They are among `arrivals`.",
        ),
        census.native_share(),
        census.generations(),
        animals("grazers", census.of_types(Look::GRAZERS) as i64, "The living of the types that plants suit better."),
        animals(
            "meat_eaters",
            census.of_types(Look::MEAT_EATERS) as i64,
            "The living of the types that meat suits better.",
        ),
        animals("births", ledger.births, "Those born since tick 0."),
        animals(
            "deaths_starved",
            ledger.deaths_starved,
            "Those who have run out of energy since tick 0, in a tick with no attack on them.",
        ),
        animals("deaths_killed", ledger.deaths_killed, "Those who have done so in a tick with one."),
        energy("from_plants", grazed + browsed, "What animals have had from plants since tick 0."),
        energy("from_meat", scavenged + devoured, "What they have had from meat."),
        energy("meat_eaters_from_plants", browsed, "The meat eaters' part of `from_plants`."),
        energy("meat_eaters_from_meat", devoured, "The meat eaters' part of `from_meat`."),
        taxonomy.richness(),
        taxonomy.diversity(),
        Metric::count("steps", ledger.steps).described("steps", "The steps taken since tick 0."),
        Metric::count("shows", ledger.shows)
            .described("shows", "The times since tick 0 that an animal has shown another shape."),
    ];
    metrics.extend(ledger.attacks.metrics(["attacks", "attacks_on_kin", "attacks_on_kin_by_chance"], "attacks"));
    metrics.extend(ledger.gifts.metrics(["gifts", "gifts_to_kin", "gifts_to_kin_by_chance"], "gifts"));
    let types = ["type_2", "type_3", "type_4", "type_5", "type_6", "type_7"].into_iter().zip(&census.by_type[2..]);
    metrics.extend(types.map(|(name, &count)| animals(name, count as i64, "The living of this type.")));
    metrics.extend(world.resource::<Turnover>().metrics("animals", ledger.immigrants as u64));
    metrics
}

pub fn figures(world: &World) -> Vec<Fact> {
    let (census, ledger) = (world.resource::<Census>(), world.resource::<Ledger>());
    let mut figures = vec![
        Fact::new("Grazers", grouped(census.of_types(Look::GRAZERS))),
        Fact::new("Meat eaters", grouped(census.of_types(Look::MEAT_EATERS))),
        Fact::new("Plants", grouped(census.plants)),
        Fact::percent("Born to a parent", census.native_share().number()),
        Fact::measured("Generations", census.generations().number().map(|mean| grouped(mean as i64))),
        Fact::new("Immigrants", grouped(ledger.immigrants)),
    ];
    figures.extend(ledger.attacks.figure("Attacks on kin"));
    figures.extend(ledger.gifts.figure("Gifts to kin"));
    figures
}
