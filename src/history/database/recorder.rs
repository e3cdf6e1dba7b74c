//! Gathering rows on the simulation's thread, for another thread to write.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    Trouble,
    admission::{admit, params_text},
    writer::{Batch, Writer},
};
use crate::{
    history::{History, Record, Sample, journal::JOINING_TICKS},
    scene::FileError,
    sim::{AnySpecies, Simulation, SpeciesId, Tick, grouped},
};

/// A batch goes when it is this old, or has this many rows.
const BATCH: (Duration, usize) = (Duration::from_secs(1), 20_000);
/// A species is in the census if it holds one in so many organisms.
const CENSUS_ONE_IN: u32 = 100;

/// Records one run in a file. After an error it is to be dropped; the file holds all up to its last batch.
pub struct Recorder {
    path: PathBuf,
    /// The ticks between two rows of `series`.
    every: Tick,
    /// The last tick that the file holds, or will when it has the batches that were sent.
    held: Tick,
    /// The last tick that it held before. Nothing up to there is ever deleted.
    inherited: Tick,
    repeat: Option<Repeat>,
    /// The id of the first species that has not been sent.
    first_unsent: u64,
    batch: Batch,
    sent_at: Instant,
    batches: Option<SyncSender<Batch>>,
    writer: Option<JoinHandle<Result<(), FileError>>>,
}

/// The run is going over what the file already holds, so there is nothing to write.
struct Repeat {
    /// The tick that it has reached, and the id of the next species.
    tick: Tick,
    next_species: SpeciesId,
    /// The tick of an edit that the file's course has, and this one will not.
    parts_at: Option<Tick>,
}

impl Repeat {
    fn at(simulation: &Simulation, parts_at: Option<Tick>) -> Self {
        Self { tick: simulation.tick(), next_species: SpeciesId(simulation.species().next_id()), parts_at }
    }
}

impl Recorder {
    /// The usual ticks between two rows of `series`.
    pub const EVERY: Tick = 100;

    /// Starts a new file with what `history` remembers, or carries on in one that holds this same run.
    pub fn start(path: &Path, every: Tick, simulation: &Simulation, history: &History) -> Result<Self, FileError> {
        let history = &history.caught_up(simulation);
        let (connection, held) = admit(path, simulation, history).map_err(|trouble| trouble.in_file(path))?;
        let (tick, file) = (simulation.tick(), path.to_owned());
        let mut writer = Writer { connection, last_tick: held.unwrap_or(tick) };
        // A slow disk holds the run up, so that waiting batches cannot fill the memory.
        let (batches, queue) = mpsc::sync_channel(2);
        let write = move || {
            queue.into_iter().try_for_each(|batch| writer.write(batch)).map_err(|Trouble(cause)| {
                FileError::new(&file, format!("{cause}; the history ends at tick {}", grouped(writer.last_tick)))
            })
        };
        let mut recorder = Self {
            path: path.to_owned(),
            every: every.max(1),
            held: held.unwrap_or(tick),
            inherited: held.unwrap_or(0),
            repeat: (held > Some(tick)).then(|| Repeat::at(simulation, None)),
            first_unsent: 0,
            batch: Batch::default(),
            sent_at: Instant::now(),
            batches: Some(batches),
            writer: Some(thread::spawn(write)),
        };
        if recorder.repeat.is_none() {
            recorder.add_what_is_remembered(simulation, history, held);
            recorder.send(simulation, history)?;
        }
        Ok(recorder)
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds what is known of the time after `held`, which went unrecorded.
    fn add_what_is_remembered(&mut self, simulation: &Simulation, history: &History, held: Option<Tick>) {
        if held != Some(simulation.tick()) {
            let wanted = |tick: Tick| Some(tick) > held && tick < simulation.tick() && tick.is_multiple_of(self.every);
            self.batch.samples.extend(history.samples().iter().filter(|sample| wanted(sample.tick)).cloned());
            self.batch.species.extend(history.lineage().oldest_first().into_iter().cloned());
            self.batch.entries.extend_from_slice(history.journal().since(held.unwrap_or(0)));
            self.batch.follows_a_gap = true;
            self.add_sample(simulation);
        }
    }

    /// Takes in a tick, after `history` has.
    pub fn observe(&mut self, simulation: &Simulation, history: &History) -> Result<(), FileError> {
        let tick = simulation.tick();
        if let Some(repeat) = self.repeat.take() {
            // An edit is made between ticks, and what the world does itself is stamped with this one.
            let edited = simulation.happenings().iter().any(|happening| happening.tick < tick);
            if !edited && repeat.parts_at != Some(repeat.tick) {
                self.first_unsent = simulation.species().next_id();
                self.repeat =
                    (tick < self.held || repeat.parts_at.is_some()).then(|| Repeat::at(simulation, repeat.parts_at));
                return Ok(());
            }
            self.abandon_what_follows(&repeat, simulation)?;
        }
        self.add_ended_species(simulation);
        if tick.is_multiple_of(self.every) {
            self.add_sample(simulation);
        }
        if tick.is_multiple_of(JOINING_TICKS) {
            self.add_recent_entries(tick, history);
        }
        let rows = self.batch.species.len() + self.batch.samples.len() + self.batch.census.len();
        if rows >= BATCH.1 || self.sent_at.elapsed() >= BATCH.0 { self.send(simulation, history) } else { Ok(()) }
    }

    fn abandon_what_follows(&mut self, repeat: &Repeat, simulation: &Simulation) -> Result<(), FileError> {
        if repeat.tick < self.inherited {
            let cause =
                format!("it holds another course of this run, up to tick {}; recording stops", grouped(self.held));
            return Err(FileError::new(&self.path, cause));
        }
        self.first_unsent = 0;
        let (last_tick, undone_from) = (repeat.tick, Some(repeat.next_species));
        self.post(Batch { last_tick, undone_from, params: params_text(simulation), ..Batch::default() })
    }

    /// Follows a run that was flushed, and has then jumped in time. What lies ahead is kept until the run takes
    /// another course: at an edit, or at `next_edit`, the tick of the first edit ahead, which is not made again.
    pub fn jump(&mut self, simulation: &Simulation, history: &History, next_edit: Option<Tick>) {
        let is_behind = simulation.tick() < self.held || simulation.tick() == self.held && next_edit.is_some();
        self.repeat = is_behind.then(|| Repeat::at(simulation, next_edit.filter(|&tick| tick <= self.held)));
        if !is_behind {
            self.first_unsent = 0;
            self.add_what_is_remembered(simulation, history, Some(self.held));
        }
    }

    /// Sends the batch so far. It is for between two ticks, as when the run is paused or saved.
    pub fn flush(&mut self, simulation: &Simulation, history: &History) -> Result<(), FileError> {
        if self.repeat.is_some() {
            return Ok(());
        }
        self.add_ended_species(simulation);
        self.send(simulation, &history.caught_up(simulation))
    }

    /// Writes the rest, with a row for the last tick, and closes the file.
    pub fn finish(mut self, simulation: &Simulation, history: &History) -> Result<(), FileError> {
        self.add_sample(simulation);
        self.flush(simulation, history)?;
        self.close()
    }

    fn add_sample(&mut self, simulation: &Simulation) {
        let sample = Sample::of(simulation, Vec::new());
        let least = sample.population.div_ceil(CENSUS_ONE_IN);
        let large = simulation.species().living().filter(|species| species.members >= least);
        self.batch.census.extend(large.map(|species| (sample.tick, species.id, species.members)));
        self.batch.samples.push(Arc::new(sample));
    }

    fn add_ended_species(&mut self, simulation: &Simulation) {
        for (species, tick) in simulation.species().ended() {
            self.add_species(species, Some(tick));
        }
    }

    fn add_species(&mut self, species: &AnySpecies, ended: Option<Tick>) {
        if species.id.0 >= self.first_unsent {
            self.batch.species.push(Record { ended, ..Record::of(species) });
        } else if ended.is_some() || species.peak > 1 {
            self.batch.fates.push((species.id, ended, species.peak));
        }
    }

    /// An entry can change for a while after it is made, so it is sent more than once.
    fn add_recent_entries(&mut self, tick: Tick, history: &History) {
        self.batch.entries.extend_from_slice(history.journal().since(tick.saturating_sub(2 * JOINING_TICKS)));
    }

    fn send(&mut self, simulation: &Simulation, history: &History) -> Result<(), FileError> {
        simulation.species().living().for_each(|species| self.add_species(species, None));
        self.add_recent_entries(simulation.tick(), history);
        self.first_unsent = simulation.species().next_id();
        let batch = std::mem::take(&mut self.batch);
        self.post(Batch { last_tick: simulation.tick(), params: params_text(simulation), ..batch })
    }

    fn post(&mut self, batch: Batch) -> Result<(), FileError> {
        (self.held, self.sent_at) = (batch.last_tick, Instant::now());
        match &self.batches {
            Some(batches) if batches.send(batch).is_ok() => Ok(()),
            _ => self.close(),
        }
    }

    /// Waits for the batches that have been sent, and says how writing them went.
    fn close(&mut self) -> Result<(), FileError> {
        self.batches = None;
        let outcome = self.writer.take().and_then(|writer| writer.join().ok());
        outcome.unwrap_or_else(|| Err(FileError::new(&self.path, "recording has stopped")))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // Whoever wants to know the outcome calls `finish`.
        self.close().ok();
    }
}
