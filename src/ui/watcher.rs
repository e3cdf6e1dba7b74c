//! The window's side of the running simulation: what it last heard, and how it is looking.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::math::Vec2;
use bevy_egui::egui;

use super::{camera::Camera, effects::Effects, notices::Notices, portraits::Portraits, story::Page};
use crate::{
    basics::SpeciesId,
    error::Error,
    live::{Command, Drawing, FrameReply, FrameRequest, Live, Notice, Opening, Pace, Setup, Status, Survey, Update},
    params::{Param, Parameters},
    sim::{About, Edit, Kind, Scene},
    view::{Canvas, Label, View, Viewport},
};

/// Frames go on for this long after the last change, for what fades or glides to come to rest.
const SETTLING_TIME: Duration = Duration::from_millis(400);

/// The parameters of a kind of world that have these values.
pub fn params_with(kind: Kind, values: &[String]) -> Box<dyn Parameters> {
    let mut params = kind.default_params();
    for (param, value) in params.table().iter().zip(values) {
        // A value that the user has just typed may be one that the runner is about to refuse.
        params.set(param.name, value).ok();
    }
    params
}

pub struct Watcher {
    pub live: Live,
    pub setup: Setup,
    /// The number of runs that have been left.
    pub runs: u64,
    pub about: About,
    pub views: Vec<View>,
    pub table: &'static [Param],
    pub status: Status,
    /// The last frame, without its canvas.
    pub seen: FrameReply,
    /// The number of frames that have come.
    pub frames_seen: u64,
    pub labels: Vec<Label>,
    /// The history, as it was when it was last wanted.
    pub survey: Option<Arc<Survey>>,
    /// The species whose card is open.
    pub species: Option<SpeciesId>,
    /// A page of the story that is to be opened.
    pub page: Option<Page>,
    pub portraits: Portraits,
    pub notices: Notices,
    pub effects: Effects,
    /// A file that has just been opened or saved.
    pub file: Option<PathBuf>,
    /// A file that was refused for its unknown keys, until the user has said what to do with it.
    pub unknown_keys: Option<(PathBuf, String)>,
    pub camera: Camera,
    pub following: bool,
    /// The view, the layers and the gizmos. The camera supplies the rest.
    pub viewport: Viewport,
    pub drawing: Drawing,
    pace: Pace,
    /// New values for parameters that wait for a restart, and the seed for it.
    pub on_restart: BTreeMap<&'static str, String>,
    pub next_seed: u64,
    is_to_restart: bool,
    /// The last frame asked for, unless the world has been changed since.
    last_request: Option<FrameRequest>,
    awaiting_frame: bool,
    /// Whether the last updates came after every command until then was carried out.
    has_heard_all: bool,
    /// Whether a button or key has gone down since the last edit, so that the next is undone apart from it.
    starts_gesture: bool,
    last_change: Instant,
}

impl Watcher {
    pub fn new(scene: Scene, opening: &Opening) -> Self {
        let pace = opening.speed.unwrap_or(Pace::Ticks(scene.kind().about.pace));
        let live = Live::start(scene, [Command::SetPaused(opening.paused), Command::SetPace(pace)]);
        let mut updates = live.updates().into_iter();
        let Some(Update::Started(setup)) = updates.next() else { unreachable!("the first update is the setup") };
        let status = updates.find_map(|update| if let Update::Status(status) = update { Some(status) } else { None });
        let about = setup.kind.about;
        Self {
            live,
            runs: 0,
            about,
            views: setup.kind.look.views(),
            table: setup.kind.default_params().table(),
            status: Status { paused: opening.paused, ..status.unwrap_or_default() },
            seen: FrameReply::default(),
            frames_seen: 0,
            labels: Vec::new(),
            survey: None,
            species: None,
            page: None,
            portraits: Portraits::new(setup.kind),
            notices: Notices::default(),
            effects: Effects::default(),
            file: None,
            unknown_keys: None,
            starts_gesture: false,
            camera: Camera::new(setup.bounds, setup.opening_area),
            following: false,
            viewport: Viewport::on(setup.bounds, 1.0),
            drawing: opening.draw.unwrap_or(Drawing::Every(1)),
            pace,
            on_restart: BTreeMap::new(),
            next_seed: setup.seed,
            is_to_restart: false,
            last_request: None,
            awaiting_frame: false,
            has_heard_all: true,
            last_change: Instant::now(),
            setup,
        }
    }

    pub fn title(&self) -> &str {
        if self.setup.title.is_empty() { self.about.name } else { &self.setup.title }
    }

    /// Takes in the updates, and gives any new canvas.
    pub fn receive(&mut self) -> Option<Canvas> {
        if std::mem::take(&mut self.is_to_restart) {
            let changes = self.on_restart.iter().map(|(&name, value)| (name.into(), value.clone()));
            self.send(Command::Restart(self.next_seed, changes.collect()));
        }
        self.has_heard_all = self.live.is_settled();
        let (mut is_behind, mut canvas) = (!self.has_heard_all, None);
        for update in self.live.updates() {
            match update {
                Update::Started(setup) => {
                    self.begin(setup);
                    (is_behind, canvas) = (false, Some(Canvas::default()));
                }
                Update::Status(status) => self.take_status(status, is_behind),
                Update::Frame(reply) => {
                    (self.seen, self.awaiting_frame, self.last_change) = (*reply, false, Instant::now());
                    self.frames_seen += 1;
                    self.labels = std::mem::take(&mut self.seen.frame.canvas.labels);
                    canvas = Some(std::mem::take(&mut self.seen.frame.canvas));
                }
                Update::Survey(survey) => self.survey = Some(survey),
                Update::Notice(notice) => self.notify(notice),
                Update::File(file) => self.file = Some(file),
                Update::UnknownKeys(file, refusal) => self.unknown_keys = Some((file, refusal)),
                Update::Arrivals(places) => self.effects.ripple(places),
                Update::PointedOut(at, radius) => {
                    self.camera.close_in_on(at, radius);
                    (self.following, self.species, self.last_request) = (true, None, None);
                }
            }
        }
        canvas
    }

    fn take_status(&mut self, mut status: Status, is_behind: bool) {
        if is_behind {
            // What the user has just set would otherwise flick back until the runner has it.
            (status.paused, status.values) = (self.status.paused, std::mem::take(&mut self.status.values));
        }
        if status.paused && status.timeline.now != self.status.timeline.now {
            self.last_request = None;
        }
        self.portraits.follow(&status.values);
        self.status = status;
    }

    fn begin(&mut self, setup: Setup) {
        let about = setup.kind.about;
        if about.name != self.about.name {
            (self.about, self.views, self.table) =
                (about, setup.kind.look.views(), setup.kind.default_params().table());
            self.viewport = Viewport::on(setup.bounds, 1.0);
            self.set_pace(Pace::Ticks(about.pace));
        }
        self.camera.reset(setup.bounds, setup.opening_area);
        (self.seen, self.labels, self.on_restart) = Default::default();
        (self.last_request, self.awaiting_frame, self.following) = (None, false, false);
        (self.survey, self.species) = (None, None);
        (self.next_seed, self.portraits) = (setup.seed, Portraits::new(setup.kind));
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

    pub fn fail(&mut self, error: impl ToString) {
        self.notify(Notice::Failed(error.to_string()));
    }

    /// Has the runner do something, after which the world may look different.
    pub fn send(&mut self, command: Command) {
        self.live.send(command);
        self.has_heard_all = false;
        (self.last_request, self.last_change) = (None, Instant::now());
    }

    /// Asks for the next frame, if the last one has come and the next could differ.
    pub fn look(&mut self, pointer: Option<Vec2>) {
        let every = match self.drawing {
            _ if self.status.paused => 1,
            Drawing::Every(ticks) => ticks,
            Drawing::Off => return,
        };
        let request = FrameRequest { viewport: self.aimed_viewport(), pointer, every };
        let repeated = self.last_request.as_ref() == Some(&request);
        let hurried = self.last_request.as_ref().is_some_and(|last| last.every > every);
        if (self.awaiting_frame && !hurried) || (repeated && self.status.paused) {
            return;
        }
        (self.last_request, self.awaiting_frame) = (Some(request.clone()), true);
        self.live.send(Command::SendFrame(request));
    }

    fn aimed_viewport(&self) -> Viewport {
        // The camera moves on while a frame is on its way, so it covers a little more than is seen.
        const MARGIN: f32 = 0.06;
        let seen = self.camera.seen_area();
        Viewport {
            area: seen.inflate(MARGIN * seen.size().max_element()),
            scale: self.camera.scale(),
            ticks_per_frame: self.status.ticks_per_second / 60.0,
            ..self.viewport.clone()
        }
    }

    /// How long the window can wait for input before it has to draw again.
    pub fn frame_interval(&self) -> Duration {
        let running = !self.status.paused;
        let animated =
            running && self.status.skipping == 0 && !self.status.skipping_to_first && self.drawing == Drawing::Every(1);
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
        if let Some(inspection) =
            self.seen.frame.selected.as_ref().filter(|_| self.following && !self.seen.selection_ended)
        {
            self.camera.glide_to(inspection.at, seconds);
        }
    }

    /// Selects and follows what is at a place; with no place, or nothing there, clears the selection.
    pub fn select(&mut self, at: Option<Vec2>) {
        let viewport = self.aimed_viewport();
        self.species = None;
        (self.following, self.seen.frame.selected) = (true, self.seen.frame.selected.take().filter(|_| at.is_some()));
        self.send(Command::Select(viewport, at));
    }

    /// Whether the runner has yet to finish what it was asked, or the window to hear of it.
    pub fn is_busy(&self) -> bool {
        !self.has_heard_all || !self.live.is_settled() || self.status.timeline.progress.is_some()
    }

    pub fn start_gesture(&mut self) {
        self.starts_gesture = true;
    }

    /// Has the runner move in time, which pauses it.
    pub fn rewind(&mut self, command: Command) {
        self.following = false;
        self.send(command);
    }

    pub fn take_screenshot(&mut self, context: &egui::Context, folder: &Path) {
        let scale = self.camera.scale() * context.pixels_per_point();
        let viewport = Viewport { area: self.camera.seen_area(), scale, ..self.aimed_viewport() };
        self.send(Command::TakeScreenshot(viewport, folder.into()));
    }

    pub fn toggle_film(&mut self, folder: &Path) {
        self.send(Command::ToggleFilm(self.aimed_viewport(), folder.into()));
    }

    /// The parameters as they stand.
    pub fn params(&self) -> Box<dyn Parameters> {
        params_with(self.setup.kind, &self.status.values)
    }

    /// The scene that a restart would start.
    pub fn next_scene(&self) -> Result<Scene, Error> {
        let mut scene = Scene::new(self.setup.kind, self.params(), None)?;
        scene.set(&self.on_restart.iter().collect::<Vec<_>>())?;
        scene.set_events(self.setup.events.clone())?;
        (scene.title, scene.seed) = (self.title().to_owned(), self.next_seed);
        Ok(scene)
    }

    pub fn edit(&mut self, edit: Edit) {
        if std::mem::take(&mut self.starts_gesture) {
            self.send(Command::StartGesture);
        }
        self.send(Command::Edit(edit));
    }

    /// The value that the parameter with this index has, or is to have after a restart.
    pub fn value(&self, index: usize) -> &str {
        self.on_restart.get(self.table[index].name).unwrap_or(&self.status.values[index])
    }

    /// Sets a parameter, or tells why it cannot have the value.
    pub fn set(&mut self, index: usize, typed: String) {
        let (name, mut params) = (self.table[index].name, self.params());
        if let Err(error) = params.set(name, &typed) {
            return self.fail(error);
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

    /// It waits for the next frame, by when a box that the same click has left has given its value.
    pub fn restart(&mut self) {
        (self.is_to_restart, self.has_heard_all, self.last_change) = (true, false, Instant::now());
    }

    pub fn restart_with_next_seed(&mut self) {
        self.next_seed = self.setup.seed.wrapping_add(1);
        self.restart();
    }

    pub fn toggle_pause(&mut self) {
        self.set_paused(!self.status.paused);
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.status.paused = paused;
        self.send(Command::SetPaused(paused));
    }

    pub fn step(&mut self) {
        self.status.paused = true;
        self.send(Command::Step);
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
        self.send(Command::SetPace(pace));
    }
}
