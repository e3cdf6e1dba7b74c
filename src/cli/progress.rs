//! Running ticks on the command line: timed, with a progress bar, until done or interrupted.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use indicatif::{ProgressBar, ProgressStyle};

use super::*;
use crate::interrupt;

/// A bar with a time estimate, which shows only on a terminal.
pub fn bar(length: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar:.cyan} {human_pos} of {human_len} {msg}, {eta} left");
    ProgressBar::new(length).with_style(style.expect("the template is valid")).with_message(things)
}

/// A stretch of ticks under way. From its start, Ctrl-C ends it after the current tick.
pub struct TickProgress {
    last: Tick,
    bar: ProgressBar,
    interrupted: Arc<AtomicBool>,
    /// The wall time of the ticks so far.
    pub elapsed: Duration,
    ran: Result<(), Error>,
}

impl TickProgress {
    pub fn start(simulation: &Simulation, ticks: u64) -> Result<Self, Error> {
        let (last, bar) = (simulation.tick().saturating_add(ticks), bar(ticks, "ticks"));
        Ok(Self { last, bar, interrupted: interrupt::catch()?, elapsed: Duration::ZERO, ran: Ok(()) })
    }

    /// Runs ticks until `after_tick` breaks or the stretch ends, and says whether there are more to run.
    pub fn advance(
        &mut self,
        simulation: &mut Simulation,
        mut after_tick: impl FnMut(&Simulation) -> ControlFlow<()> + Send,
    ) -> bool {
        let (shown, started) = (!self.bar.is_hidden(), Instant::now());
        self.ran = simulation.run_with(self.last - simulation.tick(), |simulation| {
            if shown {
                self.bar.inc(1);
            }
            after_tick(simulation)?;
            if self.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.elapsed += started.elapsed();
        self.ran.is_ok() && !self.is_interrupted() && simulation.tick() < self.last
    }

    /// Runs `write` with the bar off the screen, so that the two do not mix.
    pub fn aside(&self, write: impl FnOnce()) {
        self.bar.suspend(write);
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Says why it ended early, if it did. The state is whole either way.
    pub fn finish(self, simulation: &Simulation) -> Result<(), Error> {
        self.bar.finish_and_clear();
        ensure!(self.ran.is_err() || !self.is_interrupted(), "interrupted at tick {}", simulation.tick());
        self.ran
    }
}
