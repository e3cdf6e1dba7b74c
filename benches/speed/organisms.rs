//! The time and peak memory of each feature in each world, at three sizes that are each ten times the last.

use std::hint::black_box;

use bevy::math::{Rect, Vec2};
use biotope::{Edit, Scene, Simulation, history::History, picture, view::Viewport};

use crate::{
    Options, Outcome, SEED, WORLDS,
    meter::{Meter, growth},
};

/// The views after these are one for each gene, which all cost the same.
const MOST_VIEWS: usize = 12;

pub fn measure(options: &Options) -> Outcome {
    WORLDS.iter().try_for_each(|world| {
        growth(options, &format!("organisms {world}"), 10_000, |meter, size| measure_size(meter, world, size))
    })
}

/// A world of about so many organisms, as dense as its presets are.
pub fn crowd(world: &str, size: u32) -> Outcome<Simulation> {
    let (size, side) = (f64::from(size), f64::from(size).sqrt());
    let (preset, settings): (_, &[(_, f64)]) = match world {
        "meadow" => (
            "meadow/crowd",
            &[
                ("width", 100.0 * side),
                ("height", 100.0 * side),
                ("clusters", 0.27 * size),
                ("plants", 6.0 * size),
                ("prey_per_species", 0.13 * size),
                ("predators_per_species", 0.03 * size),
            ],
        ),
        "reef" => ("reef/crowd", &[("width", 48.0 * side), ("height", 48.0 * side), ("founders", size)]),
        "reservoir" => ("reservoir/default", &[("columns", 2.0 * side), ("rows", side)]),
        "arena" => ("arena/biosim4", &[("width", 2.3 * side), ("height", 2.3 * side), ("population", size)]),
        _ => ("ring/crowd", &[("positions", 1.34 * size), ("init_animals", size)]),
    };
    let mut scene = Scene::open(preset)?;
    scene.seed = SEED;
    scene.set(&settings.iter().map(|(name, value)| (name, value.round().to_string())).collect::<Vec<_>>())?;
    let mut simulation = Simulation::new(scene);
    if world == "reservoir" {
        let founder = simulation.genomes(&[simulation.living()[0].id]).remove(0);
        let sites =
            (0..size as u32).map(|index| Vec2::new((index / side as u32 * 2) as f32, (index % side as u32) as f32));
        simulation.apply(&Edit::Spawn(sites.map(|site| (founder.clone(), site + 0.5)).collect()))?;
    }
    Ok(simulation)
}

fn measure_size(meter: &mut Meter, world: &str, size: u32) -> Outcome {
    let save = meter.folder().join("crowd.ron");
    let mut simulation = meter.time("start", || crowd(world, size))?;
    meter.time("10 ticks", || simulation.run(10))?;
    meter.time("hash", || simulation.state_hash());
    meter.time("save", || simulation.snapshot().save(&save))?;
    let packed = meter.time("rewinding: keep a moment", || simulation.pack());
    drop(simulation);
    drop(meter.time("rewinding: return to it", move || packed.unpack().map(Simulation::new))?);
    let (simulation, mut history) = meter.time("load", || Scene::open(&save).map(History::start))?;
    meter.time("history: sample and survey", || {
        history.observe(&simulation);
        history.survey(&simulation, None)
    });

    let whole = picture::viewport(simulation.bounds(), 1000);
    let organism = simulation.living()[size as usize / 2];
    let close =
        picture::viewport(Rect::from_center_size(organism.at, whole.area.size() * 50.0 / (size as f32).sqrt()), 1000);
    // The first frame pays for memory that later ones use again.
    black_box(simulation.frame(&whole));
    for (view, about) in simulation.kind().look.views().iter().enumerate().take(MOST_VIEWS) {
        meter.time(&format!("frame: {}", about.name), || simulation.frame(&Viewport { view, ..whole.clone() }));
    }
    meter.time("frame: close up", || simulation.frame(&close));
    meter.time("hover", || (simulation.pick(&close, organism.at), simulation.inspect(&close, organism.id)));
    drop((simulation, history));

    meter.call("command: check", "check crowd.ron")?;
    meter.call("command: run 10 ticks, recorded", "run crowd.ron --ticks 10 --history crowd.db --stats crowd.csv")?;
    meter.call("command: render", "render crowd.ron --out crowd.png")?;
    meter.call("command: film 5 ticks", "render crowd.ron --ticks 5 --out crowd.gif").map(drop)
}
