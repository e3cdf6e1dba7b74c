//! What users click in, and the weather.

use super::{look::colours, *};

const CLICKING: Purpose = Purpose::named("clicking");

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "Grazer",
        help: "Filters algae. It is a copy of a living grazer.",
        colour: colours::GRAZER,
        spacing: 30.0,
    },
    Tool {
        name: "Hunter",
        help: "Bites. It is a copy of a living hunter, if there is one yet.",
        colour: colours::HUNTER,
        spacing: 70.0,
    },
    Tool { name: "Algae", help: "Fills the water around it with algae.", colour: colours::ALGAE, spacing: PLOT },
];

/// What a click gives before hunters have evolved. It bites its kin too: one that spared them would eat the reef bare.
const HUNTER: &str = "size=1.6 gut=0.9 gift=0.6 colour=0.9,0.3,0.25 jaw@0=1 jaw@20=0.6 tail@180=1.2 fin@90=0.8 eye1@20=1.2 \
    bias>thrust=0.8 eye1.stranger.side>turn=3 eye1.meat.side>turn=2";

impl Tools for Reef {
    fn use_tool(&self, world: &mut World, tool: usize, at: Vec2) {
        if !world.resource::<Params>().bounds().contains(at) {
            return;
        }
        match [WayOfLife::Grazer, WayOfLife::Hunter].get(tool) {
            Some(&way) => drop_animal(world, way, at),
            None => add_algae(world, |plots| Vec::from_iter(around(at).map(|near| plots.at(near)))),
        }
    }

    fn weather(&self) -> Option<[&'static str; 2]> {
        Some(["Nine tenths of the algae wither.", "Every plot fills with algae."])
    }

    fn drought(&self, world: &mut World, _: &mut Random) {
        with_access::<(ResMut<Plots>, ResMut<Ledger>)>(world, |(mut plots, mut ledger)| {
            plots.algae.iter_mut().for_each(|algae| ledger.spent += algae.take(algae.share(0.9)));
        });
    }

    fn bloom(&self, world: &mut World, _: &mut Random) {
        add_algae(world, |plots| Vec::from_iter(0..plots.algae.len()));
    }
}

fn drop_animal(world: &mut World, way: WayOfLife, at: Vec2) {
    with_access::<(Animals, Res<Clock>)>(world, |(mut animals, clock)| {
        // They differ from click to click, even within one tick.
        let (mut rng, all) = (clock.stream(CLICKING).numbered(animals.ledger.introduced), animals.living());
        let is_model = |&row: &Row<Animal>| match way {
            WayOfLife::Hunter => all.is_true_hunter(row),
            _ => all.way_of_life(row) == way,
        };
        let mut models = Vec::from_iter(all.rows().filter(is_model));
        let (genome, species) = if models.is_empty() {
            let genome = first_of(way);
            (genome.clone(), animals.taxonomy.introduce(genome, &clock))
        } else {
            let rank = rng.random_range(0..models.len());
            let row = *models.select_nth_unstable_by_key(rank, |&row| all.ids[row]).1;
            let (genome, species) = (all.genomes[row].clone(), all.biographies[row].species);
            (genome, animals.taxonomy.join(species))
        };
        animals.admit(genome, species, [at, any_heading(&mut rng)], |_| {});
    });
}

fn first_of(way: WayOfLife) -> Genome {
    if way == WayOfLife::Hunter { HUNTER.parse().expect("it is a genome") } else { Genome::ancestor() }
}

/// A place, and those one plot away from it.
fn around(at: Vec2) -> impl Iterator<Item = Vec2> {
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().map(move |step| at + step * PLOT)
}

/// Fills some plots as full as full light would.
fn add_algae(world: &mut World, chosen: impl FnOnce(&Plots) -> Vec<usize>) {
    with_access::<(ResMut<Plots>, ResMut<Ledger>, Res<Params>)>(world, |(mut plots, mut ledger, params)| {
        for plot in chosen(&plots) {
            let growth = plots.algae[plot].short_of(Energy::of(params.full_algae));
            plots.algae[plot] += growth;
            ledger.introduced += growth;
        }
    });
}
