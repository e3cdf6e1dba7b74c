//! Making one run, and the file that it leaves: headings, a row for each sample, and one on how it ended.

use std::{
    any::Any,
    ops::ControlFlow,
    panic::{self, AssertUnwindSafe},
    time::Instant,
};

use super::{folder::make_folder, *};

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
pub struct Reading {
    /// The tick.
    pub tick: Tick,
    /// One value for each of the plan's metrics, unless it is missing.
    pub values: Vec<Option<f64>>,
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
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
    pub last: Reading,
    /// Whether its record is of format 1.
    #[serde(skip)]
    pub is_of_format_1: bool,
}

impl Sweep {
    /// Makes a run and puts it on record, unless it is cancelled first. Gives whether it is on record.
    pub(super) fn perform(&self, run: usize, cancelled: &AtomicBool) -> Result<bool, FileError> {
        self.put_on_record(run, |log| simulate(&self.plan, self.plan.run(run), log, cancelled))
    }

    fn put_on_record(&self, run: usize, make: impl FnOnce(&mut CsvFile) -> Attempt) -> Result<bool, FileError> {
        make_folder(&self.record_folder(run))?;
        let mut log =
            CsvFile::with(csv::WriterBuilder::new().flexible(true).has_headers(false), &self.record_path(run))?;
        log.add((TICK, &self.plan.metrics));
        // A fault in one run's world must not take the others with it.
        let attempt = AssertUnwindSafe(|| make(&mut log));
        let failure = |error: Error| Some(RunResult { error: error.cause, ..RunResult::default() });
        let outcome = panic::catch_unwind(attempt).unwrap_or_else(|panic| Err(describe_panic(&*panic)));
        let Some(outcome) = outcome.unwrap_or_else(failure) else { return Ok(false) };
        log.add(outcome);
        log.finish().map(|()| true)
    }

    /// Reads a run that is on record, and shows each of its samples to `each`.
    pub fn read(&self, run: usize, mut each: impl FnMut(&Reading)) -> Result<RunResult, FileError> {
        let path = self.record_path(run);
        let damaged = |cause: &dyn std::fmt::Display| {
            FileError::new(&path, format!("cannot read it: {cause}; delete it, and the sweep makes that run again"))
        };
        let rows = csv::ReaderBuilder::new().flexible(true).has_headers(false).from_path(&path);
        let (mut last, mut columns) = (Reading::default(), None);
        for row in rows.map_err(|error| damaged(&error))?.records() {
            let row = row.map_err(|error| damaged(&error))?;
            if &row[0] == TICK {
                columns = Some(RecordColumns::new(&self.plan, &row.iter().skip(1).collect::<Vec<_>>(), None));
                continue;
            } else if row[0].parse::<Tick>().is_err() {
                let is_of_format_1 = columns.is_none_or(|columns| columns.format_1.is_some());
                let outcome =
                    RunResult { last, is_of_format_1, ..row.deserialize(None).map_err(|error| damaged(&error))? };
                let is_whole = outcome.ending == Ending::Failed || !outcome.last.values.is_empty();
                return if is_whole { Ok(outcome) } else { Err(damaged(&"it has no sample")) };
            }
            let unnamed = || RecordColumns::new(&self.plan, &format_1::columns(&self.plan), Some(self.plan.run(run)));
            let (tick, values): (Tick, Vec<_>) = row.deserialize(None).map_err(|error| damaged(&error))?;
            let values = columns.get_or_insert_with(unnamed).arrange(&self.plan, &values);
            last = Reading { tick, values: values.ok_or_else(|| damaged(&"a row has the wrong length"))? };
            each(&last);
        }
        Err(damaged(&"it is cut short"))
    }
}

/// Where a record has the plan's metrics. It lacks those that the world gained after it was made.
struct RecordColumns {
    places: Vec<Option<usize>>,
    count: usize,
    /// The run, if its record is of format 1.
    format_1: Option<SweepRun>,
}

impl RecordColumns {
    fn new(plan: &Plan, names: &[&str], format_1: Option<SweepRun>) -> Self {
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

/// Adds a sample to a record, and gives whether it meets a stop condition.
fn add_sample(log: &mut CsvFile, simulation: &Simulation, stops: &[Stop]) -> bool {
    let metrics = simulation.metrics();
    log.add((simulation.tick(), metrics.iter().map(|metric| metric.value).collect::<Vec<_>>()));
    stops.iter().any(|stop| stop.is_met_by(&metrics))
}

/// How a run ended, nothing if it was cancelled, or why it failed.
type Attempt = Result<Option<RunResult>, Error>;

fn simulate(plan: &Plan, run: SweepRun, log: &mut CsvFile, cancelled: &AtomicBool) -> Attempt {
    let mut simulation = Simulation::new(plan.scene(run)?);
    let (started, mut ending) = (Instant::now(), None);
    // Conditions wait for the first ticks, since many a metric starts at 0.
    add_sample(log, &simulation, &[]);
    let ends_with_life = plan.stops.contains(&Stop::Extinction);
    simulation.run_with(plan.ticks, |simulation| {
        let (ticks, extinct) = (simulation.tick() - plan.first_tick, ends_with_life && simulation.population() == 0);
        if extinct || ticks == plan.ticks || ticks.is_multiple_of(plan.every) {
            let stopped = add_sample(log, simulation, &plan.stops) || extinct;
            let finished = ticks == plan.ticks || log.has_failed();
            ending = if stopped { Some(Ending::Stopped) } else { finished.then_some(Ending::Finished) };
        }
        if ending.is_some() || cancelled.load(Ordering::Relaxed) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })?;
    Ok(ending.map(|ending| RunResult {
        ending,
        sim_seconds: started.elapsed().as_secs_f64(),
        state_hash: format!("{:016x}", simulation.state_hash()),
        organism_ticks: simulation.organism_ticks(),
        ..RunResult::default()
    }))
}

fn describe_panic(panic: &(dyn Any + Send)) -> Error {
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::system(message.unwrap_or("no cause is known")).within("internal error")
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
        let panicking = |log: &mut CsvFile| {
            let mut simulation = Simulation::new(sweep.plan.scene(sweep.plan.run(1)).unwrap());
            let after_tick = |simulation: &Simulation| {
                add_sample(log, simulation, &[]);
                assert!(simulation.tick() < 3, "a fault, in a rule");
                ControlFlow::Continue(())
            };
            simulation.run_with(5, after_tick).map(|()| None)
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
