//! How sweeps grow with their runs, and universes with their islands.

use std::fs;

use crate::{
    Options, Outcome, SEED, WORLDS,
    meter::{Meter, growth},
};

pub fn measure(options: &Options) -> Outcome {
    growth(options, "runs of a sweep", 20, sweep)?;
    growth(options, "islands of a universe", 2, |meter, islands| {
        WORLDS.iter().try_for_each(|world| {
            let run = format!("run universes/{world} --seed {SEED} --set islands={islands} --ticks 210");
            meter.call(&format!("command: 210 ticks of the {world}"), &run).map(drop)
        })
    })
}

fn sweep(meter: &mut Meter, runs: u32) -> Outcome {
    let vary = format!(r#"{{"max_energy": (from: 201, to: {}, step: 1)}}"#, 200 + runs / 4);
    let plan = format!(r#"(scene: "reservoir/classic", ticks: 100, replicates: 4, seed: {SEED}, vary: {vary})"#);
    fs::write(meter.folder().join("plan.ron"), plan)?;
    meter.call("command: sweep", "sweep plan.ron --out sweep")?;
    meter.call("command: its report alone", "sweep plan.ron --out sweep").map(drop)
}
