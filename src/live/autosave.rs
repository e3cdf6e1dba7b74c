//! Autosave: in the background as a run goes on, and once more before it is left.

use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{Notice, Runner, Update};
use crate::{
    basics::Tick,
    files::FileError,
    home::{Autosave, Autosaves, Reopened, RunId, Worth},
    sim::Scene,
    timeline::Moment,
    view::grouped,
};

const FIRST_AFTER: Duration = Duration::from_secs(5);
const PERIOD: Duration = Duration::from_secs(30);
/// Where a save is slow, saves are this many times its cost apart.
const COST_RATIO: u32 = 20;
/// A course that is abandoned is kept if it was ahead by more than so many ticks, or by about so much time.
const FAR_AHEAD: (Tick, Duration) = (2000, Duration::from_secs(60));

/// All that calls for a new save when it changes.
#[derive(Clone, Copy, PartialEq)]
struct Revision {
    end: Moment,
    branches: u64,
    lasts: bool,
}

/// How one run's autosaves stand.
pub(super) struct Autosaver {
    id: RunId,
    /// The saves that it was continued from, which its own replace.
    origin: Vec<Autosave>,
    /// Its worth, not counting the time since it was `opened`.
    worth: Worth,
    opened: Instant,
    /// What there is no need to save: the start, or what was last saved.
    safe: Revision,
    due: Instant,
    writer: Option<JoinHandle<Result<(Revision, Duration), FileError>>>,
    /// The ends of abandoned courses that are still to be written.
    abandoned: Vec<(RunId, Scene)>,
    /// Whether the user has been told that leaving it would lose it.
    warned: bool,
}

impl Autosaver {
    pub fn new(start: Moment) -> Self {
        Self {
            id: RunId::fresh(),
            origin: Vec::new(),
            worth: Worth::Passing(Duration::ZERO),
            opened: Instant::now(),
            safe: Revision { end: start, branches: 0, lasts: false },
            due: Instant::now() + FIRST_AFTER,
            writer: None,
            abandoned: Vec::new(),
            warned: false,
        }
    }

    /// The user has put work into the run, so it is never deleted unasked.
    pub fn note_edit(&mut self) {
        self.worth = Worth::Lasting;
    }

    fn worth(&self) -> Worth {
        self.worth.after(self.opened.elapsed())
    }

    /// Whether it would be a loss to give up so many of the ticks that have been `run` since it was opened.
    pub fn would_miss(&self, ticks: Tick, run: Tick) -> bool {
        ticks > FAR_AHEAD.0 || self.opened.elapsed().mul_f64(ticks as f64 / run.max(1) as f64) > FAR_AHEAD.1
    }
}

impl Runner {
    /// The run gets an id of its own, since another window may still be saving under the old one.
    pub fn continue_run(&mut self, id: RunId) {
        let Autosaver { id: own, origin, .. } = &self.run.autosaver;
        if id == *own || origin.first().is_some_and(|save| save.run == id && self.is_latest(save)) {
            return self.tell(Notice::Done("That is the run that is open".into()));
        }
        match self.autosaves.as_ref().map(|autosaves| autosaves.open(id)) {
            Some(Ok(Reopened { scene, saves, error })) => {
                if !self.start(scene) {
                    return;
                }
                let autosaver = &mut self.run.autosaver;
                (autosaver.worth, autosaver.origin) = (saves[0].worth, saves);
                autosaver.safe.lasts = autosaver.worth == Worth::Lasting;
                if let Some(error) = error {
                    self.fail(format!("{error}. The autosave before it was opened instead."));
                }
            }
            Some(Err(error)) => self.fail(error),
            None => {}
        }
    }

    fn is_latest(&self, save: &Autosave) -> bool {
        self.autosaves.as_ref().is_some_and(|autosaves| autosaves.of_run(save.run).first() == Some(save))
    }

    /// Keeps the end of a course as the run that was saved so far, and saves the new course as another.
    pub(super) fn keep_abandoned(&mut self, end: Scene) {
        // That save is of the same course, and this one has to be the later.
        self.finish_autosave().ok();
        let (autosaver, tick) = (&mut self.run.autosaver, end.state().map_or(0, |state| state.tick()));
        autosaver.abandoned.push((std::mem::replace(&mut autosaver.id, RunId::fresh()), end));
        match self.write_abandoned() {
            Ok(()) => self.tell_kept(tick),
            Err(error) => self.fail(format!("The run that you left is not saved yet: {error}")),
        }
    }

    fn write_abandoned(&mut self) -> Result<(), FileError> {
        let Autosaver { abandoned, origin, .. } = &mut self.run.autosaver;
        while let Some(((id, end), autosaves)) = abandoned.last().zip(self.autosaves.as_ref()) {
            autosaves.write(*id, Worth::Lasting, end, origin)?;
            abandoned.pop();
        }
        Ok(())
    }

    fn tell_kept(&self, tick: Tick) {
        let tick = grouped(tick);
        self.tell(Notice::Done(format!("The run that you left is kept, at tick {tick}, under Recent in the gallery")));
    }

    fn revision(&self) -> Revision {
        let (timeline, lasts) = (&self.run.timeline, self.run.autosaver.worth() == Worth::Lasting);
        Revision { end: timeline.end(), branches: timeline.branches(), lasts }
    }

    /// Where to save the run, if it has anything to lose.
    fn unsaved(&self) -> Option<Autosaves> {
        self.autosaves.clone().filter(|_| self.revision() != self.run.autosaver.safe)
    }

    /// The time until autosave next has something to do.
    pub(super) fn time_to_autosave(&self) -> Duration {
        match self.run.autosaver.writer {
            Some(_) => Duration::from_millis(200),
            None if self.unsaved().is_some() => self.run.autosaver.due.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        }
    }

    /// Starts writing the furthest moment that the run has reached.
    fn start_autosave(&mut self, autosaves: Autosaves) {
        let (started, revision, autosaver) = (Instant::now(), self.revision(), &self.run.autosaver);
        let (id, worth, origin, scene) =
            (autosaver.id, autosaver.worth(), autosaver.origin.clone(), self.run.furthest());
        let write = move || autosaves.write(id, worth, &scene, &origin).map(|()| (revision, started.elapsed()));
        self.run.autosaver.writer = Some(thread::spawn(write));
    }

    /// Waits for any save under way.
    fn finish_autosave(&mut self) -> Result<(), FileError> {
        let autosaver = &mut self.run.autosaver;
        let Some(writer) = autosaver.writer.take() else { return Ok(()) };
        autosaver.due = Instant::now() + PERIOD;
        // A panic has been reported on its own thread, and leaves the run unsaved.
        if let Ok(outcome) = writer.join() {
            let (revision, cost) = outcome?;
            (autosaver.safe, autosaver.due) = (revision, autosaver.due.max(Instant::now() + COST_RATIO * cost));
        }
        Ok(())
    }

    pub(super) fn autosave_if_due(&mut self) {
        match &self.run.autosaver.writer {
            Some(writer) if writer.is_finished() => {
                let saved = self.finish_autosave().and_then(|()| self.write_abandoned());
                saved.unwrap_or_else(|error| self.fail(format!("Autosave failed: {error}")));
            }
            None if self.run.autosaver.due <= Instant::now() => {
                self.unsaved().into_iter().for_each(|autosaves| self.start_autosave(autosaves));
            }
            _ => {}
        }
    }

    /// Saves whatever is unsaved, and waits for it.
    fn autosave_now(&mut self) -> Result<(), FileError> {
        // If that one failed, the next has all that it had.
        self.finish_autosave().ok();
        let abandoned = self.write_abandoned();
        self.unsaved().into_iter().for_each(|autosaves| self.start_autosave(autosaves));
        self.finish_autosave().and(abandoned)
    }

    /// Finishes what is being written, when the window has gone and only the terminal is left to tell.
    pub(super) fn close(&mut self) {
        self.end_film();
        self.autosave_now().unwrap_or_else(|error| self.fail(format!("the run could not be autosaved: {error}")));
        for update in self.mailbox.take() {
            if let Update::Notice(Notice::Failed(text)) = update {
                eprintln!("error: {text}");
            }
        }
    }

    /// Keeps the run before it is replaced, and says whether it may be. One that cannot be kept stays, the first time.
    pub(super) fn leave_run(&mut self) -> bool {
        let was_unsaved = self.unsaved().is_some();
        match self.autosave_now() {
            Ok(()) if was_unsaved => self.tell_kept(self.run.timeline.end().tick),
            Err(error) if !std::mem::replace(&mut self.run.autosaver.warned, true) => {
                self.fail(format!("This run cannot be autosaved ({error}). Save it, or ask again to leave it."));
                return false;
            }
            _ => {}
        }
        true
    }
}
