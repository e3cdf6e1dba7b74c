//! `biotope run`.

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{ArgGroup, Args};
use serde::{Serialize, Serializer};

use super::{Outcome, Source, Threads, check_apart, print, progress};
use crate::{
    history::{History, Recorder},
    scene::{self, FileError, files::Draft},
    sim::{Metric, Number, Simulation, Tick, grouped},
};

#[derive(Args)]
#[command(group = ArgGroup::new("tables").multiple(true))]
pub struct Run {
    #[command(flatten)]
    source: Source,
    /// The number of ticks to run, on top of any that a save has already run.
    #[arg(long, value_name = "N")]
    ticks: u64,
    #[command(flatten)]
    threads: Threads,
    /// Save the scene at the end, as .ron or .ron.zst.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the metrics over time, as CSV.
    #[arg(long, value_name = "FILE", group = "tables")]
    stats: Option<PathBuf>,
    /// Record species, metrics and the journal in a SQLite database. A resumed run carries on in its own.
    #[arg(long, value_name = "RUN.db", group = "tables")]
    history: Option<PathBuf>,
    /// The ticks between two rows of --stats and of --history. The first and last tick always get one.
    #[arg(long, value_name = "N", default_value_t = Recorder::EVERY, requires = "tables", value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// Print the result as one line of JSON.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cluster: super::hosts::Cluster,
}

impl Run {
    pub fn execute(&self) -> Outcome {
        let scene = self.source.open()?;
        self.check_outputs()?;
        self.threads.start()?;
        let seed = scene.seed;
        if let Some(save) = self.save.as_ref().filter(|_| !self.cluster.hosts.is_empty()) {
            let (finish, ending) = self.cluster.lead(scene, self.ticks, save)?;
            return self
                .report(&Simulation::new(finish.scene), seed, finish.organism_ticks, finish.elapsed)
                .and(ending);
        }
        let (mut simulation, mut history) = History::start(scene);
        let mut stats = self.stats.as_deref().map(|path| Stats::start(path, &simulation)).transpose()?;
        let start_recording = |path| Recorder::start(path, self.every, &simulation, &history);
        let (mut recorder, mut recorded) = (self.history.as_deref().map(start_recording).transpose()?, Ok(()));

        let stretch = progress::advance(&mut simulation, self.ticks, |simulation| {
            // A history that is to be written nowhere is not kept up.
            if self.save.is_some() || recorder.is_some() {
                history.observe(simulation);
            }
            if let Some(Err(error)) = recorder.as_mut().map(|recorder| recorder.observe(simulation, &history)) {
                recorded = Err(error);
                return ControlFlow::Break(());
            }
            match &mut stats {
                Some(stats) if simulation.tick().is_multiple_of(self.every) => stats.add_row(simulation),
                _ => ControlFlow::Continue(()),
            }
        })?;

        // Each output is tried whatever became of the others, so that one failure loses no more.
        let saved = self.save.as_ref().map_or(Ok(()), |path| history.snapshot(&simulation).save(path));
        let tabled = stats.map_or(Ok(()), |stats| stats.finish(&simulation));
        let recorded =
            recorded.and_then(|()| recorder.map_or(Ok(()), |recorder| recorder.finish(&simulation, &history)));
        let printed = self.report(&simulation, seed, simulation.organism_ticks(), stretch.elapsed);
        saved.and(tabled).and(recorded)?;
        printed.and(stretch.ending)
    }

    fn report(&self, simulation: &Simulation, seed: u64, organism_ticks: u64, elapsed: Duration) -> Outcome {
        let report = Report {
            world: simulation.kind().about().name,
            tick: simulation.tick(),
            seed,
            state_hash: format!("{:016x}", simulation.state_hash()),
            organism_ticks,
            sim_seconds: elapsed.as_secs_f64(),
            metrics: simulation.metrics(),
        };
        print(|out| if self.json { report.write_json(out) } else { report.write_words(out) })
    }

    /// Finds now what would otherwise fail, or do harm, only after a long run.
    fn check_outputs(&self) -> Outcome {
        if let Some(save) = &self.save {
            scene::check_save_name(save)?;
            Draft::open(save)?;
        }
        for scene in self.save.iter().chain([&self.source.scene]) {
            check_apart(&[
                ("the scene", Some(scene)),
                ("--history", self.history.as_ref()),
                ("--stats", self.stats.as_ref()),
            ])?;
        }
        Ok(())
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
}

fn by_name<S: Serializer>(metrics: &[Metric], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(metrics.iter().map(|metric| (metric.name, metric.value)))
}

impl Report {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", serde_json::to_string(self)?)
    }

    fn write_words(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "{} at tick {}, seed {}, state hash {}",
            self.world,
            grouped(self.tick),
            self.seed,
            self.state_hash
        )?;
        for Metric { name, value, .. } in &self.metrics {
            match value {
                None => writeln!(out, "  {name:<20}{:>16}", "missing")?,
                Some(Number::Count(count)) => writeln!(out, "  {name:<20}{:>16}", grouped(*count))?,
                Some(Number::Real(real)) => writeln!(out, "  {name:<20}{real:>16.4}")?,
            }
        }
        let millions = self.organism_ticks as f64 / self.sim_seconds.max(f64::EPSILON) / 1e6;
        writeln!(
            out,
            "{} organism-ticks in {:.2} s: {millions:.1} million a second",
            grouped(self.organism_ticks),
            self.sim_seconds
        )
    }
}

/// The `--stats` file, written as the run goes so that memory does not grow with it.
struct Stats {
    path: PathBuf,
    rows: csv::Writer<Draft>,
    last_row: Option<Tick>,
    written: csv::Result<()>,
}

impl Stats {
    fn start(path: &Path, simulation: &Simulation) -> Result<Self, FileError> {
        let mut rows = csv::Writer::from_writer(Draft::open(path)?);
        let written =
            rows.write_record(["tick"].into_iter().chain(simulation.metrics().iter().map(|metric| metric.name)));
        let mut stats = Self { path: path.to_owned(), rows, last_row: None, written };
        let _ = stats.add_row(simulation);
        Ok(stats)
    }

    /// Stops the run if the file cannot be written; [`Self::finish`] then says why.
    fn add_row(&mut self, simulation: &Simulation) -> ControlFlow<()> {
        let tick = simulation.tick();
        if self.written.is_ok() && self.last_row.replace(tick) != Some(tick) {
            let values: Vec<_> = simulation.metrics().iter().map(|metric| metric.value).collect();
            self.written = self.rows.serialize((tick, values));
        }
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn finish(mut self, simulation: &Simulation) -> Result<(), FileError> {
        let _ = self.add_row(simulation);
        let draft =
            self.rows.into_inner().map_err(|error| FileError::new(&self.path, format!("cannot write it: {error}")))?;
        draft.finish(self.written.map_err(Into::into))
    }
}
