//! Gathering rows on the simulation's thread, for another thread to write.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, SyncSender, TryRecvError},
    },
    thread::{self, JoinHandle},
    time::Instant,
};

use super::{
    admission::{ANOTHER_NAME, Admitted, Landmarks, admit},
    disk::RecordingLock,
    schema::params_text,
    writer::{BatchWriter, RowBatch, Undone},
    *,
};
use crate::{history::JOINING_TICKS, output::Output, species::AnySpecies};

/// A batch goes when it is this old, or has this many rows.
const BATCH: (Duration, usize) = (Duration::from_secs(1), 20_000);
/// While the writer is held up, a batch grows to this many rows before the run waits for it.
const MOST_ROWS: usize = 200_000;
/// A batch has the state's hash if this many times the cost of the last one has passed since.
const HASHING_ONE_IN: u32 = 100;
/// How long a checkpoint waits for the writer.
const CHECKPOINT_WAIT: Duration = Duration::from_secs(5);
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
    ahead: Landmarks,
    has_met_another_course: bool,
    repeat: Option<Repeat>,
    /// The id of the first species that has not been sent.
    first_unsent: u64,
    batch: RowBatch,
    /// The rows of `series` and `census` in the batch.
    sample_rows: usize,
    sent_at: Instant,
    hash_due: Instant,
    /// That of the last batch that was sent.
    receipt: Receiver<()>,
    batches: Option<SyncSender<RowBatch>>,
    writer: Option<JoinHandle<Result<(), FileError>>>,
    _lock: RecordingLock,
}

/// The run is going over what the file already holds, so there is nothing to write.
struct Repeat {
    /// The tick that it has reached, and the id of the next species.
    tick: Tick,
    next_species: SpeciesId,
    /// The tick of an edit that the file's course has, and this one will not.
    parts_at: Option<Tick>,
    /// The edits since that tick which both courses have.
    shared_edits: usize,
}

impl Repeat {
    /// It is for between two ticks.
    fn at(simulation: &Simulation, parts_at: Option<Tick>) -> Self {
        let (tick, next_species) = (simulation.tick(), SpeciesId(simulation.species().next_id()));
        Self { tick, next_species, parts_at, shared_edits: simulation.journal_events().len() }
    }

    /// An edit is made between ticks, and what the world does itself is stamped with the next one.
    fn is_edited(&self, simulation: &Simulation) -> bool {
        simulation.journal_events().iter().filter(|event| event.tick <= self.tick).count() > self.shared_edits
    }
}

impl Recorder {
    /// The usual ticks between two rows of `series`.
    pub const EVERY: Tick = 100;

    /// Starts a new file with what `history` remembers, or carries on in one that holds this same run.
    pub fn start(path: &Path, every: Tick, simulation: &Simulation, history: &History) -> Result<Self, FileError> {
        Self::start_replacing(path, every, simulation, history, Replace::OwnKind)
    }

    /// Like [`Self::start`]. With [`Replace::Anything`], what the file holds that is not this run's gives way.
    pub fn start_replacing(
        path: &Path,
        every: Tick,
        simulation: &Simulation,
        history: &History,
        replace: Replace,
    ) -> Result<Self, FileError> {
        Output::History.check(path, replace)?;
        let lock = RecordingLock::on(path).map_err(|error| FileError::new(path, error))?;
        let history = &history.caught_up(simulation);
        let Admitted { connection, schema, last_tick: held, gives_way, ahead } =
            admit(path, simulation, history, replace).map_err(|error| FileError::new(path, error))?;
        let (tick, file) = (simulation.tick(), path.to_owned());
        let mut writer = BatchWriter::new(connection, schema, held.unwrap_or(tick));
        // A slow disk holds the run up, so that waiting batches cannot fill the memory.
        let (batches, queue) = mpsc::sync_channel(2);
        let write = move || {
            queue.into_iter().try_for_each(|batch| writer.write(batch)).map_err(|error| {
                let end = format!("the history ends at tick {}", grouped(writer.last_tick));
                FileError::new(&file, Error::system(error).with_advice(end))
            })
        };
        let mut recorder = Self {
            path: path.to_owned(),
            every: every.max(1),
            held: held.unwrap_or(tick),
            inherited: if gives_way { tick } else { held.unwrap_or(0) },
            ahead: if gives_way { Landmarks::default() } else { ahead },
            has_met_another_course: false,
            repeat: (held > Some(tick)).then(|| Repeat::at(simulation, gives_way.then_some(tick))),
            first_unsent: 0,
            batch: RowBatch::default(),
            sample_rows: 0,
            sent_at: Instant::now(),
            hash_due: Instant::now(),
            receipt: mpsc::channel().1,
            batches: Some(batches),
            writer: Some(thread::spawn(write)),
            _lock: lock,
        };
        if recorder.repeat.is_none() {
            recorder.add_what_is_remembered(simulation, history, held);
            recorder.send(simulation, history)?;
        }
        Ok(recorder)
    }

    /// The last tick that the file held before this recording, or 0.
    pub fn inherited(&self) -> Tick {
        self.inherited
    }

    /// Whether it has failed because the run left the course that the file held.
    pub fn has_met_another_course(&self) -> bool {
        self.has_met_another_course
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds what is known of the time after `held`, which went unrecorded.
    fn add_what_is_remembered(&mut self, simulation: &Simulation, history: &History, held: Option<Tick>) {
        if held != Some(simulation.tick()) {
            let wanted = |tick: Tick| Some(tick) > held && tick < simulation.tick() && tick.is_multiple_of(self.every);
            let samples = history.samples().iter().filter(|sample| wanted(sample.tick));
            self.batch.samples.extend(samples.map(|sample| (sample.clone(), Vec::new())));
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
            if !repeat.is_edited(simulation) && repeat.parts_at != Some(repeat.tick) {
                if !self.ahead.fit(simulation) {
                    return Err(self.another_course(tick));
                }
                self.first_unsent = simulation.species().next_id();
                let next = Repeat { shared_edits: 0, ..Repeat::at(simulation, repeat.parts_at) };
                self.repeat = (tick < self.held || repeat.parts_at.is_some()).then_some(next);
                return Ok(());
            }
            self.branch(&repeat, simulation, history)?;
        }
        self.add_ended_species(simulation);
        if tick.is_multiple_of(self.every) {
            self.add_sample(simulation);
        }
        if tick.is_multiple_of(JOINING_TICKS) {
            self.add_recent_entries(tick, history);
        }
        let rows = self.batch.species.len() + self.sample_rows;
        let is_due = (rows >= BATCH.1 || self.sent_at.elapsed() >= BATCH.0)
            && (rows >= MOST_ROWS || self.receipt.try_recv() == Err(TryRecvError::Disconnected));
        if is_due { self.send(simulation, history) } else { Ok(()) }
    }

    fn another_course(&mut self, tick: Tick) -> FileError {
        self.has_met_another_course = true;
        let (end, tick) = (grouped(self.held), grouped(tick));
        let cause = format!("it holds another course of this run, up to tick {end}, which differs at tick {tick}");
        FileError::new(&self.path, format!("{cause}; {ANOTHER_NAME}"))
    }

    /// Has the file forget what follows the tick that a repeat has reached.
    fn branch(&mut self, repeat: &Repeat, simulation: &Simulation, history: &History) -> Result<(), FileError> {
        if repeat.tick < self.inherited {
            return Err(self.another_course(repeat.tick));
        }
        self.first_unsent = 0;
        let (last_tick, journal_from) = (repeat.tick, repeat.tick.saturating_sub(2 * JOINING_TICKS));
        let entries = history.journal().since(journal_from).iter().filter(|entry| entry.tick <= last_tick);
        self.post(RowBatch {
            last_tick,
            params: params_text(simulation.params()),
            undone: Some(Undone { first_species: repeat.next_species, journal_from }),
            entries: entries.cloned().collect(),
            ..RowBatch::default()
        })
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
        if let Some(repeat) = self.repeat.take_if(|repeat| repeat.is_edited(simulation)) {
            self.branch(&repeat, simulation, history)?;
        }
        if self.repeat.is_some() {
            return Ok(());
        }
        self.add_ended_species(simulation);
        self.send(simulation, &history.caught_up(simulation))
    }

    /// Flushes with the state's hash, by which a save of this moment is known, and waits a while for the writer.
    pub fn checkpoint(&mut self, simulation: &Simulation, history: &History) -> Result<(), FileError> {
        self.hash_due = Instant::now();
        self.flush(simulation, history)?;
        // Should a reader hold it up for longer, the file catches up later.
        self.receipt.recv_timeout(CHECKPOINT_WAIT).ok();
        Ok(())
    }

    /// Writes the rest, with a row for the last tick, and closes the file. An edit that was undone is left out.
    pub fn finish(mut self, simulation: &Simulation, history: &History) -> Result<(), FileError> {
        if let Some(repeat) = self.repeat.take_if(|repeat| repeat.parts_at == Some(repeat.tick)) {
            self.branch(&repeat, simulation, history)?;
        }
        self.add_sample(simulation);
        self.checkpoint(simulation, history)?;
        self.close()
    }

    fn add_sample(&mut self, simulation: &Simulation) {
        let sample = Sample::of(simulation, Vec::new());
        let least = sample.population.div_ceil(CENSUS_ONE_IN).max(1);
        let large = simulation.species().living().filter(|species| species.members >= least);
        let census: Vec<_> = large.map(|species| (species.id, species.members)).collect();
        self.sample_rows += 1 + census.len();
        self.batch.samples.push((Arc::new(sample), census));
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
        let (batch, params) = (std::mem::take(&mut self.batch), params_text(simulation.params()));
        self.sample_rows = 0;
        let hash = self.hash_if_due(simulation);
        self.post(RowBatch { last_tick: simulation.tick(), params, hash, ..batch })
    }

    fn hash_if_due(&mut self, simulation: &Simulation) -> Option<u64> {
        let started = Instant::now();
        let hash = (started >= self.hash_due).then(|| simulation.state_hash())?;
        self.hash_due = started + HASHING_ONE_IN * started.elapsed();
        Some(hash)
    }

    fn post(&mut self, mut batch: RowBatch) -> Result<(), FileError> {
        let (signature, receipt) = mpsc::channel();
        (self.held, self.sent_at, self.receipt, batch.receipt) =
            (batch.last_tick, Instant::now(), receipt, Some(signature));
        match &self.batches {
            Some(batches) if batches.send(batch).is_ok() => Ok(()),
            _ => self.close(),
        }
    }

    /// Waits for the batches that have been sent, and says how writing them went.
    fn close(&mut self) -> Result<(), FileError> {
        self.batches = None;
        let outcome = self.writer.take().and_then(|writer| writer.join().ok());
        outcome.unwrap_or_else(|| Err(FileError::new(&self.path, Error::system("recording has stopped"))))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // Whoever wants to know the outcome calls `finish`.
        self.close().ok();
    }
}
