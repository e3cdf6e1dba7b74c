//! `biotope run`.

use serde::{Serialize, Serializer};

use super::{progress::TickProgress, records::RunFiles, *};
use crate::{
    experiment::hosts::Lead,
    measure::{Metric, Number},
};

const CHECKPOINT_TICKS_ON_HOSTS: Tick = 10_000;

#[derive(Args)]
pub struct RunCommand {
    #[command(flatten)]
    source: SceneSource,
    /// The number of ticks to run, on top of any that a save has already run.
    #[arg(long, value_name = "N")]
    ticks: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    files: RunFiles,
    /// Print the result as one line of JSON.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cluster: super::hosts::HostList,
}

impl RunCommand {
    pub fn execute(&self) -> Result<(), Error> {
        self.threads.start()?;
        let scene = self.source.open()?;
        self.files.check(&self.source.scene)?;
        let seed = scene.seed;
        if let Some(save) = self.files.save.as_ref().filter(|_| !self.cluster.hosts.is_empty()) {
            let every = self.files.checkpoint_every.unwrap_or(CHECKPOINT_TICKS_ON_HOSTS);
            let lead = Lead { scene, ticks: self.ticks, checkpoint: save.clone(), every };
            let (finish, ending) = self.cluster.lead(lead)?;
            let simulation = Simulation::new(finish.scene);
            return self.report(&simulation, seed, finish.organism_ticks, finish.elapsed).and(ending);
        }
        let keeps_its_rules = scene.made_by().is_none_or(|maker| maker.rules == Provenance::of(scene.kind()).rules);
        let (mut simulation, history) = History::start(scene);
        let mut progress = TickProgress::start(&simulation, self.ticks)?;
        let mut records = self.files.open(&simulation, history, keeps_its_rules)?;
        while !records.has_failed() && progress.advance(&mut simulation, |simulation| records.observe(simulation)) {
            if !records.has_failed() {
                progress.aside(|| records.checkpoint(&simulation));
            }
        }
        let (elapsed, ending) = (progress.elapsed, progress.finish(&simulation));
        let written = records.finish(&simulation);
        let printed = self.report(&simulation, seed, simulation.organism_ticks(), elapsed);
        written.and(printed).and(ending)
    }

    fn report(&self, simulation: &Simulation, seed: u64, organism_ticks: u64, elapsed: Duration) -> Result<(), Error> {
        let report = Report {
            world: simulation.kind().about.name,
            tick: simulation.tick(),
            seed,
            state_hash: format!("{:016x}", simulation.state_hash()),
            organism_ticks,
            sim_seconds: elapsed.as_secs_f64(),
            metrics: simulation.metrics(),
            maker: Provenance::of(simulation.kind()),
        };
        print(
            |out| {
                if self.json { writeln!(out, "{}", serde_json::to_string(&report)?) } else { report.write_words(out) }
            },
        )
    }
}

#[derive(Serialize)]
struct Report {
    world: &'static str,
    tick: Tick,
    seed: u64,
    state_hash: String,
    organism_ticks: u64,
    sim_seconds: f64,
    #[serde(serialize_with = "by_name")]
    metrics: Vec<Metric>,
    #[serde(flatten)]
    maker: Provenance,
}

fn by_name<S: Serializer>(metrics: &[Metric], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(metrics.iter().map(|metric| (metric.name, metric.value)))
}

impl Report {
    fn write_words(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { world, tick, seed, state_hash, organism_ticks, sim_seconds, metrics, .. } = self;
        writeln!(out, "{world} at tick {}, seed {seed}, state hash {state_hash}", grouped(*tick))?;
        for Metric { name, value, .. } in metrics {
            match value {
                Some(Number::Count(count)) => writeln!(out, "  {name:<20}{:>16}", grouped(*count))?,
                Some(Number::Real(real)) => writeln!(out, "  {name:<20}{real:>16.4}")?,
                None => writeln!(out, "  {name:<20}{:>16}", "none to measure")?,
            }
        }
        let (turns, millions) =
            (grouped(*organism_ticks), *organism_ticks as f64 / sim_seconds.max(f64::EPSILON) / 1e6);
        writeln!(out, "{turns} organism-ticks in {sim_seconds:.2} s: {millions:.1} million a second")
    }
}
