//! Organism-ticks a second, each case beside its yardstick if one is given.

use std::{path::PathBuf, process::Command, time::Instant};

use biotope::{Scene, Simulation};

use crate::{Options, Outcome, median, rate};

struct Case {
    /// A preset, or a file in the folder of peers.
    scene: &'static str,
    warmup: u64,
    ticks: u64,
    yardstick: Yardstick,
}

enum Yardstick {
    None,
    /// The bare-array reservoir, doing exactly the work of this case.
    SameReservoir,
    /// The bare-array reservoir on [`SMALL_RESERVOIR`].
    SmallReservoir,
    /// The bare-array meadow, on so many times the default field's area.
    Meadow {
        scale: u32,
    },
    /// The bare-array reef, likewise.
    Reef {
        scale: u32,
    },
}

const SMALL_RESERVOIR: Case =
    Case { scene: "cellarium/speed/small.json", warmup: 2000, ticks: 4000, yardstick: Yardstick::SameReservoir };

const CASES: &[Case] = &[
    Case { scene: "meadow/default", warmup: 2000, ticks: 8000, yardstick: Yardstick::Meadow { scale: 1 } },
    Case { scene: "meadow/crowd", warmup: 200, ticks: 150, yardstick: Yardstick::Meadow { scale: 78 } },
    Case { scene: "reef/default", warmup: 20_000, ticks: 8000, yardstick: Yardstick::Reef { scale: 1 } },
    Case { scene: "reef/crowd", warmup: 200, ticks: 200, yardstick: Yardstick::Reef { scale: 63 } },
    SMALL_RESERVOIR,
    Case { scene: "cellarium/speed/medium.json", warmup: 3000, ticks: 1500, yardstick: Yardstick::SameReservoir },
    Case { scene: "cellarium/speed/large.json", warmup: 4000, ticks: 500, yardstick: Yardstick::SameReservoir },
    Case { scene: "reservoir/default", warmup: 10_000, ticks: 3000, yardstick: Yardstick::SmallReservoir },
    Case { scene: "reservoir/flame", warmup: 5000, ticks: 3000, yardstick: Yardstick::None },
    Case { scene: "ring/default", warmup: 5000, ticks: 3000, yardstick: Yardstick::SmallReservoir },
    Case { scene: "ring/crowd", warmup: 200, ticks: 200, yardstick: Yardstick::SmallReservoir },
    Case { scene: "biosim4/biosim4.ini", warmup: 0, ticks: 3000, yardstick: Yardstick::SmallReservoir },
    Case { scene: "arena/biosim4", warmup: 12_000, ticks: 3000, yardstick: Yardstick::SmallReservoir },
    Case { scene: "arena/default", warmup: 4000, ticks: 8000, yardstick: Yardstick::SmallReservoir },
];

pub fn measure(options: &Options) -> Outcome {
    let heading = format!("{:>12}{:>18}{:>12}{:>8}", "organisms", "million a second", "yardstick", "ratio");
    for case in options.choose("ticks", &heading, CASES, |case| case.scene) {
        let Some(scene) = case.open(options)? else { continue };
        let mut warm = Simulation::new(scene);
        warm.run(case.warmup)?;
        let mut yardstick = case.yardstick(options)?;
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        // In turns, so that whatever else the machine is doing weighs on both alike.
        for _ in 0..options.repeats.get() {
            let mut simulation = Simulation::new(warm.snapshot());
            let started = Instant::now();
            simulation.run(case.ticks)?;
            ours.push(simulation.organism_ticks() as f64 / started.elapsed().as_secs_f64() / 1e6);
            if let Some(yardstick) = &mut yardstick {
                theirs.push(rate(&String::from_utf8(yardstick.output()?.stdout)?)?);
            }
        }
        let ratios: Vec<_> = ours.iter().zip(&theirs).map(|(ours, theirs)| ours / theirs).collect();
        print!("{:<32}{:>12}{:>18.1}", case.scene, warm.population(), median(ours));
        if yardstick.is_some() {
            print!("{:>12.1}{:>8.2}", median(theirs), median(ratios));
        }
        println!();
    }
    Ok(())
}

impl Case {
    /// Nothing, if the scene is a peer's file and no folder of those is given.
    fn open(&self, options: &Options) -> Outcome<Option<Scene>> {
        let source = match self.scene.contains('.') {
            true => options.peers.as_ref().map(|peers| peers.join(self.scene)),
            false => Some(PathBuf::from(self.scene)),
        };
        Ok(source.map(Scene::open).transpose()?)
    }

    fn yardstick(&self, options: &Options) -> Outcome<Option<Command>> {
        let (program, arguments) = match self.yardstick {
            Yardstick::None => return Ok(None),
            Yardstick::SmallReservoir => return SMALL_RESERVOIR.yardstick(options),
            Yardstick::Meadow { scale } => (&options.meadow_yardstick, format!("scale={scale}")),
            Yardstick::Reef { scale } => (&options.reef_yardstick, format!("scale={scale}")),
            Yardstick::SameReservoir => {
                let Some(scene) = self.open(options)? else { return Ok(None) };
                let mut values = scene.params().table().iter().zip(scene.params().values());
                let [columns, rows, genome] = ["columns", "rows", "founder_genome"].map(|name| {
                    let value = values.find(|(param, _)| param.name == name).unwrap().1;
                    value.replace(['[', ' ', ']'], "")
                });
                let unmutated = "bud_mutation=0 drift=0 self_mutation=0";
                (&options.reservoir_yardstick, format!("columns={columns} rows={rows} genome={genome} {unmutated}"))
            }
        };
        Ok(program.as_ref().map(|program| {
            let mut command = Command::new(program);
            command.args(arguments.split_whitespace());
            command.arg(format!("warmup={}", self.warmup)).arg(format!("ticks={}", self.ticks));
            command
        }))
    }
}
