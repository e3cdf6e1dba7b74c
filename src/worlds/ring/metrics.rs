//! The metrics and figures that are made from the counts and totals, and the audit of those.

use super::{charts::CHARTS, *};

pub const CURVES: &[Curve] = &[
    Curve { metric: "plants", colour: views::PLANT },
    Curve { metric: "grazers", colour: views::GRAZER },
    Curve { metric: "meat_eaters", colour: views::HUNTER },
];

impl Census {
    fn native_share(&self) -> Metric {
        Metric::mean("native_share", self.natives as f64, self.animals)
            .described("share", "The living animals that have a parent.")
    }

    fn generations(&self) -> Metric {
        Metric::mean("generations", self.generations as f64, self.animals)
            .described("ancestors", "The mean number of ancestors of a living animal.")
    }
}

impl KinTally {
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

impl Measures for Ring {
    fn metrics(&self, world: &World) -> Vec<Metric> {
        let (census, ledger) = (world.resource::<Census>(), world.resource::<Ledger>());
        let taxonomy = world.resource::<Taxonomy<Genome>>();
        let [[grazed, scavenged], [browsed, devoured]] = ledger.eaten.map(|meals| meals.map(|energy| energy / UNIT));
        let animals = |name, count: i64, help| Metric::count(name, count).described("animals", help);
        let energy = |name, total: Energy, help| Metric::count(name, total).described("energy", help);
        let mut metrics = vec![
            animals("animals", census.animals as i64, "The living animals."),
            Metric::count("plants", census.plants).described("plants", "The plants on the ring."),
            Metric::count("corpses", world.resource::<Dense<FoodItem>>().taken - census.plants)
                .described("corpses", "The corpses on the ring."),
            animals(
                "immigrants",
                ledger.immigrants,
                "Random animals that have come since tick 0. They are among `arrivals`.",
            ),
            census.native_share(),
            census.generations(),
            animals(
                "grazers",
                census.of_types(Appearance::GRAZERS) as i64,
                "The living of the types that plants suit better.",
            ),
            animals(
                "meat_eaters",
                census.of_types(Appearance::MEAT_EATERS) as i64,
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

    fn charts(&self) -> ChartSpecs {
        CHARTS
    }

    fn figures(&self, world: &World) -> Vec<Fact> {
        let (census, ledger) = (world.resource::<Census>(), world.resource::<Ledger>());
        let mut figures = vec![
            Fact::new("Grazers", grouped(census.of_types(Appearance::GRAZERS))),
            Fact::new("Meat eaters", grouped(census.of_types(Appearance::MEAT_EATERS))),
            Fact::new("Plants", grouped(census.plants)),
            Fact::percent("Born to a parent", census.native_share().number()),
            Fact::measured("Generations", census.generations().number().map(|mean| grouped(mean as i64))),
            Fact::new("Immigrants", grouped(ledger.immigrants)),
        ];
        figures.extend(ledger.attacks.figure("Attacks on kin"));
        figures.extend(ledger.gifts.figure("Gifts to kin"));
        figures
    }

    fn population(&self, world: &World) -> usize {
        world.resource::<Census>().animals
    }

    fn stocks(&self, world: &World) -> Vec<Stock> {
        let count = world.resource::<Dense<FoodItem>>().taken;
        vec![Stock { name: "plants and corpses", count, limit: MAX_THINGS }]
    }

    fn audit(&self, world: &World) -> Result<(), Error> {
        let (things, places, ledger) = (Occupants::of(world), world.resource::<Places>(), world.resource::<Ledger>());
        let animals = || things.animals().map(|row| (&things.bodies[row], &things.records[row]));

        let mut census = Census { plants: things.foods.iter().filter(|food| food.is_plant()).count(), ..default() };
        animals().for_each(|(body, record)| census.count_animal(body, record, 1));
        ensure!(census == *world.resource::<Census>(), "the census is not {census:?}");

        let mut indexed = Vec::new();
        for position in 0..world.resource::<Params>().positions {
            for thing in places.at(position).map(|sight| sight.thing()) {
                ensure!(things.position(thing) == position, "{thing:?} is indexed at {position}, where it is not");
                indexed.push(things.id(thing));
            }
        }
        indexed.sort_unstable();
        indexed.dedup();
        ensure!(indexed.len() == things.all().count(), "not every thing is indexed under an id of its own");

        let in_animals: Energy = animals().map(|(body, record)| body.energy + record.flesh).sum();
        let stored = in_animals + things.foods.iter().map(|food| food.energy).sum::<Energy>();
        let (gained, spent) = (ledger.introduced + ledger.grown, ledger.spent);
        ensure!(gained == stored + spent, "{gained} energy came in, but {stored} is stored and {spent} spent");
        Ok(())
    }
}
