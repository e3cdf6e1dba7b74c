//! A simulation that runs on its own thread, in real time, for a window to watch and steer.

mod chronicle;
mod filming;
mod keeping;
mod opening;
mod pace;
mod rewinding;
mod run;
mod runner;

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::math::{Rect, Vec2};
pub use chronicle::Survey;
pub use opening::{Drawing, Opening};
pub use pace::Pace;
pub use rewinding::Overview;
pub use runner::{Look, Runner};

use crate::{
    history::Series,
    scene::FileError,
    sim::{AnyGenome, Event, Fact, Frame, Kind, OrganismId, Scene, Tick},
};

/// What the runner has to tell. Only the latest of each is kept, so nothing piles up unread.
#[derive(Default)]
pub struct News {
    /// A run has started.
    pub started: Option<Setup>,
    /// How the run stands.
    pub status: Option<Status>,
    /// The answer to a [`Look`].
    pub sight: Option<Sight>,
    /// The history, while it is wanted.
    pub survey: Option<Survey>,
    /// How requests turned out, oldest first.
    pub notices: Vec<Notice>,
    /// A preset or a file that was opened, or a file that was saved.
    pub file: Option<PathBuf>,
    /// A file that was refused for its unknown keys, and can be opened without them.
    pub unknown_keys: Option<(PathBuf, FileError)>,
    /// Where some organisms have been spawned.
    pub arrivals: Vec<Vec2>,
}

/// What stays the same throughout a run.
#[derive(Clone)]
pub struct Setup {
    /// The kind of world.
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
    pub bounds: Rect,
    /// What to show first.
    pub opening_area: Rect,
}

/// How a run stands.
#[derive(Clone, Default)]
pub struct Status {
    /// The last tick that was run.
    pub tick: Tick,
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
    /// The length of the film that is being recorded.
    pub film: Option<Duration>,
    /// The database that the history is being recorded in.
    pub history_file: Option<PathBuf>,
}

/// One look at the world.
#[derive(Default)]
pub struct Sight {
    /// The tick that it shows.
    pub tick: Tick,
    /// What was seen. A selected organism that has died keeps its last card here.
    pub frame: Frame,
    /// Whether the selected organism has died or gone.
    pub selection_ended: bool,
}

/// Something to tell the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A request was carried out.
    Done(String),
    /// A request failed, and changed nothing.
    Failed(String),
}

type Request = Box<dyn FnOnce(&mut Runner) + Send>;

/// The news that the runner writes and the window takes.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<News>>);

impl Mailbox {
    fn with<T>(&self, act: impl FnOnce(&mut News) -> T) -> T {
        act(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The handle of a running simulation. Dropping it waits for requests, such as a save, and for a last autosave.
pub struct Live {
    requests: Option<Sender<Request>>,
    unanswered: Arc<AtomicUsize>,
    mailbox: Mailbox,
    thread: Option<JoinHandle<()>>,
}

impl Live {
    /// Starts running a scene at its normal pace. Its [`Setup`] is in the first news.
    pub fn start(scene: Scene) -> Self {
        Self::start_with(scene, |_| {})
    }

    /// The same, but has the runner do something before its first tick.
    pub fn start_with(scene: Scene, prepare: impl FnOnce(&mut Runner)) -> Self {
        let (requests, inbox) = mpsc::channel::<Request>();
        let (mailbox, unanswered) = (Mailbox::default(), Arc::new(AtomicUsize::new(0)));
        let (mut runner, open) = (Runner::new(scene, mailbox.clone()), unanswered.clone());
        prepare(&mut runner);
        let thread = thread::spawn(move || {
            loop {
                let first = match inbox.recv_timeout(runner.idle_time()) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    first => first.ok(),
                };
                let answered = first.into_iter().chain(inbox.try_iter()).map(|request| request(&mut runner)).count();
                runner.advance();
                open.fetch_sub(answered, Ordering::Release);
            }
            runner.close();
            runner.stop_recording_history();
        });
        Self { requests: Some(requests), unanswered, mailbox, thread: Some(thread) }
    }

    /// Has the runner do something between two ticks. Requests are carried out in order.
    pub fn ask(&self, request: impl FnOnce(&mut Runner) + Send + 'static) {
        self.unanswered.fetch_add(1, Ordering::Relaxed);
        if self.requests.as_ref().is_none_or(|requests| requests.send(Box::new(request)).is_err()) {
            self.unanswered.fetch_sub(1, Ordering::Relaxed);
            let stopped = Notice::Failed("the simulation has stopped on an internal error".into());
            self.mailbox.with(|news| news.notices = vec![stopped]);
        }
    }

    /// Whether every request so far has been carried out, and shows in the news.
    pub fn is_settled(&self) -> bool {
        self.unanswered.load(Ordering::Acquire) == 0
    }

    /// Takes all that has happened since the last call.
    pub fn news(&self) -> News {
        self.mailbox.with(std::mem::take)
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.requests = None;
        // A panic on the thread has already been reported there.
        self.thread.take().map(JoinHandle::join);
    }
}
