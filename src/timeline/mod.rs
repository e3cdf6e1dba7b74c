//! Going back to any earlier moment of a run: from a snapshot, with the recorded edits made again.
//!
//! What lies ahead of a moment that was gone back to is kept until the run takes another course.

mod edits;
mod snapshots;

use std::{
    ops::{ControlFlow, RangeInclusive},
    time::{Duration, Instant},
};

use edits::Edits;
use serde::{Deserialize, Serialize};
use snapshots::Snapshots;

use crate::{
    basics::Tick,
    error::Error,
    sim::{Edit, Simulation},
};

pub use edits::Gesture;

/// The memory that a timeline may use unless it is told otherwise.
pub const USUAL_MEGABYTES: u32 = 256;

/// The bytes in so many megabytes.
pub fn budget(megabytes: u32) -> usize {
    (megabytes as usize).saturating_mul(1_000_000)
}

/// A point in a run. Several edits can fall between two ticks, so a tick alone does not name one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment {
    /// The last tick that was run.
    pub tick: Tick,
    /// The number of edits made so far.
    edits: usize,
}

/// The past of one [`Simulation`], which has to be run and edited through it.
pub struct Timeline {
    /// The most bytes that snapshots and edits may take.
    budget: usize,
    snapshots: Snapshots,
    edits: Edits,
    now: Moment,
    /// While the present is an earlier moment, the last one reached and the run as it stood there.
    ahead: Option<(Moment, Simulation)>,
    journey: Option<Journey>,
    /// The end of the course that was last abandoned, until it is taken.
    abandoned: Option<Simulation>,
    branches: u64,
}

/// A second simulation on its way to a moment. The first stays as it is until it arrives.
struct Journey {
    simulation: Simulation,
    from: Tick,
    at: Moment,
    goal: Moment,
}

impl Timeline {
    /// Starts at the simulation's present, with a budget in bytes.
    pub fn new(simulation: &Simulation, budget: usize) -> Self {
        let now = Moment { tick: simulation.tick(), edits: 0 };
        let (snapshots, edits) = Default::default();
        let mut timeline =
            Self { budget, snapshots, edits, now, ahead: None, journey: None, abandoned: None, branches: 0 };
        timeline.take_snapshot(simulation);
        timeline
    }

    /// Takes a snapshot of the present, besides those that are taken as the run goes on.
    pub fn take_snapshot(&mut self, simulation: &Simulation) {
        self.snapshots.take(self.now, simulation);
        self.keep_to_budget();
    }

    /// Sets the budget, in bytes. It is kept to from the next tick or edit that is not in the past.
    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
    }

    /// The bytes that snapshots and edits take.
    pub fn weight(&self) -> usize {
        self.snapshots.weight() + self.edits.weight()
    }

    /// The present.
    pub fn now(&self) -> Moment {
        self.now
    }

    /// The last moment that the run has reached.
    pub fn end(&self) -> Moment {
        self.ahead.as_ref().map_or(self.now, |(end, _)| *end)
    }

    /// The ticks that can be gone to.
    pub fn span(&self) -> RangeInclusive<Tick> {
        self.snapshots.first().unwrap_or(self.end()).tick..=self.end().tick
    }

    /// The run at the last moment reached, while the present is an earlier one.
    pub fn ahead(&self) -> Option<&Simulation> {
        self.ahead.as_ref().map(|(_, simulation)| simulation)
    }

    /// The tick of the first edit that lies ahead.
    pub fn next_edit(&self) -> Option<Tick> {
        self.edits.tick_of(self.now.edits)
    }

    /// How many times what lay ahead has been abandoned.
    pub fn branches(&self) -> u64 {
        self.branches
    }

    /// The run as it stood at the end of a course that has just been abandoned.
    pub fn take_abandoned(&mut self) -> Option<Simulation> {
        self.abandoned.take()
    }

    /// The ticks of edits, or of about `most` evenly spread ones.
    pub fn marks(&self, most: u64) -> Vec<Tick> {
        self.edits.ticks((self.span().end() - self.span().start()) / most + 1)
    }

    /// Makes and records an edit. On an error nothing changes.
    pub fn apply(&mut self, simulation: &mut Simulation, edit: &Edit, gesture: Gesture) -> Result<(), Error> {
        let started = Instant::now();
        simulation.apply(edit)?;
        self.journey = None;
        self.branch();
        self.edits.record(self.now.tick, edit, gesture);
        self.now.edits += 1;
        self.snapshots.offer(self.now, simulation, started.elapsed());
        self.keep_to_budget();
        Ok(())
    }

    /// Runs as [`Simulation::run_with`] does. Edits that lie ahead are not made again.
    pub fn run_with(
        &mut self,
        simulation: &mut Simulation,
        ticks: u64,
        mut after_tick: impl FnMut(&Simulation) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.journey = None;
        let mut started = Instant::now();
        simulation.run_with(ticks, |simulation| {
            if self.edits.tick_of(self.now.edits) == Some(self.now.tick) {
                self.branch();
            }
            self.now.tick = simulation.tick();
            self.ahead.take_if(|(end, _)| *end <= self.now);
            self.snapshots.offer(self.now, simulation, started.elapsed());
            self.keep_to_budget();
            let flow = after_tick(simulation);
            started = Instant::now();
            flow
        })
    }

    /// Abandons what lies ahead.
    fn branch(&mut self) {
        if let Some((_, end)) = self.ahead.take() {
            self.abandoned = Some(end);
            self.snapshots.drop_after(self.now);
            self.edits.drop_from(self.now.edits);
            self.branches += 1;
        }
    }

    fn keep_to_budget(&mut self) {
        while self.weight() > self.budget {
            let focus = self.journey.as_ref().map_or(self.now, |journey| journey.goal);
            // Thinning frees no edits, so once they are the greater part it is the start that has to go.
            if self.edits.weight() > self.budget / 2 || !self.snapshots.thin(focus.tick, self.end().tick) {
                // The present may need the first snapshot. One taken on the way back can go again.
                if self.ahead.is_some() || self.journey.is_some() {
                    return self.snapshots.drop_newest();
                }
                self.snapshots.drop_first();
                self.edits.drop_before(self.snapshots.first().unwrap_or(self.now).edits);
            }
        }
    }

    /// The moment at which the run left a tick, or the nearest that can be gone to.
    pub fn moment_at(&self, tick: Tick) -> Moment {
        let tick = tick.clamp(*self.span().start(), *self.span().end());
        Moment { tick, edits: self.edits.made_by(tick) }
    }

    /// The moment just before the last gesture.
    pub fn before_last_gesture(&self) -> Option<Moment> {
        let edits = self.edits.gesture_of(self.now.edits.checked_sub(1)?)?.start;
        Some(Moment { tick: self.edits.tick_of(edits)?, edits })
    }

    /// The moment just after the next gesture that lies ahead.
    pub fn after_next_gesture(&self) -> Option<Moment> {
        let edits = self.edits.gesture_of(self.now.edits)?.end;
        Some(Moment { tick: self.edits.tick_of(edits - 1)?, edits })
    }

    /// Sets out for a moment, in place of any journey under way. [`Self::travel`] gets there.
    pub fn set_out(&mut self, simulation: &mut Simulation, goal: Moment) -> Result<(), Error> {
        self.journey = None;
        if let Some((end, ahead)) = self.ahead.take_if(|(end, _)| *end == goal) {
            (self.now, *simulation) = (end, ahead);
        } else if goal != self.now {
            let (at, packed) = self.snapshots.last_by(goal).ok_or("that moment is no longer kept")?;
            let mut simulation = Simulation::new(packed.unpack()?);
            // A snapshot holds what the edits since its tick did, and not the account of them.
            self.edits.made_at(at.tick, at.edits).for_each(|edit| simulation.tell_of(edit));
            self.journey = Some(Journey { simulation, from: at.tick, at, goal });
        }
        Ok(())
    }

    /// How much of the journey under way is done, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        let Journey { from, at, goal, .. } = self.journey.as_ref()?;
        Some((at.tick - from) as f32 / (goal.tick - from).max(1) as f32)
    }

    /// Gives up the journey under way, and stays in the present.
    pub fn turn_back(&mut self) {
        self.journey = None;
    }

    /// Travels for about `time` at most. On arriving it replaces the simulation.
    pub fn travel(&mut self, simulation: &mut Simulation, time: Duration) -> Result<(), Error> {
        let started = Instant::now();
        while let Some(mut journey) = self.journey.take() {
            if journey.at == journey.goal {
                let left =
                    (std::mem::replace(&mut self.now, journey.at), std::mem::replace(simulation, journey.simulation));
                self.ahead.get_or_insert(left);
                break;
            }
            let set_off = Instant::now();
            journey.go_on(&self.edits, || started.elapsed() >= time)?;
            // These make the next journey to a time whose snapshots were thinned a short one.
            self.snapshots.offer(journey.at, &journey.simulation, set_off.elapsed());
            self.journey = Some(journey);
            self.keep_to_budget();
            if started.elapsed() >= time {
                break;
            }
        }
        Ok(())
    }

    /// Goes to a moment, however long that takes.
    pub fn go_to(&mut self, simulation: &mut Simulation, goal: Moment) -> Result<(), Error> {
        self.set_out(simulation, goal)?;
        self.travel(simulation, Duration::MAX)
    }
}

impl Journey {
    /// Makes the next edit, or runs the ticks up to it.
    fn go_on(&mut self, edits: &Edits, is_late: impl Fn() -> bool + Sync) -> Result<(), Error> {
        match edits.get(self.at.edits).filter(|_| self.at.edits < self.goal.edits) {
            Some((tick, edit)) if tick == self.at.tick => {
                self.simulation.apply(edit)?;
                self.at.edits += 1;
            }
            next => {
                let ticks = next.map_or(self.goal.tick, |(tick, _)| tick) - self.at.tick;
                let flow = |_: &Simulation| if is_late() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
                self.simulation.run_with(ticks, flow)?;
                self.at.tick = self.simulation.tick();
            }
        }
        Ok(())
    }
}
