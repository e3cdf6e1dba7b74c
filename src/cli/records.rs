//! The files that a run writes as it goes: its save, its table and its database.

use std::time::Instant;

use clap::{ArgGroup, value_parser};

use super::{
    force::Force,
    stats::{CheckedStats, Stats},
    *,
};
use crate::database::Recorder;

const CHECKPOINT_PERIOD: Duration = Duration::from_secs(3 * 60);

#[derive(Args)]
#[command(group = ArgGroup::new("tables").args(["stats", "history"]).multiple(true))]
#[command(group = ArgGroup::new("outputs").args(["save", "stats", "history"]).multiple(true))]
pub struct RunFiles {
    /// Save the scene at each checkpoint and at the end, as .ron or .ron.zst.
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// The ticks between two checkpoints [default: those of three minutes, or 10000 with --hosts].
    #[arg(long, value_name = "N", requires = "save", value_parser = value_parser!(u64).range(1..))]
    pub checkpoint_every: Option<Tick>,
    /// Write the metrics over time, as CSV. A resumed run carries on in its own.
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    /// Record species, metrics and the journal in a SQLite database. A resumed run carries on in its own.
    #[arg(long, value_name = "RUN.db")]
    history: Option<PathBuf>,
    /// The ticks between two rows of --stats and of --history. The first and last tick always get one.
    #[arg(long, value_name = "N", default_value_t = Recorder::EVERY, requires = "tables", value_parser = value_parser!(u64).range(1..))]
    every: Tick,
    #[command(flatten)]
    force: Force,
}

impl RunFiles {
    /// Finds now what would otherwise fail, or do harm, only after a long run.
    pub fn check(&self, scene: &Path) -> Result<(), Error> {
        let tables = [("--history", Output::History, &self.history), ("--stats", Output::Series, &self.stats)];
        // A save may take the place of the one that it ran on from.
        if let Some(save) = &self.save {
            let tables = tables.iter().filter_map(|(name, _, path)| Some((*name, path.as_deref()?)));
            output::check_apart(&Vec::from_iter([("--save", &**save)].into_iter().chain(tables)))?;
        }
        self.force.check(("the scene", scene), &tables)?;
        self.save.iter().try_for_each(|save| self.force.check_one(Output::Save, save))
    }

    /// Starts the table and the database, once both are known to hold no other run.
    /// A run `keeps_its_rules` unless it goes on from a save that was made under others.
    pub fn open(&self, simulation: &Simulation, history: History, keeps_its_rules: bool) -> Result<Records<'_>, Error> {
        let (every, replace) = (self.every, self.force.replace());
        let admit = |path| CheckedStats::new(path, every, replace, simulation, &history, keeps_its_rules);
        let table = self.stats.as_deref().map(admit).transpose()?;
        let record = |path| Recorder::start_replacing(path, every, simulation, &history, replace);
        let recorder = self.history.as_deref().map(record).transpose()?;
        let ends = [table.as_ref().and_then(|table| table.kept), recorder.as_ref().map(Recorder::inherited)];
        for (path, end) in [&self.stats, &self.history].into_iter().zip(ends) {
            if let Some((path, end)) = path.as_ref().zip(end.filter(|&end| end > simulation.tick())) {
                let (path, end) = (path.display(), grouped(end));
                note(&format!("{path} goes up to tick {end} already; rows are added from there"));
            }
        }
        let stats = table.map(|table| table.start(simulation)).transpose()?;
        let checkpoints = Checkpoints::after(self.checkpoint_every, simulation.tick());
        Ok(Records { files: self, history, stats, recorder, checkpoints, tabled: Ok(()), recorded: Ok(()) })
    }
}

/// When the next checkpoint is due.
enum Checkpoints {
    AtTick(Tick),
    AtTime(Instant),
}

impl Checkpoints {
    fn after(every: Option<Tick>, tick: Tick) -> Self {
        match every {
            Some(every) => Self::AtTick((tick - tick % every).saturating_add(every)),
            None => Self::AtTime(Instant::now() + CHECKPOINT_PERIOD),
        }
    }

    fn is_due(&self, tick: Tick, now: Instant) -> bool {
        match *self {
            Self::AtTick(due) => tick >= due,
            Self::AtTime(due) => now >= due,
        }
    }
}

/// The files of a run under way.
pub struct Records<'a> {
    files: &'a RunFiles,
    history: History,
    stats: Option<Stats>,
    recorder: Option<Recorder>,
    checkpoints: Checkpoints,
    tabled: Result<(), FileError>,
    recorded: Result<(), FileError>,
}

impl Records<'_> {
    /// Takes in a tick. It breaks for a checkpoint, and on a failure.
    pub fn observe(&mut self, simulation: &Simulation) -> ControlFlow<()> {
        // A history that is to be written nowhere is not kept up.
        if self.files.save.is_some() || self.recorder.is_some() {
            self.history.observe(simulation);
        }
        self.tabled = self.stats.as_mut().map_or(Ok(()), |stats| stats.observe(simulation));
        self.recorded = self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.observe(simulation, &self.history));
        let is_due = self.files.save.is_some() && self.checkpoints.is_due(simulation.tick(), Instant::now());
        if is_due || self.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn has_failed(&self) -> bool {
        self.tabled.is_err() || self.recorded.is_err()
    }

    /// Saves the run, between two ticks. The tables go first, so that a kill never leaves them behind the save.
    pub fn checkpoint(&mut self, simulation: &Simulation) {
        self.tabled = self.stats.as_mut().map_or(Ok(()), |stats| stats.end_here(simulation));
        self.recorded =
            self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.checkpoint(simulation, &self.history));
        // To stop would lose what the save could not keep, and a later one may succeed.
        if let Err(error) = self.save(simulation) {
            note(&format!("no checkpoint at tick {}: {error}", grouped(simulation.tick())));
        }
        self.checkpoints = Checkpoints::after(self.files.checkpoint_every, simulation.tick());
    }

    fn save(&self, simulation: &Simulation) -> Result<(), FileError> {
        self.files.save.as_ref().map_or(Ok(()), |path| self.history.snapshot(simulation).save(path))
    }

    /// Each file is tried whatever became of the others, so that one failure loses no more.
    pub fn finish(mut self, simulation: &Simulation) -> Result<(), Error> {
        if self.tabled.is_ok() {
            self.tabled = self.stats.as_mut().map_or(Ok(()), |stats| stats.end_here(simulation));
        }
        // A refusal leaves the save that was run from as it was, for another try.
        let is_refused = self.stats.as_ref().is_some_and(|stats| stats.has_met_another_course)
            || self.recorder.as_ref().is_some_and(Recorder::has_met_another_course);
        let saved = if is_refused { Ok(()) } else { self.save(simulation) };
        let Self { history, recorder, tabled, recorded, .. } = self;
        let recorded =
            recorded.and_then(|()| recorder.map_or(Ok(()), |recorder| recorder.finish(simulation, &history)));
        let failures = [saved, tabled, recorded].into_iter().filter_map(Result::err).map(Error::from);
        let both = |first: Error, next| Error { cause: format!("{first}\nerror: {next}"), ..first };
        failures.reduce(both).map_or(Ok(()), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_come_every_few_minutes_unless_ticks_are_given() {
        let in_minutes = |minutes: u64| Instant::now() + Duration::from_secs(60 * minutes);
        let (early, usual) = (in_minutes(1), Checkpoints::after(None, 130));
        assert!(!usual.is_due(Tick::MAX, early) && usual.is_due(131, in_minutes(5)));
        let asked = Checkpoints::after(Some(50), 130);
        assert!(!asked.is_due(149, in_minutes(60)) && asked.is_due(150, early));
    }
}
