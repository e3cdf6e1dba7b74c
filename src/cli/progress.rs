//! Running ticks on the command line: timed, with a progress bar, until done or interrupted.

use std::{
    error::Error,
    ops::ControlFlow,
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use crate::{interrupt, sim::Simulation};

/// How a stretch of ticks went.
pub struct Stretch {
    /// The wall time of the ticks.
    pub elapsed: Duration,
    /// Why it ended early, if it did. The state is whole either way.
    pub ending: Outcome,
}

/// A bar with a time estimate, which shows only on a terminal.
pub fn bar(length: u64, things: &'static str) -> Result<ProgressBar, Box<dyn Error>> {
    let style = ProgressStyle::with_template("{wide_bar:.cyan} {human_pos} of {human_len} {msg}, {eta} left")?;
    Ok(ProgressBar::new(length).with_style(style).with_message(things))
}

/// Runs `ticks` ticks, calling `after_tick` after each. Ctrl-C ends it after the current tick.
pub fn advance(
    simulation: &mut Simulation,
    ticks: u64,
    mut after_tick: impl FnMut(&Simulation) -> ControlFlow<()> + Send,
) -> Result<Stretch, Box<dyn Error>> {
    let interrupted = interrupt::catch()?;
    let bar = bar(ticks, "ticks")?;
    let (shown, started) = (!bar.is_hidden(), Instant::now());
    let finished = simulation.run_with(ticks, |simulation| {
        if shown {
            bar.inc(1);
        }
        after_tick(simulation)?;
        if interrupted.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let elapsed = started.elapsed();
    bar.finish_and_clear();
    let ending = match finished {
        Ok(()) if interrupted.load(Ordering::Relaxed) => {
            Err(format!("interrupted at tick {}", simulation.tick()).into())
        }
        finished => finished.map_err(Into::into),
    };
    Ok(Stretch { elapsed, ending })
}
