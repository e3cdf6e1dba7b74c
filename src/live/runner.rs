//! The simulation's side of a [`super::Live`]: it runs ticks, and does what it is asked between them.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::math::Vec2;

use super::{
    Command, FrameReply, FrameRequest, Mailbox, Notice, Update,
    pace::{Metronome, Pace, Speedometer},
    run::{Goal, Run, Skip},
};
use crate::{
    files::FileError,
    home::Autosaves,
    output::{Output, Replace},
    sim::Scene,
    timeline::{self, Gesture},
    view::Viewport,
};

/// The shortest and longest time that ticks run for before commands are looked at.
const SLICE: (Duration, Duration) = (Duration::from_millis(8), Duration::from_millis(80));
/// How far, in pixels, a click can be from an organism and still select it.
const NEAR_MISS: f32 = 16.0;
/// The slowest pace, in ticks a second.
const LEAST_RATE: f32 = 0.001;
const STATUS_PERIOD: Duration = Duration::from_millis(100);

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
    request: Option<FrameRequest>,
    /// The time that the last frame took.
    frame_cost: Duration,
    /// When the status is next to be sent.
    status_due: Instant,
}

impl Runner {
    pub(super) fn new(scene: Scene, mailbox: Mailbox) -> Self {
        let (rewind_budget, scene_values) = (timeline::budget(timeline::USUAL_MEGABYTES), scene.params().values());
        Self {
            metronome: Metronome::new(Pace::Ticks(scene.kind().about.pace)),
            run: Run::start(scene, scene_values, rewind_budget, &mailbox),
            mailbox,
            autosaves: None,
            rewind_budget,
            gesture: Gesture::default(),
            paused: false,
            request: None,
            frame_cost: Duration::ZERO,
            status_due: Instant::now(),
        }
    }

    pub fn carry_out(&mut self, command: Command) {
        match command {
            Command::Start(scene) => _ = self.start(*scene),
            Command::Open(source) => self.open(Scene::open(&source), source),
            Command::OpenWithoutUnknownKeys(source) => self.open(Scene::open_without_unknown_keys(&source), source),
            Command::Restart(seed, changes) => self.restart(seed, &changes),
            Command::Continue(run) => self.continue_run(run),
            Command::Save(path) => self.save(&path),
            Command::AutosaveIn(autosaves) => self.autosaves = Some(autosaves),
            Command::SetPaused(paused) => self.set_paused(paused),
            Command::SetPace(Pace::Ticks(rate)) if !(LEAST_RATE..f32::INFINITY).contains(&rate) => {
                self.fail(format!("the speed cannot be {rate}: it takes {LEAST_RATE} ticks a second or more"));
            }
            Command::SetPace(pace) => self.set_pace(pace),
            Command::Step => {
                self.set_paused(true);
                self.run_ticks(1);
            }
            Command::Skip(rounds) => self.skip(rounds),
            Command::SkipToFirst => self.skip_to_first(),
            Command::Edit(edit) => self.apply(&edit),
            Command::StartGesture => self.start_gesture(),
            Command::SpawnAmongLife(genome, area, places) => self.spawn_among_life(&genome, area, places),
            Command::Grab(at, reach) => {
                self.start_gesture();
                self.run.held = self.run.simulation.nearest(at, reach);
            }
            Command::Carry(to) => self.carry(to),
            Command::GoTo(tick) => self.go_to(tick),
            Command::Visit(tick, id) => self.visit(tick, id),
            Command::StepBack => self.go_to(self.run.simulation.tick().saturating_sub(1)),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::TurnBack => self.run.timeline.turn_back(),
            Command::SetRewindBudget(megabytes) => {
                self.rewind_budget = timeline::budget(megabytes);
                self.run.timeline.set_budget(self.rewind_budget);
            }
            Command::SendStatus => self.refresh_status(),
            Command::SendFrame(request) => {
                self.run.film.iter_mut().for_each(|film| film.aim(&request.viewport, self.run.simulation.bounds()));
                self.request = Some(request);
            }
            Command::SendSurveys(wanted, species) => self.run.feed.want_surveys(wanted.then_some(species)),
            Command::Select(viewport, at) => self.select(&viewport, at),
            Command::PointOut(id) => self.point_out(id),
            Command::TakeScreenshot(viewport, folder) => self.take_screenshot(viewport, &folder),
            Command::ToggleFilm(viewport, folder) => self.toggle_film(&viewport, &folder),
            Command::RecordHistory(path) => self.record_history(&path),
            Command::StopRecordingHistory => self.stop_recording_history(),
        }
    }

    fn open(&mut self, opened: Result<Scene, FileError>, source: PathBuf) {
        match opened.map(|scene| self.start(scene)) {
            Ok(true) => self.mailbox.post(Update::File(source)),
            Ok(false) => {}
            Err(error) if error.has_unknown_keys() => self.mailbox.post(Update::UnknownKeys(source, error.to_string())),
            Err(error) => self.fail(error),
        }
    }

    fn restart(&mut self, seed: u64, changes: &[(String, String)]) {
        let mut scene = self.run.simulation.setup();
        scene.seed = seed;
        match scene.set(changes) {
            Ok(()) => {
                if self.start_from(scene, self.run.scene_values.clone()) && !changes.is_empty() {
                    self.run.autosaver.note_edit();
                }
            }
            Err(error) => self.fail(error),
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
            self.request = None;
        }
        may_leave
    }

    fn save(&mut self, path: &Path) {
        let allowed = Output::Save.check(path, Replace::OwnKind);
        let saved = allowed.and_then(|()| self.run.history.snapshot(&self.run.simulation).save(path));
        self.tell(Notice::of_saving(saved.as_ref().map(|()| path)));
        if saved.is_ok() {
            self.mailbox.post(Update::File(path.to_owned()));
        }
    }

    fn skip(&mut self, rounds: u64) {
        let Some(finished) = self.run.simulation.rounds().filter(|_| rounds > 0) else { return };
        self.skip_until(Goal::Rounds((finished + self.run.rounds_to_skip()).saturating_add(rounds)));
    }

    fn skip_to_first(&mut self) {
        if self.run.history.firsts_to_come(self.run.simulation.kind()).is_empty() {
            return self.fail("no first is still to come in this run");
        }
        self.run.timeline.turn_back();
        self.skip_until(Goal::FirstAfter(self.run.history.firsts().count()));
    }

    fn skip_until(&mut self, until: Goal) {
        let then_pause = self.run.skip.map_or(self.paused, |skip| skip.then_pause);
        self.set_paused(false);
        self.run.skip = Some(Skip { until, then_pause });
    }

    fn end_skip(&mut self, Skip { until, then_pause }: Skip) {
        self.set_paused(then_pause);
        let Goal::FirstAfter(had) = until else { return };
        let witness = self.run.history.firsts().nth(had).and_then(|entry| Some(entry.witness.as_ref()?.id));
        witness.into_iter().for_each(|id| self.point_out(id));
    }

    pub fn set_paused(&mut self, paused: bool) {
        (self.paused, self.run.skip) = (paused, None);
        self.reset_pace();
    }

    fn set_pace(&mut self, pace: Pace) {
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

    fn select(&mut self, viewport: &Viewport, at: Option<Vec2>) {
        let (simulation, viewport) = (&self.run.simulation, Viewport { blend: self.blend(), ..viewport.clone() });
        let pick = |at| simulation.pick(&viewport, at).or_else(|| simulation.nearest(at, NEAR_MISS / viewport.scale));
        self.run.select(at.and_then(|at| simulation.inspect(&viewport, pick(at)?)));
        self.refresh_status();
    }

    pub(super) fn tell(&self, notice: Notice) {
        self.mailbox.post(Update::Notice(notice));
    }

    pub(super) fn fail(&self, error: impl ToString) {
        self.tell(Notice::Failed(error.to_string()));
    }

    fn blend(&self) -> f32 {
        if self.paused || self.run.skip.is_some() { 1.0 } else { self.metronome.blend() }
    }

    /// How long the thread can wait for a command before there is work to do.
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
            if skip.until.is_reached(&self.run.simulation, &self.run.history) {
                self.end_skip(skip);
            }
        } else if !self.paused {
            let due = self.metronome.due();
            let ran = self.run_ticks(due);
            self.metronome.paid(ran);
        }
        self.end_visit();
        self.autosave_if_due();
        self.end_film_if_due();
        let tick = self.run.simulation.tick();
        let is_due = |request: &mut FrameRequest| {
            self.paused || self.run.rounds_to_skip() == 0 && tick.is_multiple_of(request.every)
        };
        if let Some(request) = self.request.take_if(is_due) {
            self.send_frame(request);
        }
        self.tend_history();
        if self.paused || self.status_due <= Instant::now() {
            self.status_due = Instant::now() + STATUS_PERIOD;
            self.run.note_selected_genome();
            self.mailbox.post(Update::Status(self.run.status(self.paused)));
        }
    }

    /// Runs up to `ticks` ticks, and gives the number run.
    fn run_ticks(&mut self, ticks: u64) -> u64 {
        if ticks == 0 {
            return 0;
        }
        // At full speed, ticks get at least four fifths of the time, however costly a frame is.
        let deadline = Instant::now() + (4 * self.frame_cost).clamp(SLICE.0, SLICE.1);
        let awaited = self.request.as_ref().map(|request| request.every).filter(|&every| every > 1);
        let Run { simulation, history, timeline, feed, film, speedometer, skip, .. } = &mut self.run;
        let (first, known, pace) = (simulation.tick(), simulation.next_id(), self.metronome.pace);
        let outcome = timeline.run_with(simulation, ticks, |simulation| {
            history.observe(simulation);
            feed.record(|recorder| recorder.observe(simulation, history));
            if let Some(film) = film {
                film.observe(simulation, if skip.is_some() { Pace::Full } else { pace });
            }
            let arrived = match skip {
                Some(skip) => skip.until.is_reached(simulation, history),
                None => awaited.is_some_and(|every| simulation.tick().is_multiple_of(every)),
            };
            if arrived || Instant::now() >= deadline { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let ran = simulation.tick() - first;
        speedometer.observe(simulation.tick());
        self.note_course(known);
        if let Err(error) = outcome {
            self.set_paused(true);
            self.fail(error);
        }
        ran
    }

    fn send_frame(&mut self, FrameRequest { mut viewport, pointer, .. }: FrameRequest) {
        let started = Instant::now();
        viewport.blend = self.blend();
        viewport.selected = self.run.selected_id();
        let Run { simulation, selected, .. } = &mut self.run;
        viewport.hovered = pointer.and_then(|at| simulation.pick(&viewport, at));
        let mut frame = simulation.frame(&viewport);
        let was_alive = selected.as_ref().is_some_and(|inspection| inspection.alive);
        let present = frame.selected.take().filter(|inspection| inspection.alive || !was_alive);
        let selection_ended = selected.is_some() && present.is_none();
        *selected = present.or(selected.take());
        frame.selected.clone_from(selected);
        let reply = FrameReply { tick: simulation.tick(), frame, selection_ended };
        self.mailbox.post(Update::Frame(Box::new(reply)));
        self.frame_cost = started.elapsed();
    }
}
