//! Sending the run's history to the window, and recording it in a file.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use super::{Notice, Runner, run::Run};
use crate::{
    history::{Difference, History, Recorder, differences},
    scene::FileError,
    sim::{Simulation, SpeciesId},
    timeline::Moment,
};

/// The least time between two surveys of a world that is running.
const SURVEY_PERIOD: Duration = Duration::from_millis(250);

/// The history as it stands, to be looked at.
pub struct Survey {
    /// See [`History::survey`].
    pub history: History,
    /// The species that was asked about.
    pub species: Option<SpeciesId>,
    /// How its founder's genes differ from those of its parent's. With no parent, all of them do.
    pub differences: Vec<Difference>,
}

impl Survey {
    fn new(history: &History, simulation: &Simulation, species: Option<SpeciesId>) -> Self {
        let history = history.survey(simulation, species);
        let mut line = species.into_iter().flat_map(|id| history.lineage().line_of(id));
        let mut genes = || line.next().and_then(|record| simulation.genes_of(&record.genome)).unwrap_or_default();
        let (own, parents) = (genes(), genes());
        drop(line);
        Self { species, differences: differences(parents, own), history }
    }
}

/// What the runner does with one run's history, besides keeping it.
#[derive(Default)]
pub(super) struct Chronicle {
    recorder: Option<Recorder>,
    /// Why recording has just stopped.
    failure: Option<FileError>,
    /// Whether the window wants surveys, and about which species.
    wanted: Option<Option<SpeciesId>>,
    surveyed: Option<Moment>,
    flushed: Option<Moment>,
    survey_due: Option<Instant>,
}

impl Chronicle {
    /// The file that is being recorded in.
    pub fn file(&self) -> Option<&Path> {
        self.recorder.as_ref().map(Recorder::path)
    }

    /// Has the recorder do something, if there is one. A failure ends the recording, and not the run.
    pub fn record(&mut self, act: impl FnOnce(&mut Recorder) -> Result<(), FileError>) {
        if let Some(Err(error)) = self.recorder.as_mut().map(act) {
            (self.recorder, self.failure) = (None, Some(error));
        }
    }
}

impl Run {
    /// Has all that the run has done recorded.
    pub(super) fn flush_history(&mut self) {
        if self.chronicle.flushed.replace(self.timeline.now()) != Some(self.timeline.now()) {
            self.chronicle.record(|recorder| recorder.flush(&self.simulation, &self.history));
        }
    }

    /// Has surveys and any recording follow a jump in time.
    pub(super) fn note_jump(&mut self) {
        (self.chronicle.surveyed, self.chronicle.flushed) = (None, None);
        if let Some(recorder) = &mut self.chronicle.recorder {
            recorder.jump(&self.simulation, &self.history, self.timeline.next_edit());
        }
    }
}

impl Runner {
    /// Starts or stops sending surveys.
    pub fn want_surveys(&mut self, wanted: bool, species: Option<SpeciesId>) {
        let chronicle = &mut self.run.chronicle;
        (chronicle.wanted, chronicle.surveyed, chronicle.survey_due) = (wanted.then_some(species), None, None);
    }

    /// Starts recording in a new file, or in one that holds this run.
    pub fn record_history(&mut self, path: &Path) {
        self.stop_recording_history();
        match Recorder::start(path, Recorder::EVERY, &self.run.simulation, &self.run.history) {
            Ok(recorder) => self.run.chronicle.recorder = Some(recorder),
            Err(error) => self.fail(error),
        }
    }

    /// Finishes any recording.
    pub fn stop_recording_history(&mut self) {
        let Some(recorder) = self.run.chronicle.recorder.take() else { return };
        let done = format!("Recorded the history in {}", recorder.path().display());
        match recorder.finish(&self.run.simulation, &self.run.history) {
            Ok(()) => self.tell(Notice::Done(done)),
            Err(error) => self.fail(error),
        }
    }

    /// Sends a survey if one is due, and has all that a paused run has done recorded.
    pub(super) fn tend_history(&mut self) {
        if self.paused {
            self.run.flush_history();
        }
        let Run { simulation, history, chronicle, timeline, .. } = &mut self.run;
        let now = Some(timeline.now());
        let is_due = self.paused || chronicle.survey_due.is_none_or(|due| due <= Instant::now());
        if let Some(species) = chronicle.wanted.filter(|_| is_due && chronicle.surveyed != now) {
            let started = Instant::now();
            let survey = Survey::new(history, simulation, species);
            // However large the world, surveys take a twentieth of the time at most.
            (chronicle.surveyed, chronicle.survey_due) =
                (now, Some(started + SURVEY_PERIOD.max(20 * started.elapsed())));
            self.mailbox.with(|news| news.survey = Some(survey));
        }
        if let Some(error) = chronicle.failure.take() {
            self.fail(error);
        }
    }
}
