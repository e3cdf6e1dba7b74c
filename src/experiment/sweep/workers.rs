//! Making a sweep's runs on this machine's threads.

use std::{
    str::FromStr,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
};

use super::Sweep;
use crate::scene::FileError;

/// The runs whose numbers leave the remainder `index` when divided by `of`.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    index: usize,
    of: usize,
}

impl Share {
    /// Every run.
    pub const ALL: Self = Self { index: 0, of: 1 };
}

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = text.split_once('/').and_then(|(index, of)| Some((index.parse().ok()?, of.parse().ok()?)));
        let share = share.filter(|(index, of)| index < of).map(|(index, of)| Self { index, of });
        share.ok_or("it takes the form I/N, with I from 0 to N - 1")
    }
}

impl Sweep {
    /// Makes the runs of a share that are not yet on record, and tells `done` the number of each.
    ///
    /// A run that cannot be written stops no other. The first such error comes back at the end.
    pub fn work(
        &self,
        share: Share,
        threads: usize,
        cancelled: &AtomicBool,
        done: impl Fn(usize) + Sync,
    ) -> Result<(), FileError> {
        let numbers = (share.index..self.plan.runs()).step_by(share.of);
        let workers = numbers.clone().filter(|&run| !self.has(run)).take(threads).count();
        let (taken, first_error) = (AtomicUsize::new(0), OnceLock::new());
        let take = || numbers.clone().nth(taken.fetch_add(1, Ordering::Relaxed));
        let work = || {
            while let Some(run) = take().filter(|_| !cancelled.load(Ordering::Relaxed)) {
                match if self.has(run) { Ok(false) } else { self.perform(run, cancelled) } {
                    Ok(true) => done(run),
                    Ok(false) => {}
                    Err(error) => drop(first_error.set(error)),
                }
            }
        };
        thread::scope(|scope| {
            for _ in 0..workers {
                // A pool each: in a shared one, a run that waits for its own rules would start another.
                scope.spawn(|| match rayon::ThreadPoolBuilder::new().num_threads(threads / workers).build() {
                    Ok(pool) => pool.install(work),
                    Err(error) => drop(first_error.set(FileError::new(&self.folder, error))),
                });
            }
        });
        first_error.into_inner().map_or(Ok(()), Err)
    }
}
