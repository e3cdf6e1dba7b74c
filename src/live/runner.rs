//! The simulation's side of a [`super::Live`]: it runs ticks, and does what it is asked between them.

use std::{
    ops::ControlFlow,
    path::Path,
    time::{Duration, Instant},
};

use bevy::math::Vec2;

use super::{
    Mailbox, Notice, Setup, Sight, Status,
    pace::{Metronome, Pace, Speedometer},
};
use crate::{
    history::History,
    sim::{Card, Edit, Lens, Scene, Simulation, Tick},
};

/// The shortest and longest time that ticks run for before requests are looked at.
const SLICE: (Duration, Duration) = (Duration::from_millis(8), Duration::from_millis(80));
const STATUS_PERIOD: Duration = Duration::from_millis(100);

/// A request for a [`Sight`].
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// How to look. The runner fills in the blend, the hovered organism and the selected one.
    pub lens: Lens,
    /// Where the pointer is in the world.
    pub pointer: Option<Vec2>,
    /// While ticks are running, the look waits for a tick that is a multiple of this.
    pub every: Tick,
}

/// Owns the simulation, on its thread.
pub struct Runner {
    run: Run,
    mailbox: Mailbox,
    metronome: Metronome,
    paused: bool,
    look: Option<Look>,
    /// The time that the last look took.
    look_cost: Duration,
    /// When the status is next to be sent.
    status_due: Instant,
}

/// All that ends when another scene is opened.
struct Run {
    simulation: Simulation,
    history: History,
    speedometer: Speedometer,
    /// The selected organism's last card.
    selected: Option<Card>,
    skip: Option<Skip>,
}

/// Rounds that are being run unseen, at full speed.
#[derive(Clone, Copy)]
struct Skip {
    /// The number of finished rounds at which it ends.
    until: u64,
    then_pause: bool,
}

impl Run {
    fn start(scene: Scene, mailbox: &Mailbox) -> Self {
        let (kind, title, description, seed) =
            (scene.kind(), scene.title.clone(), scene.description.clone(), scene.seed);
        let (simulation, history) = History::start(scene);
        let setup = Setup {
            kind,
            title,
            description,
            seed,
            bounds: simulation.bounds(),
            opening_area: simulation.opening_area(),
        };
        let speedometer = Speedometer::new(simulation.tick());
        let run = Self { speedometer, simulation, history, selected: None, skip: None };
        mailbox.with(|news| (news.started, news.status, news.sight) = (Some(setup), Some(run.status(false)), None));
        run
    }

    fn status(&self, paused: bool) -> Status {
        Status {
            tick: self.simulation.tick(),
            paused,
            ticks_per_second: if paused { 0.0 } else { self.speedometer.reading },
            population: self.simulation.population(),
            rounds: self.simulation.rounds(),
            skipping: self.skip.zip(self.simulation.rounds()).map_or(0, |(skip, finished)| skip.until - finished),
            values: self.simulation.params().values(),
            figures: self.simulation.figures(),
            series: self.history.series(&self.simulation),
        }
    }
}

impl Runner {
    pub(super) fn new(scene: Scene, mailbox: Mailbox) -> Self {
        Self {
            metronome: Metronome::new(Pace::Ticks(scene.kind().about().pace)),
            run: Run::start(scene, &mailbox),
            mailbox,
            paused: false,
            look: None,
            look_cost: Duration::ZERO,
            status_due: Instant::now(),
        }
    }

    /// Replaces the run with a preset or a file, if that can be read.
    pub fn open(&mut self, source: &Path) {
        match Scene::open(source) {
            Ok(scene) => self.start(scene),
            Err(error) => self.fail(error),
        }
    }

    /// Starts again from tick 0, with this seed and these changes to the parameters, if they are valid.
    pub fn restart(&mut self, seed: u64, changes: &[(&str, String)]) {
        let mut scene = self.run.simulation.setup();
        scene.seed = seed;
        match scene.set(changes) {
            Ok(()) => self.start(scene),
            Err(fault) => self.fail(fault),
        }
    }

    fn start(&mut self, scene: Scene) {
        self.run = Run::start(scene, &self.mailbox);
        self.look = None;
    }

    /// Saves the run as it stands.
    pub fn save(&mut self, path: &Path) {
        match self.run.history.snapshot(&self.run.simulation).save(path) {
            Ok(()) => self.tell(Notice::Done(format!("Saved {}", path.display()))),
            Err(error) => self.fail(error),
        }
    }

    /// Makes a change to the world.
    pub fn apply(&mut self, edit: &Edit) {
        if let Err(fault) = self.run.simulation.apply(edit) {
            self.fail(fault);
        }
        self.status_due = Instant::now();
    }

    /// Runs to the end of so many more rounds, unseen and at full speed, and then goes on or pauses as before.
    pub fn skip(&mut self, rounds: u64) {
        let Some(finished) = self.run.simulation.rounds().filter(|_| rounds > 0) else { return };
        let Skip { until, then_pause } = self.run.skip.unwrap_or(Skip { until: finished, then_pause: self.paused });
        self.set_paused(false);
        self.run.skip = Some(Skip { until: until.saturating_add(rounds), then_pause });
    }

    /// Stops or starts the ticks. It ends any skipping.
    pub fn set_paused(&mut self, paused: bool) {
        (self.paused, self.run.skip) = (paused, None);
        self.set_pace(self.metronome.pace);
    }

    /// Sets how fast ticks come.
    pub fn set_pace(&mut self, pace: Pace) {
        self.metronome = Metronome::new(pace);
        self.run.speedometer = Speedometer::new(self.run.simulation.tick());
        self.status_due = Instant::now();
    }

    /// Pauses, and runs one tick.
    pub fn step(&mut self) {
        self.set_paused(true);
        self.run_ticks(1);
    }

    /// Selects the organism at a place, or with none there, clears the selection.
    pub fn select(&mut self, lens: &Lens, at: Option<Vec2>) {
        let (simulation, lens) = (&self.run.simulation, Lens { blend: self.blend(), ..lens.clone() });
        self.run.selected = at.and_then(|at| simulation.inspect(&lens, simulation.pick(&lens, at)?));
    }

    /// Asks for a sight of the world, in place of any still to be taken.
    pub fn look(&mut self, look: Look) {
        self.look = Some(look);
    }

    fn tell(&self, notice: Notice) {
        self.mailbox.with(|news| news.notices.push(notice));
    }

    fn fail(&self, error: impl ToString) {
        self.tell(Notice::Failed(error.to_string()));
    }

    fn blend(&self) -> f32 {
        if self.paused { 1.0 } else { self.metronome.blend() }
    }

    /// How long the thread can wait for a request before there is work to do.
    pub(super) fn idle_time(&self) -> Duration {
        match self.run.skip {
            Some(_) => Duration::ZERO,
            None if self.paused => Duration::MAX,
            None => self.metronome.rest(),
        }
    }

    /// Runs the ticks that are due, for a short while at most, and sends what is to be sent.
    pub(super) fn advance(&mut self) {
        if let Some(skip) = self.run.skip {
            self.run_ticks(u64::MAX);
            if self.run.simulation.rounds() == Some(skip.until) {
                self.set_paused(skip.then_pause);
            }
        } else if !self.paused {
            let due = self.metronome.due();
            let ran = self.run_ticks(due);
            self.metronome.paid(ran);
        }
        let tick = self.run.simulation.tick();
        let is_due = |look: &mut Look| self.paused || self.run.skip.is_none() && tick.is_multiple_of(look.every);
        if let Some(look) = self.look.take_if(is_due) {
            self.send_sight(look);
        }
        if self.paused || self.status_due <= Instant::now() {
            self.status_due = Instant::now() + STATUS_PERIOD;
            let status = self.run.status(self.paused);
            self.mailbox.with(|news| news.status = Some(status));
        }
    }

    /// Runs up to `ticks` ticks, and gives the number run.
    fn run_ticks(&mut self, ticks: u64) -> u64 {
        if ticks == 0 {
            return 0;
        }
        // At full speed, ticks get at least four fifths of the time, however costly a look is.
        let deadline = Instant::now() + (4 * self.look_cost).clamp(SLICE.0, SLICE.1);
        let awaited = self.look.as_ref().map(|look| look.every).filter(|&every| every > 1);
        let Run { simulation, history, speedometer, skip, .. } = &mut self.run;
        let first = simulation.tick();
        let outcome = simulation.run_with(ticks, |simulation| {
            history.observe(simulation);
            let arrived = match skip {
                Some(skip) => simulation.rounds() == Some(skip.until),
                None => awaited.is_some_and(|every| simulation.tick().is_multiple_of(every)),
            };
            if arrived || Instant::now() >= deadline { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let ran = simulation.tick() - first;
        speedometer.observe(simulation.tick());
        if let Err(fault) = outcome {
            self.set_paused(true);
            self.fail(fault);
        }
        ran
    }

    fn send_sight(&mut self, Look { mut lens, pointer, .. }: Look) {
        let started = Instant::now();
        lens.blend = self.blend();
        let Run { simulation, selected, .. } = &mut self.run;
        lens.hovered = pointer.and_then(|at| simulation.pick(&lens, at));
        lens.selected = selected.as_ref().map(|card| card.id);
        let mut frame = simulation.frame(&lens);
        let was_alive = selected.as_ref().is_some_and(|card| card.alive);
        let present = frame.selected.take().filter(|card| card.alive || !was_alive);
        let selection_ended = selected.is_some() && present.is_none();
        *selected = present.or(selected.take());
        frame.selected.clone_from(selected);
        let sight = Sight { tick: simulation.tick(), frame, selection_ended };
        self.mailbox.with(|news| news.sight = Some(sight));
        self.look_cost = started.elapsed();
    }
}
