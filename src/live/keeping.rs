//! Autosave: in the background as a run goes on, and once more before it is left.

use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{Notice, Runner};
use crate::{
    home::{Autosaves, RunId},
    scene::FileError,
    sim::grouped,
    timeline::Moment,
};

const FIRST_AFTER: Duration = Duration::from_secs(5);
const PERIOD: Duration = Duration::from_secs(30);
/// Where a save is slow, saves are this many times its cost apart.
const COST_RATIO: u32 = 20;

/// The last moment of a run, and the number of times that it has taken another course.
type Revision = (Moment, u64);

/// How one run's autosaves stand.
pub(super) struct Keeping {
    id: RunId,
    /// What there is no need to save: the start, or what was last saved.
    safe: Revision,
    due: Instant,
    writer: Option<JoinHandle<Result<(Revision, Duration), FileError>>>,
    /// Whether the user has been told that leaving it would lose it.
    warned: bool,
}

impl Keeping {
    pub fn new(start: Moment) -> Self {
        Self { id: RunId::fresh(), safe: (start, 0), due: Instant::now() + FIRST_AFTER, writer: None, warned: false }
    }

    /// Saves from now on as another run, so that the saves so far are not replaced.
    pub fn fork(&mut self) {
        self.id = RunId::fresh();
    }
}

impl Runner {
    /// Turns autosave on.
    pub fn keep_runs_in(&mut self, autosaves: Autosaves) {
        self.autosaves = Some(autosaves);
    }

    /// Replaces the run with one that was autosaved, and goes on saving it as that.
    pub fn continue_run(&mut self, id: RunId) {
        if id == self.run.keeping.id {
            return self.tell(Notice::Done("That is the run that is open".into()));
        }
        match self.autosaves.as_ref().map(|autosaves| autosaves.open(id)) {
            Some(Ok((scene, fault))) => {
                if !self.start(scene) {
                    return;
                }
                self.run.keeping.id = id;
                if let Some(fault) = fault {
                    self.fail(format!("{fault}. The autosave before it was opened instead."));
                }
            }
            Some(Err(error)) => self.fail(error),
            None => {}
        }
    }

    fn revision(&self) -> Revision {
        (self.run.timeline.end(), self.run.timeline.branches())
    }

    /// Where to save the run, if it has anything to lose.
    fn unsaved(&self) -> Option<Autosaves> {
        self.autosaves.clone().filter(|_| self.revision() != self.run.keeping.safe)
    }

    /// The time until autosave next has something to do.
    pub(super) fn time_to_autosave(&self) -> Duration {
        match self.run.keeping.writer {
            Some(_) => Duration::from_millis(200),
            None if self.unsaved().is_some() => self.run.keeping.due.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        }
    }

    /// Starts writing the furthest moment that the run has reached.
    fn start_autosave(&mut self, autosaves: Autosaves) {
        let (started, revision, id) = (Instant::now(), self.revision(), self.run.keeping.id);
        let scene = self.run.furthest();
        let write = move || autosaves.write(id, &scene).map(|()| (revision, started.elapsed()));
        self.run.keeping.writer = Some(thread::spawn(write));
    }

    /// Waits for any save under way.
    fn finish_autosave(&mut self) -> Result<(), FileError> {
        let keeping = &mut self.run.keeping;
        let Some(writer) = keeping.writer.take() else { return Ok(()) };
        keeping.due = Instant::now() + PERIOD;
        // A panic has been reported on its own thread, and leaves the run unsaved.
        if let Ok(outcome) = writer.join() {
            let (revision, cost) = outcome?;
            (keeping.safe, keeping.due) = (revision, keeping.due.max(Instant::now() + COST_RATIO * cost));
        }
        Ok(())
    }

    pub(super) fn autosave_if_due(&mut self) {
        match &self.run.keeping.writer {
            Some(writer) if writer.is_finished() => {
                self.finish_autosave().unwrap_or_else(|error| self.fail(format!("Autosave failed: {error}")));
            }
            None if self.run.keeping.due <= Instant::now() => {
                self.unsaved().into_iter().for_each(|autosaves| self.start_autosave(autosaves));
            }
            _ => {}
        }
    }

    /// Saves whatever is unsaved, and waits for it.
    fn autosave_now(&mut self) -> Result<(), FileError> {
        // If that one failed, the next has all that it had.
        self.finish_autosave().ok();
        self.unsaved().into_iter().for_each(|autosaves| self.start_autosave(autosaves));
        self.finish_autosave()
    }

    /// Finishes what is being written, when the window has gone and only the terminal is left to tell.
    pub(super) fn close(&mut self) {
        self.end_film();
        self.autosave_now().unwrap_or_else(|error| self.fail(format!("the run could not be autosaved: {error}")));
        for notice in self.mailbox.with(|news| std::mem::take(&mut news.notices)) {
            if let Notice::Failed(text) = notice {
                eprintln!("error: {text}");
            }
        }
    }

    /// Keeps the run before it is replaced, and says whether it may be. One that cannot be kept stays, the first time.
    pub(super) fn leave_run(&mut self) -> bool {
        let had_news = self.unsaved().is_some();
        match self.autosave_now() {
            Ok(()) if had_news => {
                let tick = grouped(self.run.timeline.end().tick);
                self.tell(Notice::Done(format!(
                    "The run that you left is kept, at tick {tick}, under Recent in the gallery"
                )));
            }
            Err(error) if !std::mem::replace(&mut self.run.keeping.warned, true) => {
                self.fail(format!("This run cannot be autosaved ({error}). Save it, or ask again to leave it."));
                return false;
            }
            _ => {}
        }
        true
    }
}
