//! What a host hears back from a run.

use std::{
    mem::{discriminant, take},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::{Overview, Survey, as_text};
use crate::{
    basics::{OrganismId, Tick, serde_with},
    history::{Entry, Series},
    sim::{AnyGenome, Event, Kind},
    view::{Ancestor, Fact, Frame},
};

/// Something that a run has to tell. Notices aside, only the latest of each sort is kept, so none pile up unread.
#[derive(Serialize, Deserialize)]
pub enum Update {
    /// A run has started. No status, frame or survey of an earlier one follows.
    Started(Setup),
    /// How the run stands.
    Status(Status),
    /// The answer to a [`super::FrameRequest`].
    Frame(Box<FrameReply>),
    /// The history, while it is wanted.
    Survey(Arc<Survey>),
    /// How a command turned out.
    Notice(Notice),
    /// A preset or a file that was opened, or a file that was saved.
    File(PathBuf),
    /// A file that was refused for its unknown keys and can be opened without them, and the refusal in words.
    UnknownKeys(PathBuf, String),
    /// Where some organisms have been spawned.
    Arrivals(#[serde(with = "serde_with::points")] Vec<Vec2>),
    /// The place and the radius of an organism that the run has selected for the host to look at.
    PointedOut(#[serde(with = "serde_with::point")] Vec2, f32),
}

/// What stays the same throughout a run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    /// The kind of world.
    #[serde(with = "as_text::kind")]
    pub kind: Kind,
    /// The scene's title.
    pub title: String,
    /// The scene's description.
    pub description: String,
    /// The seed.
    pub seed: u64,
    /// Whether that was drawn at random when the scene was opened.
    pub has_fresh_seed: bool,
    /// The value that each parameter had in the scene as it was opened, before any changes and restarts.
    pub scene_values: Vec<String>,
    /// The events that the scene sets.
    pub events: Vec<(Tick, Event)>,
    /// The rectangle that holds the whole picture.
    #[serde(with = "serde_with::rect")]
    pub bounds: Rect,
    /// What to show first.
    #[serde(with = "serde_with::rect")]
    pub opening_area: Rect,
}

/// How a run stands.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Status {
    /// The last tick that was run.
    pub tick: Tick,
    /// The sum of the populations of all the ticks that were run.
    pub organism_ticks: u64,
    /// Whether ticks are stopped.
    pub paused: bool,
    /// The measured speed.
    pub ticks_per_second: f32,
    /// The number of living organisms.
    pub population: usize,
    /// The number of rounds that have finished, if the world's time runs in rounds.
    pub rounds: Option<u64>,
    /// The rounds that are still to be skipped.
    pub skipping: u64,
    /// Whether it is running at full speed until a first takes hold.
    pub skipping_to_first: bool,
    /// The firsts that have taken hold by the last tick that the run has reached, oldest first.
    pub firsts: Vec<Arc<Entry>>,
    /// How many more can take hold after the present tick.
    pub firsts_to_come: usize,
    /// The value of each parameter.
    pub values: Vec<String>,
    /// The world's figures.
    pub figures: Vec<Fact>,
    /// The population chart.
    pub series: Series,
    /// What the timeline shows.
    pub timeline: Overview,
    /// The id and the last genome of the last organism that was selected and had one.
    pub genome: Option<(OrganismId, AnyGenome)>,
    /// The selected organism's line, from its earliest ancestor to itself, as it was when last seen alive.
    pub ancestry: Arc<[Ancestor]>,
    /// The length of the film that is being recorded.
    pub film: Option<Duration>,
    /// The database that the history is being recorded in.
    pub history_file: Option<PathBuf>,
}

/// One frame of the world.
#[derive(Default, Serialize, Deserialize)]
pub struct FrameReply {
    /// The tick that it shows.
    pub tick: Tick,
    /// What was seen. A selected organism that has died keeps its last inspection here.
    pub frame: Frame,
    /// Whether the selected organism has died or gone.
    pub selection_ended: bool,
}

/// Something to tell the user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    /// A command was carried out.
    Done(String),
    /// A command failed, and changed nothing.
    Failed(String),
}

impl Notice {
    /// That a file was saved, or why it was not.
    pub fn of_saving(outcome: Result<&Path, impl ToString>) -> Self {
        match outcome {
            Ok(path) => Self::Done(format!("Saved {}", path.display())),
            Err(error) => Self::Failed(error.to_string()),
        }
    }
}

/// The updates that the runner has sent and the host has yet to take, oldest first.
#[derive(Clone, Default)]
pub(super) struct Mailbox(Arc<Mutex<Vec<Update>>>);

impl Mailbox {
    pub fn unread(&self) -> MutexGuard<'_, Vec<Update>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds an update, in place of those that it makes stale.
    pub fn post(&self, new: Update) {
        let mut unread = self.unread();
        unread.retain(|old| match (old, &new) {
            (Update::Notice(_), _) => true,
            (Update::Status(_) | Update::Frame(_) | Update::Survey(_), Update::Started(_)) => false,
            _ => discriminant(old) != discriminant(&new),
        });
        unread.push(new);
    }

    pub fn take(&self) -> Vec<Update> {
        take(&mut self.unread())
    }
}
