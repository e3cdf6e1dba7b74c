//! What is measured. A metric is a line in `metrics`, and one that counts events is also a field of [`Ledger`].

use strum::EnumCount;

use super::*;
use crate::sim::Story;

/// The mean of something over the animals of one way of life, or over all.
struct Mean {
    name: &'static str,
    among: Option<WayOfLife>,
    of: fn(&AnimalColumns, Row<Animal>) -> f32,
    unit: &'static str,
    help: &'static str,
}

const MEANS: &[Mean] = &[
    Mean {
        name: "parts",
        among: None,
        of: |all, row| all.genomes[row].parts.len() as f32,
        unit: "parts",
        help: "The mean number of parts in a body.",
    },
    Mean {
        name: "links",
        among: None,
        of: |all, row| all.genomes[row].links.len() as f32,
        unit: "links",
        help: "The mean number of links in a brain.",
    },
    Mean {
        name: "generation",
        among: None,
        of: |all, row| all.biographies[row].generation as f32,
        unit: "births",
        help: "The mean number of births between a founder and a living animal.",
    },
    Mean {
        name: "grazers_armoured",
        among: Some(WayOfLife::Grazer),
        of: |all, row| all.genomes[row].is_armoured().into(),
        unit: "share",
        help: "The grazers that have a shell or a spine.",
    },
    Mean {
        name: "grazers_wary",
        among: Some(WayOfLife::Grazer),
        of: |all, row| all.genomes[row].turns_from(Sight::Armed).into(),
        unit: "share",
        help: "The grazers whose brains, shown an armed animal, turn away from it.",
    },
    Mean {
        name: "grazers_following",
        among: Some(WayOfLife::Grazer),
        of: |all, row| all.genomes[row].follows_kin().into(),
        unit: "share",
        help: "The grazers whose brains turn them the way that their kin head.",
    },
    Mean {
        name: "grazer_size",
        among: Some(WayOfLife::Grazer),
        of: |all, row| all.genomes[row].size,
        unit: "trunk",
        help: "The mean adult size of grazers.",
    },
    Mean {
        name: "grazer_speed",
        among: Some(WayOfLife::Grazer),
        of: |all, row| all.motions[row].speed.abs(),
        unit: "units a tick",
        help: "Their mean speed.",
    },
    Mean {
        name: "hunter_size",
        among: Some(WayOfLife::Hunter),
        of: |all, row| all.genomes[row].size,
        unit: "trunk",
        help: "The mean adult size of hunters.",
    },
    Mean {
        name: "hunter_speed",
        among: Some(WayOfLife::Hunter),
        of: |all, row| all.motions[row].speed.abs(),
        unit: "units a tick",
        help: "Their mean speed.",
    },
    Mean {
        name: "hunter_lanterns",
        among: Some(WayOfLife::Hunter),
        of: |all, row| all.genomes[row].total(PartKind::Lantern),
        unit: "size",
        help: "The summed sizes of a hunter's lanterns, on average.",
    },
    Mean {
        name: "basker_shells",
        among: Some(WayOfLife::Basker),
        of: |all, row| all.genomes[row].total(PartKind::Shell),
        unit: "size",
        help: "The summed sizes of a basker's shells, on average.",
    },
];

impl Mean {
    fn measure(&self, all: &AnimalColumns) -> Metric {
        /// Sums are of whole steps, so that the order of the rows cannot change them.
        const STEPS: f64 = 65_536.0;
        let rows = all.rows().filter(|&row| self.among.is_none_or(|way| way == all.way_of_life(row)));
        let steps = rows.map(|row| (f64::from((self.of)(all, row)) * STEPS) as i128);
        let (sum, count) = steps.fold((0, 0), |(sum, count), steps| (sum + steps, count + 1));
        Metric::mean(self.name, sum as f64 / STEPS, count).described(self.unit, self.help)
    }
}

/// The number of animals that follow each way of life.
fn census(all: &AnimalColumns) -> [usize; WayOfLife::COUNT] {
    let mut counts = [0; _];
    all.rows().for_each(|row| counts[all.way_of_life(row) as usize] += 1);
    counts
}

/// How far grazers swim the way that their neighbours do.
fn alignment(world: &World) -> Metric {
    let (all, params) = (AnimalColumns::living(world), world.resource::<Params>());
    let sightings = sightings_in(world, params.bounds());
    let grazers = all.rows().filter(|&row| all.way_of_life(row) == WayOfLife::Grazer);
    // These are whole steps, which add up exactly in any order.
    let (in_step, pairs) = grazers
        .map(|row| schooling::company(&all, row, &sightings, params))
        .fold((0.0, 0.0), |(in_step, pairs), it| (in_step + f64::from(it.in_step), pairs + f64::from(it.count)));
    Metric::mean("grazer_alignment", in_step, pairs as usize).described("cosine", "The mean cosine between the headings of a grazer and a harmless animal within `school_radius` of it: 1 in a perfect school.")
}

impl Measures for Reef {
    fn metrics(&self, world: &World) -> Vec<Metric> {
        let (all, ledger, taxonomy) =
            (AnimalColumns::living(world), world.resource::<Ledger>(), world.resource::<Taxonomy<Genome>>());
        let [grazers, baskers, hunters, scavengers] = census(&all);
        let true_hunters = all.rows().filter(|&row| all.is_true_hunter(row)).count();
        let algae = world.resource::<Plots>().algae.iter().map(|algae| u64::from(algae.0)).sum();
        let living = |name, count: usize, help| Metric::count(name, count).described("animals", help);
        let deaths =
            |name, cause: Death, help| Metric::count(name, ledger.deaths[cause as usize]).described("animals", help);
        let energy =
            |name, total: u64, help| Metric::count(name, total / u64::from(Energy::PARTS)).described("energy", help);
        let eaten = |name, food: Food, help| energy(name, ledger.eaten[food as usize], help);
        let mut metrics = vec![
            living("animals", all.ids.len(), "The living animals."),
            living("grazers", grazers, "Those that have had over half their energy from algae."),
            living("hunters", hunters, "Those that have had over half from kills by themselves or their kin."),
            living("true_hunters", true_hunters, "The hunters that have a gut of over 0.5 and no filter."),
            living("baskers", baskers, "Those that have had over half from light."),
            living("scavengers", scavengers, "The rest, who live on carrion or on no one thing."),
            Metric::real("body_plans", BodyPlan::common(all.genomes).len() as f64)
                .only_if(!all.ids.is_empty())
                .described("plans", "The body plans that each hold 5% or more of the animals."),
            taxonomy.richness(),
            taxonomy.diversity(),
            energy("algae", algae, "The algae in all plots."),
            Metric::count("meat", Meat::pieces(world).len()).described("pieces", "The meat that lies in the water."),
            Metric::count("births", ledger.births).described("animals", "Those who have budded off since tick 0."),
            Metric::count("bites", ledger.bites).described("bites", "The bites since tick 0, harmful or not."),
            deaths("deaths_eaten", Death::Killed, "Those whom bites have killed since tick 0."),
            deaths("deaths_spined", Death::Spined, "The biters whom spines have killed since tick 0."),
            deaths("deaths_starved", Death::Starved, "Those who have run out of energy since tick 0."),
            deaths("deaths_old", Death::Old, "Those who have reached the end of their life since tick 0."),
            eaten(
                "from_algae",
                Food::Algae,
                "What animals have taken in as algae since tick 0, before their guts wasted any.",
            ),
            eaten("from_light", Food::Light, "What they have taken in as light."),
            eaten("from_kills", Food::Kills, "What they have taken in as meat that they or their kin killed."),
            eaten("from_carrion", Food::Carrion, "What they have taken in as other meat."),
        ];
        metrics.extend(MEANS.iter().map(|mean| mean.measure(&all)));
        metrics.push(alignment(world));
        metrics.extend(world.resource::<Turnover>().metrics("animals", 0));
        metrics
    }

    fn charts(&self) -> ChartSpecs {
        charts::CHARTS
    }

    fn story(&self) -> Option<&dyn Story> {
        Some(self)
    }

    fn figures(&self, world: &World) -> Vec<Fact> {
        let (ledger, counts) = (world.resource::<Ledger>(), census(&AnimalColumns::living(world)));
        let ways = ["Grazers", "Baskers", "Hunters", "Scavengers"].into_iter().zip(counts);
        let mut figures = Vec::from_iter(ways.map(|(name, count)| Fact::new(name, grouped(count))));
        figures.extend([
            Fact::new("Species", grouped(world.resource::<Taxonomy<Genome>>().count())),
            Fact::new("Births", grouped(ledger.births)),
            Fact::new("Kills", grouped(ledger.deaths[Death::Killed as usize])),
        ]);
        figures
    }

    fn population(&self, world: &World) -> usize {
        world.resource::<Dense<Animal>>().taken
    }

    fn stocks(&self, world: &World) -> Vec<Stock> {
        vec![Stock { name: "pieces of meat", count: world.resource::<Dense<Meat>>().taken, limit: MAX_THINGS }]
    }

    fn audit(&self, world: &World) -> Result<(), Error> {
        audit::audit(world)
    }
}
