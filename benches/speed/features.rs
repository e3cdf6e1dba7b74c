//! The time and peak memory of each feature in each world, at three sizes that are each ten times the last.

use std::{
    fs,
    hint::black_box,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use bevy::math::{Rect, Vec2};
use biotope::{Edit, Scene, Simulation, history::History, picture, sim::Lens};

use crate::{Options, Outcome};

const SIZES: [u32; 3] = [10_000, 100_000, 1_000_000];
/// A seed that nothing was tuned to.
const SEED: u64 = 90_210;

/// Each feature's name, with its seconds and its peak megabytes.
type Figures = Vec<(&'static str, f64, f64)>;

pub fn measure(options: &Options) -> Outcome {
    for world in ["meadow", "reservoir", "arena", "ring"] {
        let name = format!("features {world}");
        if !name.contains(&options.filter) {
            continue;
        }
        let by_size = SIZES.iter().map(|&size| measure_size(world, size)).collect::<Outcome<Vec<_>>>()?;
        println!("\n{name:<32}{}", SIZES.map(|size| format!("{size:>12}: ms{:>6}", "MB")).concat());
        for (row, (feature, ..)) in by_size[0].iter().enumerate() {
            let cells = by_size.iter().map(|figures| format!("{:>16.1}{:>6.0}", 1e3 * figures[row].1, figures[row].2));
            println!("{feature:<32}{}", cells.collect::<String>());
        }
    }
    Ok(())
}

/// A world of about so many organisms, as dense as its presets are.
fn crowd(world: &str, size: u32) -> Outcome<Simulation> {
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

fn measure_size(world: &str, size: u32) -> Outcome<Figures> {
    let (folder, mut figures) = (tempfile::tempdir()?, Figures::new());
    let save = folder.path().join("crowd.ron");
    let mut simulation = time(&mut figures, "start", || crowd(world, size))?;
    time(&mut figures, "10 ticks", || simulation.run(10))?;
    time(&mut figures, "hash", || simulation.state_hash());
    time(&mut figures, "save", || simulation.snapshot().save(&save))?;
    let packed = time(&mut figures, "rewinding: keep a moment", || simulation.pack());
    drop(simulation);
    drop(time(&mut figures, "rewinding: return to it", || packed.unpack().map(Simulation::new))?);
    let (simulation, mut history) = time(&mut figures, "load", || Scene::open(&save).map(History::start))?;
    time(&mut figures, "history: sample and survey", || {
        history.observe(&simulation);
        history.survey(&simulation, None)
    });

    let (whole, views) = (picture::lens(simulation.bounds(), 1000), simulation.kind().views().len().min(6));
    let organism = simulation.living()[size as usize / 2];
    let close =
        picture::lens(Rect::from_center_size(organism.at, whole.area.size() * 50.0 / (size as f32).sqrt()), 1000);
    time(&mut figures, "window: a frame of it all", || simulation.frame(&whole));
    time(&mut figures, "window: a frame of each view", || {
        (0..views).for_each(|view| drop(black_box(simulation.frame(&Lens { view, ..whole.clone() }))));
    });
    time(&mut figures, "window: a frame close up", || simulation.frame(&close));
    time(&mut figures, "window: hover", || {
        (simulation.pick(&close, organism.at), simulation.inspect(&close, organism.id))
    });
    drop((simulation, history, packed));

    for (feature, arguments) in [
        ("command: check", "check crowd.ron"),
        ("command: run 10 ticks, recorded", "run crowd.ron --ticks 10 --history crowd.db --stats crowd.csv"),
        ("command: export", "export crowd.db --lineage lineage.csv --newick tree.nwk --series series.csv"),
        ("command: render", "render crowd.ron --out crowd.png"),
    ] {
        let (seconds, megabytes) = call(folder.path(), arguments)?;
        figures.push((feature, seconds, megabytes));
    }
    Ok(figures)
}

fn time<T>(figures: &mut Figures, feature: &'static str, act: impl FnOnce() -> T) -> T {
    // This resets the process's peak. Where there is no such file, memory shows as 0.
    fs::write("/proc/self/clear_refs", "5").ok();
    let started = Instant::now();
    let made = black_box(act());
    figures.push((feature, started.elapsed().as_secs_f64(), peak_megabytes(std::process::id()).unwrap_or_default()));
    made
}

/// Runs the program, and gives its seconds and its peak megabytes.
fn call(folder: &Path, arguments: &str) -> Outcome<(f64, f64)> {
    let (mut command, started, mut peak) = (Command::new(env!("CARGO_BIN_EXE_biotope")), Instant::now(), 0.0);
    let mut child = command.current_dir(folder).args(arguments.split(' ')).stdout(Stdio::null()).spawn()?;
    loop {
        peak = peak_megabytes(child.id()).unwrap_or(peak);
        match child.try_wait()? {
            Some(status) if status.success() => return Ok((started.elapsed().as_secs_f64(), peak)),
            Some(_) => return Err(format!("`biotope {arguments}` failed").into()),
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    }
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}
