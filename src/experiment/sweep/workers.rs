//! Making a sweep's runs on this machine's threads.

use std::{
    str::FromStr,
    sync::{OnceLock, atomic::AtomicUsize},
    thread,
};

use super::*;

/// One task's part of some runs: those whose places leave the remainder `index` when divided by `of`.
#[derive(Clone, Copy, Debug)]
pub struct TaskShare {
    index: usize,
    of: usize,
}

impl TaskShare {
    /// Its part of the runs that a file lists by number, or with no file, of all the plan's.
    pub fn among(self, list: Option<&Path>, plan: &Plan) -> Result<Vec<usize>, FileError> {
        let read = |path| {
            let number = |line: &str| line.parse().ok().filter(|&run| run < plan.runs());
            let runs: Option<Vec<usize>> = files::read_text(path)?.lines().map(number).collect();
            runs.ok_or_else(|| FileError::new(path, "it is no list of this plan's runs"))
        };
        let runs = list.map_or_else(|| Ok((0..plan.runs()).collect()), read)?;
        Ok(runs.into_iter().skip(self.index).step_by(self.of).collect())
    }
}

impl FromStr for TaskShare {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = text.split_once('/').and_then(|(index, of)| Some((index.parse().ok()?, of.parse().ok()?)));
        let share = share.filter(|(index, of)| index < of).map(|(index, of)| Self { index, of });
        share.ok_or("it takes the form I/N, with I from 0 to N - 1")
    }
}

impl Sweep {
    /// Makes those of these runs that are not yet on record, and tells `done` the number of each.
    ///
    /// A run that cannot be written stops no other. The first such error comes back at the end.
    pub fn work(
        &self,
        runs: &[usize],
        threads: usize,
        cancelled: &AtomicBool,
        done: impl Fn(usize) + Sync,
    ) -> Result<(), FileError> {
        let is_to_make = |run: usize| !self.record_path(run).is_file();
        let workers = runs.iter().filter(|&&run| is_to_make(run)).take(threads).count();
        let (taken, first_error) = (AtomicUsize::new(0), OnceLock::new());
        let take = || runs.get(taken.fetch_add(1, Ordering::Relaxed)).copied();
        let work = || {
            while let Some(run) = take().filter(|_| !cancelled.load(Ordering::Relaxed)) {
                match if is_to_make(run) { self.perform(run, cancelled) } else { Ok(false) } {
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
                    Err(error) => drop(first_error.set(FileError::new(&self.folder, Error::system(error)))),
                });
            }
        });
        first_error.into_inner().map_or(Ok(()), Err)
    }
}
