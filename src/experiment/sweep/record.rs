//! Making one run, and the file that it leaves: a row for each sample, then one on how it ended.

use std::{
    any::Any,
    ops::ControlFlow,
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use serde::{Deserialize, Serialize};

use super::{Plan, Run, Stop, Sweep, folder::make_folder};
use crate::{
    scene::{FileError, files::Draft},
    sim::{Simulation, Tick},
};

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
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Sample {
    /// The tick.
    pub tick: Tick,
    /// One value for each of the plan's metrics.
    pub values: Vec<f64>,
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
}

impl Sweep {
    /// Makes a run and puts it on record, unless it is cancelled first. Gives whether it is on record.
    pub(super) fn perform(&self, run: usize, cancelled: &AtomicBool) -> Result<bool, FileError> {
        let path = self.record_path(run);
        make_folder(&self.record_folder(run))?;
        let rows = csv::WriterBuilder::new().flexible(true).has_headers(false).from_writer(Draft::open(&path)?);
        let mut log = Log { rows, written: Ok(()) };
        // A fault in one run's world must not take the others with it.
        let attempt = AssertUnwindSafe(|| simulate(&self.plan, self.plan.run(run), &mut log, cancelled));
        let failure = |error| Some(Outcome { error, ..Outcome::default() });
        let outcome = panic::catch_unwind(attempt).unwrap_or_else(|panic| Err(describe_panic(&*panic)));
        let Some(outcome) = outcome.unwrap_or_else(failure) else { return Ok(false) };
        log.add(outcome);
        let draft =
            log.rows.into_inner().map_err(|error| FileError::new(&path, format!("cannot write it: {error}")))?;
        draft.finish(log.written.map_err(Into::into)).map(|()| true)
    }

    /// Reads a run that is on record, and shows each of its samples to `each`.
    pub fn read(&self, run: usize, mut each: impl FnMut(&Sample)) -> Result<Outcome, FileError> {
        let path = self.record_path(run);
        let damaged = |cause: &dyn std::fmt::Display| {
            FileError::new(&path, format!("cannot read it: {cause}; delete it, and the sweep makes that run again"))
        };
        let rows = csv::ReaderBuilder::new().flexible(true).has_headers(false).from_path(&path);
        let mut last = Sample::default();
        for row in rows.map_err(|error| damaged(&error))?.records() {
            let row = row.map_err(|error| damaged(&error))?;
            match row.deserialize::<Sample>(None) {
                Ok(sample) if sample.values.len() == self.plan.metrics.len() => last = sample,
                _ => return Ok(Outcome { last, ..row.deserialize(None).map_err(|error| damaged(&error))? }),
            }
            each(&last);
        }
        Err(damaged(&"it is cut short"))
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

/// Gives nothing if it is cancelled.
fn simulate(plan: &Plan, run: Run, log: &mut Log, cancelled: &AtomicBool) -> Result<Option<Outcome>, String> {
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
