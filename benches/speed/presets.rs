//! Each preset through the command line: starting it, running it and drawing it.

use biotope::scene;

use crate::{Options, Outcome, SEED, meter::Meter, rate};

const TICKS: u64 = 300;

pub fn measure(options: &Options) -> Outcome {
    let heading = format!("{:>12}{:>12}{:>18}{:>8}", "start, ms", "render, ms", "million a second", "MB");
    for preset in options.choose("presets", &heading, scene::presets(), |preset| preset.name) {
        let (mut meter, name) = (Meter::new()?, preset.name);
        let scene = format!("{name} --seed {SEED} --threads {}", options.threads);
        meter.call("start", &format!("run {scene} --ticks 0"))?;
        meter.call("render", &format!("render {scene} --out start.png"))?;
        let millions = rate(&meter.call("run", &format!("run {scene} --ticks {TICKS} --json"))?)?;
        let [start, render] = [0, 1].map(|index| 1e3 * meter.readings[index].seconds);
        println!("{name:<32}{start:>12.0}{render:>12.0}{millions:>18.1}{:>8.0}", meter.readings[2].megabytes);
    }
    Ok(())
}
