//! Keeps threads awake between the parallel rules of a small arena. It changes nothing but the speed.
//!
//! An idle thread of the pool sleeps after a few microseconds, and waking it takes a good part of a short tick.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{creature::share_of, statistics::Ledger};

/// A thread stands by until it has had no work for this long, and for no longer than `LONGEST` in all.
const PATIENCE: Duration = Duration::from_micros(100);
const LONGEST: Duration = Duration::from_millis(5);

/// Each thread that stands by, or has been asked to, holds a clone of `on_duty`.
pub fn call_threads(ledger: Res<Ledger>, on_duty: Local<Arc<()>>) {
    let creatures = ledger.living();
    let wanted = creatures.div_ceil(share_of(creatures)).min(rayon::current_num_threads());
    for _ in Arc::strong_count(&on_duty)..wanted {
        let duty = Arc::clone(&on_duty);
        rayon::spawn(move || {
            stand_by();
            drop(duty);
        });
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
