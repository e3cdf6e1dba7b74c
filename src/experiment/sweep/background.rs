//! A sweep that runs on its own threads, for a window to watch.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
};

use super::*;

/// How far a [`Background`] sweep has come.
pub struct Progress {
    /// What its runs so far add up to.
    pub summary: Summary,
    /// How many of them were on record when it started.
    pub earlier: usize,
    /// How it ended, once it has and the tables and the report are written.
    pub ending: Option<Result<(), FileError>>,
}

struct Shared {
    sweep: Sweep,
    progress: Mutex<Progress>,
    cancelled: AtomicBool,
}

/// The handle of a sweep. Dropping it stops the sweep, whose finished runs stay on record.
pub struct Background(Arc<Shared>);

impl Background {
    /// Starts a sweep, or carries it on.
    pub fn start(sweep: Sweep, threads: usize) -> Self {
        let progress = Mutex::new(Progress { summary: Summary::new(&sweep.plan), earlier: 0, ending: None });
        let shared = Arc::new(Shared { sweep, progress, cancelled: AtomicBool::new(false) });
        let handle = Self(shared.clone());
        thread::spawn(move || {
            let ending = shared.run(threads);
            shared.progress().ending = Some(ending);
        });
        handle
    }

    /// The plan and the folder.
    pub fn sweep(&self) -> &Sweep {
        &self.0.sweep
    }

    /// How far it has come. Finished runs wait while this is held.
    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.progress()
    }

    /// Drops the runs that are under way, and gathers the rest.
    pub fn stop(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Shared {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self, threads: usize) -> Result<(), FileError> {
        let sweep = &self.sweep;
        // A record that cannot be read is reported when all are gathered.
        let take_in = |run| drop(self.progress().summary.add(sweep, sweep.plan.run(run), |_| {}));
        for run in sweep.runs_made() {
            take_in(run);
            self.progress().earlier += 1;
        }
        let worked = sweep.work(&sweep.runs_to_make(), threads, &self.cancelled, take_in);
        let summary = sweep.gather()?;
        self.progress().summary = summary;
        worked
    }
}
