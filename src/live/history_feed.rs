//! Sending the run's history to the window, and recording it in a file.

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{Notice, Runner, Update, as_text, run::Run};
use crate::{
    basics::SpeciesId,
    database::Recorder,
    files::FileError,
    history::{Difference, History, differences},
    sim::Simulation,
    timeline::Moment,
    view::{FoodWeb, GuidePage},
};

/// The least time between two surveys of a world that is running.
const SURVEY_PERIOD: Duration = Duration::from_millis(250);

/// The history as it stands, to be looked at.
#[derive(Serialize, Deserialize)]
pub struct Survey {
    /// See [`History::survey`].
    #[serde(with = "as_text::history")]
    pub history: History,
    /// The species that was asked about.
    pub species: Option<SpeciesId>,
    /// How its founder's genes differ from those of its parent's. With no parent, all of them do.
    pub differences: Vec<Difference>,
    /// The living body plans, if the world has a story.
    pub field_guide: Vec<GuidePage>,
    /// Who has lately eaten whom, if it has.
    pub food_web: FoodWeb,
}

impl Survey {
    fn new(history: &History, simulation: &Simulation, species: Option<SpeciesId>) -> Self {
        let history = history.survey(simulation, species);
        let mut line = species.into_iter().flat_map(|id| history.lineage().line_of(id));
        let mut genes = || line.next().and_then(|record| simulation.genes_of(&record.genome)).unwrap_or_default();
        let (own, parents) = (genes(), genes());
        drop(line);
        let (field_guide, food_web) = (simulation.field_guide(), simulation.food_web());
        Self { species, differences: differences(parents, own), history, field_guide, food_web }
    }
}

/// What the runner does with one run's history, besides keeping it.
#[derive(Default)]
pub(super) struct HistoryFeed {
    recorder: Option<Recorder>,
    /// Why recording has just stopped.
    failure: Option<FileError>,
    /// Whether the window wants surveys, and about which species.
    wanted: Option<Option<SpeciesId>>,
    surveyed: Option<Moment>,
    flushed: Option<Moment>,
    survey_due: Option<Instant>,
}

impl HistoryFeed {
    pub fn want_surveys(&mut self, wanted: Option<Option<SpeciesId>>) {
        (self.wanted, self.surveyed, self.survey_due) = (wanted, None, None);
    }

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
        if self.feed.flushed.replace(self.timeline.now()) != Some(self.timeline.now()) {
            self.feed.record(|recorder| recorder.flush(&self.simulation, &self.history));
        }
    }

    /// Has surveys and any recording follow a jump in time.
    pub(super) fn note_jump(&mut self) {
        (self.feed.surveyed, self.feed.flushed) = (None, None);
        if let Some(recorder) = &mut self.feed.recorder {
            recorder.jump(&self.simulation, &self.history, self.timeline.next_edit());
        }
    }
}

impl Runner {
    pub fn record_history(&mut self, path: &Path) {
        self.stop_recording_history();
        match Recorder::start(path, Recorder::EVERY, &self.run.simulation, &self.run.history) {
            Ok(recorder) => self.run.feed.recorder = Some(recorder),
            Err(error) => self.fail(error),
        }
    }

    pub fn stop_recording_history(&mut self) {
        let Some(recorder) = self.run.feed.recorder.take() else { return };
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
        let Run { simulation, history, feed, timeline, .. } = &mut self.run;
        let now = Some(timeline.now());
        let is_due = self.paused || feed.survey_due.is_none_or(|due| due <= Instant::now());
        if let Some(species) = feed.wanted.filter(|_| is_due && feed.surveyed != now) {
            let started = Instant::now();
            let survey = Survey::new(history, simulation, species);
            // However large the world, surveys take a twentieth of the time at most.
            (feed.surveyed, feed.survey_due) = (now, Some(started + SURVEY_PERIOD.max(20 * started.elapsed())));
            self.mailbox.post(Update::Survey(Arc::new(survey)));
        }
        if let Some(error) = feed.failure.take() {
            self.fail(error);
        }
    }
}
