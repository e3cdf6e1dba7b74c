//! The window's side of the running simulation: what it last heard, and how it is looking.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::math::Vec2;
use bevy_egui::egui;

use super::{camera::Camera, effects::Effects, notices::Notices};
use crate::{
    fault::Fault,
    home::RunId,
    live::{Drawing, Live, Look, Notice, Opening, Pace, Runner, Setup, Sight, Status, Survey},
    params::{Param, Parameters},
    scene::FileError,
    sim::{About, Canvas, Edit, Label, Lens, Scene, SpeciesId, View},
};

/// Frames go on for this long after the last change, for what fades or glides to come to rest.
const SETTLING_TIME: Duration = Duration::from_millis(400);

pub struct Watcher {
    live: Live,
    pub setup: Setup,
    /// The number of runs that have been left.
    pub runs: u64,
    pub about: About,
    pub views: Vec<View>,
    pub table: &'static [Param],
    pub status: Status,
    /// The last sight, without its canvas.
    pub sight: Sight,
    /// The number of sights that have come.
    pub sights: u64,
    pub labels: Vec<Label>,
    /// The history, as it was when it was last wanted.
    pub survey: Option<Arc<Survey>>,
    /// The species whose card is open.
    pub species: Option<SpeciesId>,
    pub notices: Notices,
    pub effects: Effects,
    /// A file that has just been opened or saved.
    pub file: Option<PathBuf>,
    /// A file that was refused for its unknown keys, until the user has said what to do with it.
    pub unknown_keys: Option<(PathBuf, FileError)>,
    pub camera: Camera,
    pub following: bool,
    /// The view, the layers and the gizmos. The camera supplies the rest.
    pub lens: Lens,
    pub drawing: Drawing,
    pace: Pace,
    /// New values for parameters that wait for a restart, and the seed for it.
    pub on_restart: BTreeMap<&'static str, String>,
    pub next_seed: u64,
    is_to_restart: bool,
    /// The last look asked for, unless the world has been changed since.
    last_look: Option<Look>,
    awaiting_sight: bool,
    /// Whether the last news came after every request until then was carried out.
    has_heard_all: bool,
    /// Whether a button or key has gone down since the last edit, so that the next is undone apart from it.
    starts_gesture: bool,
    last_change: Instant,
}

impl Watcher {
    pub fn new(scene: Scene, opening: &Opening) -> Self {
        let pace = opening.speed.unwrap_or(Pace::Ticks(scene.kind().about().pace));
        let live = Live::start_with(scene, |runner| {
            runner.set_paused(opening.paused);
            runner.set_pace(pace);
        });
        let news = live.news();
        let setup = news.started.expect("the first news has the setup");
        let about = setup.kind.about();
        Self {
            live,
            runs: 0,
            about,
            views: setup.kind.views(),
            table: setup.kind.default_params().table(),
            status: Status { paused: opening.paused, ..news.status.unwrap_or_default() },
            sight: Sight::default(),
            sights: 0,
            labels: Vec::new(),
            survey: None,
            species: None,
            notices: Notices::default(),
            effects: Effects::default(),
            file: None,
            unknown_keys: None,
            starts_gesture: false,
            camera: Camera::new(setup.bounds, setup.opening_area),
            following: false,
            lens: Lens::on(setup.bounds, 1.0),
            drawing: opening.draw.unwrap_or(Drawing::Every(1)),
            pace,
            on_restart: BTreeMap::new(),
            next_seed: setup.seed,
            is_to_restart: false,
            last_look: None,
            awaiting_sight: false,
            has_heard_all: true,
            last_change: Instant::now(),
            setup,
        }
    }

    pub fn title(&self) -> &str {
        if self.setup.title.is_empty() { self.about.name } else { &self.setup.title }
    }

    /// Takes in the news, and gives any new canvas.
    pub fn receive(&mut self) -> Option<Canvas> {
        if std::mem::take(&mut self.is_to_restart) {
            let (seed, changes) = (self.next_seed, self.on_restart.clone().into_iter().collect::<Vec<_>>());
            self.ask(move |runner| runner.restart(seed, &changes));
        }
        let settled = self.live.is_settled();
        self.has_heard_all = settled;
        let news = self.live.news();
        let started = news.started.map(|setup| self.begin(setup)).is_some();
        if let Some(mut status) = news.status {
            if !settled && !started {
                // What the user has just set would otherwise flick back until the runner has it.
                (status.paused, status.values) = (self.status.paused, std::mem::take(&mut self.status.values));
            }
            if status.paused && status.timeline.now != self.status.timeline.now {
                self.last_look = None;
            }
            self.status = status;
        }
        self.file = news.file.or(self.file.take());
        self.unknown_keys = news.unknown_keys.or(self.unknown_keys.take());
        self.effects.ripple(news.arrivals);
        self.survey = news.survey.map(Arc::new).or(self.survey.take());
        news.notices.into_iter().for_each(|notice| self.notify(notice));
        let Some(sight) = news.sight else { return started.then(Canvas::default) };
        (self.sight, self.awaiting_sight, self.last_change) = (sight, false, Instant::now());
        self.sights += 1;
        self.labels = std::mem::take(&mut self.sight.frame.canvas.labels);
        Some(std::mem::take(&mut self.sight.frame.canvas))
    }

    fn begin(&mut self, setup: Setup) {
        let about = setup.kind.about();
        if about.name != self.about.name {
            (self.about, self.views, self.table) = (about, setup.kind.views(), setup.kind.default_params().table());
            self.lens = Lens::on(setup.bounds, 1.0);
            self.set_pace(Pace::Ticks(about.pace));
        }
        self.camera.reset(setup.bounds, setup.opening_area);
        (self.sight, self.labels, self.on_restart) = Default::default();
        (self.last_look, self.awaiting_sight, self.following) = (None, false, false);
        (self.survey, self.species) = (None, None);
        self.next_seed = setup.seed;
        (self.setup, self.runs) = (setup, self.runs + 1);
    }

    /// Keeps frames coming for a while.
    pub fn stay_awake(&mut self) {
        self.last_change = Instant::now();
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notices.add(notice);
        self.last_change = Instant::now();
    }

    /// Has the runner do something, after which the world may look different.
    pub fn ask(&mut self, request: impl FnOnce(&mut Runner) + Send + 'static) {
        self.live.ask(request);
        self.has_heard_all = false;
        (self.last_look, self.last_change) = (None, Instant::now());
    }

    /// Has the runner read something, which leaves the window at rest.
    pub fn peek(&self, request: impl FnOnce(&Runner) + Send + 'static) {
        self.live.ask(|runner| request(runner));
    }

    /// Asks for the next sight, if the last one has come and the next could differ.
    pub fn look(&mut self, pointer: Option<Vec2>) {
        let every = match self.drawing {
            _ if self.status.paused => 1,
            Drawing::Every(ticks) => ticks,
            Drawing::Off => return,
        };
        let look = Look { lens: self.aimed_lens(), pointer, every };
        let repeated = self.last_look.as_ref() == Some(&look);
        let hurried = self.last_look.as_ref().is_some_and(|last| last.every > every);
        if (self.awaiting_sight && !hurried) || (repeated && self.status.paused) {
            return;
        }
        (self.last_look, self.awaiting_sight) = (Some(look.clone()), true);
        self.live.ask(move |runner| runner.look(look));
    }

    fn aimed_lens(&self) -> Lens {
        // The camera moves on while a sight is on its way, so it covers a little more than is seen.
        const MARGIN: f32 = 0.06;
        let seen = self.camera.seen_area();
        Lens {
            area: seen.inflate(MARGIN * seen.size().max_element()),
            scale: self.camera.scale(),
            ticks_per_frame: self.status.ticks_per_second / 60.0,
            ..self.lens.clone()
        }
    }

    /// How long the window can wait for input before it has to draw again.
    pub fn frame_interval(&self) -> Duration {
        let running = !self.status.paused;
        let animated = running && self.status.skipping == 0 && self.drawing == Drawing::Every(1);
        if animated || self.last_change.elapsed() < SETTLING_TIME && !running {
            Duration::ZERO
        } else if running && self.drawing != Drawing::Off || self.is_busy() {
            Duration::from_millis(100)
        } else if running || !self.notices.is_empty() {
            Duration::from_secs(1)
        } else {
            Duration::from_secs(60)
        }
    }

    pub fn follow_selection(&mut self, seconds: f32) {
        if let Some(card) = self.sight.frame.selected.as_ref().filter(|_| self.following && !self.sight.selection_ended)
        {
            self.camera.glide_to(card.at, seconds);
        }
    }

    /// Selects and follows what is at a place; with no place, or nothing there, clears the selection.
    pub fn select(&mut self, at: Option<Vec2>) {
        let lens = self.aimed_lens();
        self.species = None;
        (self.following, self.sight.frame.selected) = (true, self.sight.frame.selected.take().filter(|_| at.is_some()));
        self.ask(move |runner| runner.select(&lens, at));
    }

    /// Whether the runner has yet to finish what it was asked, or the window to hear of it.
    pub fn is_busy(&self) -> bool {
        !self.has_heard_all || !self.live.is_settled() || self.status.timeline.progress.is_some()
    }

    pub fn start_gesture(&mut self) {
        self.starts_gesture = true;
    }

    /// Has the runner move in time, which pauses it.
    pub fn rewind(&mut self, request: impl FnOnce(&mut Runner) + Send + 'static) {
        self.following = false;
        self.ask(request);
    }

    pub fn take_screenshot(&mut self, context: &egui::Context, folder: &Path) {
        let scale = self.camera.scale() * context.pixels_per_point();
        let (lens, folder) = (Lens { area: self.camera.seen_area(), scale, ..self.aimed_lens() }, folder.to_owned());
        self.ask(move |runner| runner.take_screenshot(lens, &folder));
    }

    pub fn toggle_film(&mut self, folder: &Path) {
        let (lens, folder) = (self.aimed_lens(), folder.to_owned());
        self.ask(move |runner| runner.toggle_film(&lens, &folder));
    }

    pub fn continue_run(&mut self, run: RunId) {
        self.ask(move |runner| runner.continue_run(run));
    }

    /// The parameters as they stand.
    pub fn params(&self) -> Box<dyn Parameters> {
        let mut params = self.setup.kind.default_params();
        for (param, value) in self.table.iter().zip(&self.status.values) {
            // A value that the user has just typed may be one that the runner is about to refuse.
            params.set(param.name, value).ok();
        }
        params
    }

    /// The scene that a restart would start.
    pub fn next_scene(&self) -> Result<Scene, Fault> {
        let mut scene = Scene::new(self.setup.kind, self.params(), None)?;
        scene.set(&self.on_restart.iter().collect::<Vec<_>>())?;
        scene.set_events(self.setup.events.clone())?;
        (scene.title, scene.seed) = (self.title().to_owned(), self.next_seed);
        Ok(scene)
    }

    pub fn edit(&mut self, edit: Edit) {
        if std::mem::take(&mut self.starts_gesture) {
            self.ask(Runner::start_gesture);
        }
        self.ask(move |runner| runner.apply(&edit));
    }

    /// The value that the parameter with this index has, or is to have after a restart.
    pub fn value(&self, index: usize) -> &str {
        self.on_restart.get(self.table[index].name).unwrap_or(&self.status.values[index])
    }

    /// Sets a parameter, or tells why it cannot have the value.
    pub fn set(&mut self, index: usize, typed: String) {
        let (name, mut params) = (self.table[index].name, self.params());
        if let Err(cause) = params.set(name, &typed) {
            return self.notify(Notice::Failed(cause));
        }
        // Written as the world writes it, so that equal values are equal texts.
        let value = params.values().swap_remove(index);
        if !self.table[index].needs_restart {
            self.status.values[index].clone_from(&value);
            self.edit(Edit::Set { name: name.into(), value });
        } else if value == self.status.values[index] {
            self.on_restart.remove(name);
        } else {
            self.on_restart.insert(name, value);
        }
    }

    pub fn open(&mut self, source: PathBuf) {
        self.ask(move |runner| runner.open(&source));
    }

    /// It waits for the next frame, by when a box that the same click has left has given its value.
    pub fn restart(&mut self) {
        (self.is_to_restart, self.has_heard_all, self.last_change) = (true, false, Instant::now());
    }

    pub fn restart_with_next_seed(&mut self) {
        self.next_seed = self.setup.seed.wrapping_add(1);
        self.restart();
    }

    pub fn toggle_pause(&mut self) {
        let paused = !self.status.paused;
        self.status.paused = paused;
        self.ask(move |runner| runner.set_paused(paused));
    }

    pub fn step(&mut self) {
        self.status.paused = true;
        self.ask(Runner::step);
    }

    pub fn skip(&mut self, rounds: u64) {
        self.ask(move |runner| runner.skip(rounds));
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
        self.ask(move |runner| runner.set_pace(pace));
    }
}
