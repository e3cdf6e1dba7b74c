//! Making one run, and the file that it leaves: headings, a row for each sample, and one on how it ended.

use std::{
    any::Any,
    ops::ControlFlow,
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use serde::{Deserialize, Serialize};

use super::{Plan, Run, Stop, Sweep, folder::make_folder, format_1};
use crate::{
    scene::{FileError, files::Draft},
    sim::{Simulation, Tick},
};

/// The first heading of a record.
const TICK: &str = "tick";

/// Why a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    /// It ran all its ticks.
    Finished,
    /// It met a stop condition.
    Stopped,
    /// It could not go on. It counts in no mean.
    #[default]
    Failed,
}

/// The metrics at one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    /// The tick.
    pub tick: Tick,
    /// One value for each of the plan's metrics, unless it is missing.
    pub values: Vec<Option<f64>>,
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Why.
    pub ending: Ending,
    /// The hash of its last state, as `run` prints it.
    pub state_hash: String,
    /// The turns that its organisms took.
    pub organism_ticks: u64,
    /// The wall time of its ticks.
    pub sim_seconds: f64,
    /// What went wrong, if it failed.
    pub error: String,
    /// Its last sample. It has no values if the run could not start.
    #[serde(skip)]
    pub last: Sample,
    /// Whether its record is of format 1.
    #[serde(skip)]
    pub is_of_format_1: bool,
}

impl Sweep {
    /// Makes a run and puts it on record, unless it is cancelled first. Gives whether it is on record.
    pub(super) fn perform(&self, run: usize, cancelled: &AtomicBool) -> Result<bool, FileError> {
        self.put_on_record(run, |log| simulate(&self.plan, self.plan.run(run), log, cancelled))
    }

    fn put_on_record(&self, run: usize, make: impl FnOnce(&mut Log) -> Attempt) -> Result<bool, FileError> {
        let path = self.record_path(run);
        make_folder(&self.record_folder(run))?;
        let rows = csv::WriterBuilder::new().flexible(true).has_headers(false).from_writer(Draft::open(&path)?);
        let mut log = Log { rows, written: Ok(()) };
        log.add((TICK, &self.plan.metrics));
        // A fault in one run's world must not take the others with it.
        let attempt = AssertUnwindSafe(|| make(&mut log));
        let failure = |error| Some(Outcome { error, ..Outcome::default() });
        let outcome = panic::catch_unwind(attempt).unwrap_or_else(|panic| Err(describe_panic(&*panic)));
        let Some(outcome) = outcome.unwrap_or_else(failure) else { return Ok(false) };
        log.add(outcome);
        let draft = log.rows.into_inner().map_err(|error| FileError::cannot_write(&path, error))?;
        draft.finish(log.written.map_err(Into::into)).map(|()| true)
    }

    /// Reads a run that is on record, and shows each of its samples to `each`.
    pub fn read(&self, run: usize, mut each: impl FnMut(&Sample)) -> Result<Outcome, FileError> {
        let path = self.record_path(run);
        let damaged = |cause: &dyn std::fmt::Display| {
            FileError::new(&path, format!("cannot read it: {cause}; delete it, and the sweep makes that run again"))
        };
        let rows = csv::ReaderBuilder::new().flexible(true).has_headers(false).from_path(&path);
        let (mut last, mut columns) = (Sample::default(), None);
        for row in rows.map_err(|error| damaged(&error))?.records() {
            let row = row.map_err(|error| damaged(&error))?;
            if &row[0] == TICK {
                columns = Some(Columns::new(&self.plan, &row.iter().skip(1).collect::<Vec<_>>(), None));
                continue;
            } else if row[0].parse::<Tick>().is_err() {
                let is_of_format_1 = columns.is_none_or(|columns| columns.format_1.is_some());
                let outcome =
                    Outcome { last, is_of_format_1, ..row.deserialize(None).map_err(|error| damaged(&error))? };
                let is_whole = outcome.ending == Ending::Failed || !outcome.last.values.is_empty();
                return if is_whole { Ok(outcome) } else { Err(damaged(&"it has no sample")) };
            }
            let unnamed = || Columns::new(&self.plan, &format_1::columns(&self.plan), Some(self.plan.run(run)));
            let (tick, values): (Tick, Vec<_>) = row.deserialize(None).map_err(|error| damaged(&error))?;
            let values = columns.get_or_insert_with(unnamed).arrange(&self.plan, &values);
            last = Sample { tick, values: values.ok_or_else(|| damaged(&"a row has the wrong length"))? };
            each(&last);
        }
        Err(damaged(&"it is cut short"))
    }
}

/// Where a record has the plan's metrics. It lacks those that the world gained after it was made.
struct Columns {
    places: Vec<Option<usize>>,
    count: usize,
    /// The run, if its record is of format 1.
    format_1: Option<Run>,
}

impl Columns {
    fn new(plan: &Plan, names: &[&str], format_1: Option<Run>) -> Self {
        let places = plan.metrics.iter().map(|metric| names.iter().position(|name| name == metric));
        Self { places: places.collect(), count: names.len(), format_1 }
    }

    /// The values of a row in the plan's order, if it has one for each column.
    fn arrange(&self, plan: &Plan, row: &[Option<f64>]) -> Option<Vec<Option<f64>>> {
        let at = |metric: usize| row[self.places[metric]?];
        let named = |name: &str| at(plan.metrics.iter().position(|metric| *metric == name)?);
        let holds =
            |metric: usize| self.format_1.is_none_or(|run| format_1::holds(plan, run, plan.metrics[metric], named));
        (row.len() == self.count).then(|| (0..self.places.len()).map(|it| at(it).filter(|_| holds(it))).collect())
    }
}

struct Log {
    rows: csv::Writer<Draft>,
    written: csv::Result<()>,
}

impl Log {
    fn add(&mut self, row: impl Serialize) {
        if self.written.is_ok() {
            self.written = self.rows.serialize(row);
        }
    }

    /// Adds a sample, and gives whether it meets a stop condition.
    fn sample(&mut self, simulation: &Simulation, stops: &[Stop]) -> bool {
        let metrics = simulation.metrics();
        self.add((simulation.tick(), metrics.iter().map(|metric| metric.value).collect::<Vec<_>>()));
        stops.iter().any(|stop| stop.is_met_by(&metrics))
    }
}

/// How a run ended, nothing if it was cancelled, or why it failed.
type Attempt = Result<Option<Outcome>, String>;

fn simulate(plan: &Plan, run: Run, log: &mut Log, cancelled: &AtomicBool) -> Attempt {
    let mut simulation = Simulation::new(plan.scene(run).map_err(|fault| fault.cause)?);
    let (started, mut ending) = (Instant::now(), None);
    // Conditions wait for the first ticks, since many a metric starts at 0.
    log.sample(&simulation, &[]);
    let ends_with_life = plan.stops.contains(&Stop::Extinction);
    let ran = simulation.run_with(plan.ticks, |simulation| {
        let (ticks, extinct) = (simulation.tick() - plan.first_tick, ends_with_life && simulation.population() == 0);
        if extinct || ticks == plan.ticks || ticks.is_multiple_of(plan.every) {
            let stopped = log.sample(simulation, &plan.stops) || extinct;
            let finished = ticks == plan.ticks || log.written.is_err();
            ending = if stopped { Some(Ending::Stopped) } else { finished.then_some(Ending::Finished) };
        }
        if ending.is_some() || cancelled.load(Ordering::Relaxed) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    ran.map_err(|fault| fault.cause)?;
    Ok(ending.map(|ending| Outcome {
        ending,
        sim_seconds: started.elapsed().as_secs_f64(),
        state_hash: format!("{:016x}", simulation.state_hash()),
        organism_ticks: simulation.organism_ticks(),
        ..Outcome::default()
    }))
}

fn describe_panic(panic: &(dyn Any + Send)) -> String {
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    format!("internal error: {}", message.unwrap_or("no cause is known"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Scene;

    #[test]
    fn a_run_that_panics_is_on_record_as_failed_and_counts_in_no_mean() {
        let folder = tempfile::tempdir().unwrap();
        let plan = Plan::from_ron(r#"(scene: "reservoir/classic", ticks: 5, replicates: 3)"#, |it| Scene::open(it));
        let sweep = Sweep::prepare(plan.unwrap(), folder.path()).unwrap();
        let panicking = |log: &mut Log| {
            let mut simulation = Simulation::new(sweep.plan.scene(sweep.plan.run(1)).unwrap());
            let after_tick = |simulation: &Simulation| {
                log.sample(simulation, &[]);
                assert!(simulation.tick() < 3, "a fault, in a rule");
                ControlFlow::Continue(())
            };
            simulation.run_with(5, after_tick).map(|()| None).map_err(|fault| fault.cause)
        };
        assert_eq!(sweep.put_on_record(1, panicking), Ok(true));
        sweep.work(&sweep.runs_to_make(), 1, &AtomicBool::new(false), |_| {}).unwrap();

        let summary = sweep.gather().unwrap();
        assert_eq!(summary.failures, [(1, "internal error: a fault, in a rule".to_owned())]);
        assert_eq!((summary.done, &summary.curves[0].runs[..]), (3, &[2; 6][..]));
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(read("results.csv").contains("\n1,1,1,failed,,,,") && read("report.html").contains("Run 1 failed"));
        assert!(read("summary.csv").contains("\n2,1,0,"), "two runs count, one failed and none stopped");
    }
}
