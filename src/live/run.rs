//! One run, with all that is kept beside its simulation.

use std::{path::Path, sync::Arc};

use super::{
    Mailbox, Setup, Status, Update, autosave::Autosaver, filming::FilmRecorder, history_feed::HistoryFeed,
    pace::Speedometer, rewinding::Courses,
};
use crate::{
    basics::{OrganismId, Tick},
    history::History,
    sim::{AnyGenome, Scene, Simulation},
    timeline::Timeline,
    view::{Ancestor, Inspection},
};

/// All that ends when another scene is opened.
pub struct Run {
    pub simulation: Simulation,
    /// See [`Setup::scene_values`].
    pub scene_values: Vec<String>,
    pub history: History,
    pub timeline: Timeline,
    pub courses: Courses,
    pub autosaver: Autosaver,
    pub film: Option<FilmRecorder>,
    pub feed: HistoryFeed,
    pub speedometer: Speedometer,
    /// The selected organism's last inspection.
    pub selected: Option<Inspection>,
    /// Its id and its last genome.
    genome: Option<(OrganismId, AnyGenome)>,
    ancestry: Arc<[Ancestor]>,
    /// Whether it was born on an abandoned course, so that its id may now be another's.
    pub selected_is_lost: bool,
    /// The organism that is being dragged.
    pub held: Option<OrganismId>,
    pub skip: Option<Skip>,
    /// The tick that a journey is to, and the organism to point out there.
    pub visit: Option<(Tick, OrganismId)>,
}

/// A stretch that is being run at full speed.
#[derive(Clone, Copy)]
pub struct Skip {
    pub until: Goal,
    pub then_pause: bool,
}

/// Where a [`Skip`] ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// When so many rounds have finished. Nothing is drawn on the way.
    Rounds(u64),
    /// When more than so many firsts have taken hold, or nobody is left.
    FirstAfter(usize),
}

impl Goal {
    pub fn is_reached(self, simulation: &Simulation, history: &History) -> bool {
        match self {
            Self::Rounds(rounds) => simulation.rounds() == Some(rounds),
            Self::FirstAfter(had) => history.firsts().count() > had || simulation.population() == 0,
        }
    }
}

impl Run {
    pub fn start(scene: Scene, scene_values: Vec<String>, rewind_budget: usize, mailbox: &Mailbox) -> Self {
        let (kind, title, description, seed) =
            (scene.kind(), scene.title.clone(), scene.description.clone(), scene.seed);
        let (has_fresh_seed, events) = (scene.has_fresh_seed(), scene.events().to_vec());
        let (simulation, history) = History::start(scene);
        let setup = Setup {
            kind,
            title,
            description,
            seed,
            has_fresh_seed,
            events,
            scene_values: scene_values.clone(),
            bounds: simulation.bounds(),
            opening_area: simulation.opening_area(),
        };
        let timeline = Timeline::new(&simulation, rewind_budget);
        let run = Self {
            speedometer: Speedometer::new(simulation.tick()),
            autosaver: Autosaver::new(timeline.now()),
            simulation,
            scene_values,
            history,
            timeline,
            courses: Courses::default(),
            film: None,
            feed: HistoryFeed::default(),
            selected: None,
            genome: None,
            ancestry: Arc::default(),
            selected_is_lost: false,
            held: None,
            skip: None,
            visit: None,
        };
        mailbox.post(Update::Started(setup));
        mailbox.post(Update::Status(run.status(false)));
        run
    }

    pub fn status(&self, paused: bool) -> Status {
        Status {
            tick: self.simulation.tick(),
            organism_ticks: self.simulation.organism_ticks(),
            paused,
            ticks_per_second: if paused { 0.0 } else { self.speedometer.reading },
            population: self.simulation.population(),
            rounds: self.simulation.rounds(),
            skipping: self.rounds_to_skip(),
            skipping_to_first: matches!(self.skip, Some(Skip { until: Goal::FirstAfter(_), .. })),
            firsts: self.whole_history().firsts().cloned().collect(),
            firsts_to_come: self.history.firsts_to_come(self.simulation.kind()).len(),
            values: self.simulation.params().values(),
            figures: self.simulation.figures(),
            series: self.history.series(&self.simulation),
            timeline: self.overview(),
            genome: self.genome.clone(),
            ancestry: self.ancestry.clone(),
            film: self.film.as_ref().map(|film| film.length),
            history_file: self.feed.file().map(Path::to_owned),
        }
    }

    pub fn rounds_to_skip(&self) -> u64 {
        match (self.skip, self.simulation.rounds()) {
            (Some(Skip { until: Goal::Rounds(until), .. }), Some(finished)) => until - finished,
            _ => 0,
        }
    }

    pub fn select(&mut self, selected: Option<Inspection>) {
        (self.selected, self.selected_is_lost) = (selected, false);
        self.ancestry = Arc::default();
        self.note_selected_genome();
    }

    pub fn selected_id(&self) -> Option<OrganismId> {
        self.selected.as_ref().map(|inspection| inspection.id).filter(|_| !self.selected_is_lost)
    }

    pub fn note_selected_genome(&mut self) {
        let genome = self.selected_id().and_then(|id| Some((id, self.simulation.genomes(&[id]).pop()?)));
        if let Some((id, _)) = genome.as_ref().filter(|_| genome != self.genome || self.ancestry.is_empty()) {
            self.ancestry = self.simulation.ancestry(*id).into();
        }
        self.genome = genome.or(self.genome.take());
    }
}
