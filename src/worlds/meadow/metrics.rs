//! What is measured. A metric is a line in [`metrics`], and one that counts events is also a field of [`Ledger`].

use super::{charts::CHARTS, *};

pub const CURVES: &[Curve] =
    &[Curve { metric: "prey", colour: views::PREY }, Curve { metric: "predators", colour: views::PREDATOR }];

/// Each cluster can scatter twenty seeds in a tick.
const MAX_CLUSTERS: usize = 4_000_000;

/// The genes whose means are metrics, each with its unit and its meaning.
const WATCHED: [(&str, Role, Gene, &str, &str); 9] = [
    ("prey_speed", Role::Prey, Gene::Speed, "units a tick", "The mean gene for top speed of living prey."),
    ("prey_size", Role::Prey, Gene::Size, "units", "Their mean size."),
    ("prey_food_vision", Role::Prey, Gene::FoodVision, "units", "How far they see food, on average."),
    ("prey_predator_vision", Role::Prey, Gene::PredatorVision, "units", "How far they see predators, on average."),
    ("prey_to_food", Role::Prey, Gene::ToFood, "weight", "Their mean pull toward food."),
    (
        "prey_to_predators",
        Role::Prey,
        Gene::ToPredators,
        "weight",
        "Their mean pull toward predators; below 0 they flee.",
    ),
    ("prey_trail_laying", Role::Prey, Gene::Marking, "chance", "Their mean chance of laying a trail after a meal."),
    ("predator_speed", Role::Predator, Gene::Speed, "units a tick", "The mean gene for top speed of living predators."),
    ("predator_size", Role::Predator, Gene::Size, "units", "Their mean size."),
];

fn count<T: Stationary>(world: &World) -> usize {
    world.resource::<FreeList<Thing<T>>>().taken()
}

impl Measures for Meadow {
    fn metrics(&self, world: &World) -> Vec<Metric> {
        let (ledger, taxonomy) = (world.resource::<Ledger>(), world.resource::<Taxonomy<Genome>>());
        let counts = world.resource::<Census>().0;
        let animals = |name, count: u64, help| Metric::count(name, count).described("animals", help);
        let energy =
            |name, total: u64, help| Metric::count(name, total / u64::from(Energy::PARTS)).described("energy", help);
        let eaten = |source: Source| ledger.eaten[source as usize];
        let mut metrics = vec![
            Metric::count("plants", count::<Plant>(world)).described("plants", "The plants in the field."),
            animals("prey", counts[Role::Prey as usize] as u64, "The living prey."),
            animals("predators", counts[Role::Predator as usize] as u64, "The living predators."),
            Metric::count("eggs", count::<Egg>(world))
                .described("eggs", "The eggs that are yet to hatch. No other metric counts them."),
            Metric::count("carrion", count::<Carrion>(world)).described("pieces", "The remains that lie in the field."),
            Metric::count("pheromones", count::<Mark>(world)).described("marks", "The marks that have not faded."),
            taxonomy.richness(),
            taxonomy.diversity(),
            animals(
                "immigrants",
                ledger.immigrants,
                "Those who have walked in since tick 0. They are among `arrivals`.",
            ),
            animals("births", ledger.births, "Those who have hatched since tick 0."),
            Metric::count("matings", ledger.matings).described("eggs", "The eggs of two parents since tick 0."),
            animals("deaths_starved", ledger.deaths_starved, "Those who have run out of energy since tick 0."),
            animals("deaths_old", ledger.deaths_old, "Those who have reached their life span since tick 0."),
            animals("deaths_eaten", ledger.deaths_eaten, "The prey that predators have killed since tick 0."),
            energy("from_light", ledger.from_light, "What plants have gained from light since tick 0."),
            energy("from_plants", eaten(Source::Plants), "What animals have had from plants since tick 0."),
            energy("from_prey", eaten(Source::Prey), "What they have had from prey."),
            energy("from_eggs", eaten(Source::Eggs), "What they have had from eggs."),
            energy("from_carrion", eaten(Source::Carrion), "What they have had from carrion."),
        ];
        // Whole steps, so that the order of the rows cannot change a sum.
        let (animals, mut sums) = (AnimalColumns::of(world), [0i64; WATCHED.len()]);
        for genome in animals.rows().map(|row| &animals.genomes[row]) {
            for (sum, (_, role, gene, ..)) in sums.iter_mut().zip(WATCHED) {
                *sum += i64::from(genome.steps(gene)) * i64::from(genome.role == role);
            }
        }
        metrics.extend(WATCHED.into_iter().zip(sums).map(|((name, role, gene, unit, help), sum)| {
            Metric::mean(name, sum as f64 / f64::from(gene.spec().steps()), counts[role as usize]).described(unit, help)
        }));
        metrics.extend(world.resource::<Turnover>().metrics("animals", ledger.immigrants));
        metrics
    }

    fn charts(&self) -> ChartSpecs {
        CHARTS
    }

    fn figures(&self, world: &World) -> Vec<Fact> {
        let (ledger, [prey, predators]) = (world.resource::<Ledger>(), world.resource::<Census>().0);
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

    fn population(&self, world: &World) -> usize {
        world.resource::<Census>().0.iter().sum()
    }

    fn stocks(&self, world: &World) -> Vec<Stock> {
        vec![
            Stock { name: "plants", count: count::<Plant>(world), limit: MAX_THINGS },
            Stock { name: "eggs", count: count::<Egg>(world), limit: MAX_ORGANISMS },
            Stock { name: "pieces of carrion", count: count::<Carrion>(world), limit: MAX_THINGS },
            Stock { name: "pheromone marks", count: count::<Mark>(world), limit: MAX_THINGS },
            Stock { name: "clusters", count: world.resource::<Clusters>().0.len(), limit: MAX_CLUSTERS },
        ]
    }

    fn audit(&self, world: &World) -> Result<(), Error> {
        let (animals, Census(census), ledger) =
            (AnimalColumns::of(world), world.resource(), world.resource::<Ledger>());
        let counts = Role::BOTH.map(|role| animals.vitals.iter().filter(|vitals| vitals.role == Some(role)).count());
        ensure!(counts == *census, "{counts:?} animals are counted as {census:?}");
        let seating = world.resource::<FreeList<Animal>>();
        let rows = [seating.taken(), counts[0] + counts[1]].map(|living| living + seating.vacant());
        ensure!(rows == [animals.ids.len(); 2], "an entity is neither an animal nor vacant");

        let mut stored = audited::<Plant>(world, |plant| plant.0)?
            + audited::<Egg>(world, |egg| egg.energy)?
            + audited::<Carrion>(world, |carrion| carrion.0)?
            + audited::<Mark>(world, |_| Energy::NONE)?;
        for row in animals.rows() {
            stored += animals.vitals[row].energy + animals.vitals[row].load + animals.biographies[row].body;
        }
        let (gained, spent) = (ledger.introduced + ledger.from_light, ledger.spent);
        ensure!(
            gained == stored + spent,
            "{gained} thousandths of energy came in, but {stored} are stored and {spent} spent"
        );
        Ok(())
    }
}

/// The energy in every `T`, if their index is true.
fn audited<T: Stationary>(world: &World, energy: impl Fn(&T) -> Energy) -> Result<u64, Error> {
    let things = ThingsRef::<T>::of(world);
    things.audit()?;
    Ok(things.rows().map(|row| u64::from(energy(&things.items[row]).0)).sum())
}
