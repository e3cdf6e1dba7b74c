//! The wait for going back to any of the last 20,000 ticks, in each world's default preset.

use std::{ops::ControlFlow, time::Instant};

use biotope::{
    Scene, Simulation,
    timeline::{self, Timeline},
    worlds,
};

use crate::{Options, Outcome, median};

const TICKS: u64 = 30_000;
const RECENT: u64 = 20_000;
const JOURNEYS: u64 = 40;

pub fn measure(options: &Options) -> Outcome {
    let heading = format!("{:>12}{:>16}{:>12}", "median, ms", "longest, ms", "megabytes");
    let presets = worlds::all().map(|kind| kind.about.presets[0].name);
    for preset in options.choose("rewinding", &heading, presets, |preset| preset) {
        let mut simulation = Simulation::new(Scene::open(preset)?);
        let mut timeline = Timeline::new(&simulation, timeline::budget(timeline::USUAL_MEGABYTES));
        timeline.run_with(&mut simulation, TICKS, |_| ControlFlow::Continue(()))?;
        let (megabytes, mut waits) = (timeline.weight() as f64 / 1e6, Vec::new());
        for journey in 1..=JOURNEYS {
            // A large prime scatters the goals.
            let (goal, started) = (timeline.moment_at(TICKS - journey * 7919 % RECENT), Instant::now());
            timeline.go_to(&mut simulation, goal)?;
            waits.push(started.elapsed().as_secs_f64() * 1e3);
        }
        let longest = waits.iter().copied().fold(0.0, f64::max);
        println!("{preset:<32}{:>12.0}{longest:>16.0}{megabytes:>12.1}", median(waits));
    }
    Ok(())
}
