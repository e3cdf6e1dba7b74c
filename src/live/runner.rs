//! The simulation's side of a [`super::Live`]: it runs ticks, and does what it is asked between them.

use std::{
    ops::ControlFlow,
    path::Path,
    time::{Duration, Instant},
};

use bevy::math::Vec2;

use super::{
    Mailbox, Notice, Sight,
    pace::{Metronome, Pace, Speedometer},
    run::{Run, Skip},
};
use crate::{
    home::Autosaves,
    output::{Output, Replace},
    scene::FileError,
    sim::{Lens, Scene, Simulation, Tick},
    timeline::{self, Gesture},
};

/// The shortest and longest time that ticks run for before requests are looked at.
const SLICE: (Duration, Duration) = (Duration::from_millis(8), Duration::from_millis(80));
/// How far, in pixels, a click can be from an organism and still select it.
const NEAR_MISS: f32 = 16.0;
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
    pub(super) run: Run,
    pub(super) mailbox: Mailbox,
    pub(super) autosaves: Option<Autosaves>,
    pub(super) rewind_budget: usize,
    /// The gesture that edits now belong to.
    pub(super) gesture: Gesture,
    metronome: Metronome,
    pub(super) paused: bool,
    look: Option<Look>,
    /// The time that the last look took.
    look_cost: Duration,
    /// When the status is next to be sent.
    status_due: Instant,
}

impl Runner {
    pub(super) fn new(scene: Scene, mailbox: Mailbox) -> Self {
        let (rewind_budget, scene_values) = (timeline::budget(timeline::USUAL_MEGABYTES), scene.params().values());
        Self {
            metronome: Metronome::new(Pace::Ticks(scene.kind().about().pace)),
            run: Run::start(scene, scene_values, rewind_budget, &mailbox),
            mailbox,
            autosaves: None,
            rewind_budget,
            gesture: Gesture::default(),
            paused: false,
            look: None,
            look_cost: Duration::ZERO,
            status_due: Instant::now(),
        }
    }

    /// The run as it stands.
    pub fn simulation(&self) -> &Simulation {
        &self.run.simulation
    }

    /// Replaces the run with a preset or a file, if that can be read.
    pub fn open(&mut self, source: &Path) {
        self.start_opened(source, Scene::open(source));
    }

    /// The same for another program's file, leaving out the keys that are unknown here.
    pub fn open_without_unknown_keys(&mut self, source: &Path) {
        self.start_opened(source, Scene::open_without_unknown_keys(source));
    }

    fn start_opened(&mut self, source: &Path, opened: Result<Scene, FileError>) {
        match opened.map(|scene| self.start(scene)) {
            Ok(true) => self.mailbox.with(|news| news.file = Some(source.to_owned())),
            Ok(false) => {}
            Err(error) if error.has_unknown_keys() => {
                self.mailbox.with(|news| news.unknown_keys = Some((source.to_owned(), error)));
            }
            Err(error) => self.fail(error),
        }
    }

    /// Starts again from tick 0, with this seed and these changes to the parameters, if they are valid.
    pub fn restart(&mut self, seed: u64, changes: &[(&str, String)]) {
        let mut scene = self.run.simulation.setup();
        scene.seed = seed;
        match scene.set(changes) {
            Ok(()) => {
                if self.start_from(scene, self.run.scene_values.clone()) && !changes.is_empty() {
                    self.run.keeping.note_edit();
                }
            }
            Err(fault) => self.fail(fault),
        }
    }

    /// Replaces the run, and says so, unless the old one would be lost unawares.
    pub fn start(&mut self, scene: Scene) -> bool {
        let scene_values = scene.params().values();
        self.start_from(scene, scene_values)
    }

    fn start_from(&mut self, scene: Scene, scene_values: Vec<String>) -> bool {
        let may_leave = self.leave_run();
        if may_leave {
            self.end_film();
            self.stop_recording_history();
            self.run = Run::start(scene, scene_values, self.rewind_budget, &self.mailbox);
            self.look = None;
        }
        may_leave
    }

    /// Saves the run as it stands, in a new file or in place of another save.
    pub fn save(&mut self, path: &Path) {
        let allowed = Output::Save.check(path, Replace::OwnKind).map_err(FileError::from);
        match allowed.and_then(|()| self.run.history.snapshot(&self.run.simulation).save(path)) {
            Ok(()) => {
                self.tell(Notice::Done(format!("Saved {}", path.display())));
                self.mailbox.with(|news| news.file = Some(path.to_owned()));
            }
            Err(error) => self.fail(error),
        }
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
        self.reset_pace();
    }

    /// Sets how fast ticks come.
    pub fn set_pace(&mut self, pace: Pace) {
        self.metronome = Metronome::new(pace);
        self.run.speedometer = Speedometer::new(self.run.simulation.tick());
        self.refresh_status();
    }

    pub(super) fn refresh_status(&mut self) {
        self.status_due = Instant::now();
    }

    /// Has speed be measured afresh, after a jump in time.
    pub(super) fn reset_pace(&mut self) {
        self.set_pace(self.metronome.pace);
    }

    /// Pauses, and runs one tick.
    pub fn step(&mut self) {
        self.set_paused(true);
        self.run_ticks(1);
    }

    /// Selects the organism at a place, or with none there, clears the selection.
    pub fn select(&mut self, lens: &Lens, at: Option<Vec2>) {
        let (simulation, lens) = (&self.run.simulation, Lens { blend: self.blend(), ..lens.clone() });
        let pick = |at| simulation.pick(&lens, at).or_else(|| simulation.nearest(at, NEAR_MISS / lens.scale));
        self.run.selected = at.and_then(|at| simulation.inspect(&lens, pick(at)?));
        self.run.selected_is_lost = false;
        self.run.note_selected_genome();
        self.refresh_status();
    }

    /// Asks for a sight of the world, in place of any still to be taken.
    pub fn look(&mut self, look: Look) {
        if let Some(recorder) = &mut self.run.recorder {
            recorder.aim(&look.lens, self.run.simulation.bounds());
        }
        self.look = Some(look);
    }

    pub(super) fn tell(&self, notice: Notice) {
        self.mailbox.with(|news| news.notices.push(notice));
    }

    pub(super) fn fail(&self, error: impl ToString) {
        self.tell(Notice::Failed(error.to_string()));
    }

    fn blend(&self) -> f32 {
        if self.paused { 1.0 } else { self.metronome.blend() }
    }

    /// How long the thread can wait for a request before there is work to do.
    pub(super) fn idle_time(&self) -> Duration {
        match self.run.skip {
            Some(_) => Duration::ZERO,
            None if self.run.timeline.progress().is_some() => Duration::ZERO,
            None if self.paused => self.time_to_autosave(),
            None => self.metronome.rest(),
        }
    }

    /// Runs the ticks that are due, for a short while at most, and sends what is to be sent.
    pub(super) fn advance(&mut self) {
        if self.run.timeline.progress().is_some() {
            self.travel();
        } else if let Some(skip) = self.run.skip {
            self.run_ticks(u64::MAX);
            if self.run.simulation.rounds() == Some(skip.until) {
                self.set_paused(skip.then_pause);
            }
        } else if !self.paused {
            let due = self.metronome.due();
            let ran = self.run_ticks(due);
            self.metronome.paid(ran);
        }
        self.autosave_if_due();
        self.end_film_if_due();
        let tick = self.run.simulation.tick();
        let is_due = |look: &mut Look| self.paused || self.run.skip.is_none() && tick.is_multiple_of(look.every);
        if let Some(look) = self.look.take_if(is_due) {
            self.send_sight(look);
        }
        self.tend_history();
        if self.paused || self.status_due <= Instant::now() {
            self.status_due = Instant::now() + STATUS_PERIOD;
            self.run.note_selected_genome();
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
        let Run { simulation, history, timeline, chronicle, recorder, speedometer, skip, .. } = &mut self.run;
        let (first, known, pace) = (simulation.tick(), simulation.next_id(), self.metronome.pace);
        let outcome = timeline.run_with(simulation, ticks, |simulation| {
            history.observe(simulation);
            chronicle.record(|recorder| recorder.observe(simulation, history));
            if let Some(recorder) = recorder {
                recorder.observe(simulation, if skip.is_some() { Pace::Full } else { pace });
            }
            let arrived = match skip {
                Some(skip) => simulation.rounds() == Some(skip.until),
                None => awaited.is_some_and(|every| simulation.tick().is_multiple_of(every)),
            };
            if arrived || Instant::now() >= deadline { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let ran = simulation.tick() - first;
        speedometer.observe(simulation.tick());
        self.note_course(known);
        if let Err(fault) = outcome {
            self.set_paused(true);
            self.fail(fault);
        }
        ran
    }

    fn send_sight(&mut self, Look { mut lens, pointer, .. }: Look) {
        let started = Instant::now();
        lens.blend = self.blend();
        lens.selected = self.run.selected_id();
        let Run { simulation, selected, .. } = &mut self.run;
        lens.hovered = pointer.and_then(|at| simulation.pick(&lens, at));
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
