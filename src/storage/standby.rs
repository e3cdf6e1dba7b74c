//! Keeps threads awake between the parallel rules of a small world. It changes nothing but the speed.
//!
//! An idle thread of the pool sleeps after a few microseconds, and waking it takes a good part of a short tick.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// A thread stands by until it has had no work for this long, and for no longer than `LONGEST` in all.
const PATIENCE: Duration = Duration::from_micros(400);
const LONGEST: Duration = Duration::from_millis(5);

/// For a system to keep as a `Local`. Each thread that stands by, or has been asked to, holds a clone.
#[derive(Default)]
pub struct Standby(Arc<()>);

impl Standby {
    /// Has so many threads awake, this one among them, as far as the pool has them.
    pub fn call(&self, threads: usize) {
        for _ in Arc::strong_count(&self.0)..threads.min(rayon::current_num_threads()) {
            let duty = Arc::clone(&self.0);
            rayon::spawn(move || {
                stand_by();
                drop(duty);
            });
        }
    }
}

fn stand_by() {
    let started = Instant::now();
    let mut last_work = started;
    while last_work.elapsed() < PATIENCE && last_work - started < LONGEST {
        match rayon::yield_now() {
            Some(rayon::Yield::Executed) => last_work = Instant::now(),
            _ => std::hint::spin_loop(),
        }
    }
}
