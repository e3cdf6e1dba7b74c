//! Small pictures of the presets. Each is made once, by running it in the background, and then kept on disk.

use std::{
    collections::HashMap,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use bevy::{
    math::{Rect, Vec2},
    platform::cell::SyncCell,
};
use bevy_egui::egui;
use tiny_skia::Pixmap;

use super::theme;
use crate::{
    files::AtomicFile,
    home, picture,
    sim::{Preset, Scene, Simulation},
};

/// In pixels: twice the size at which it is shown.
pub const SIZE: Vec2 = Vec2::new(416.0, 240.0);
/// A preset runs until it has done this much work, or this many ticks.
const TURNS: u64 = 2_500_000;
const TICKS: u64 = 6000;

pub struct Thumbnails {
    wishes: Sender<Preset>,
    pictures: SyncCell<Receiver<(&'static str, Option<Pixmap>)>>,
    /// Each that has come, with no picture if it could not be drawn.
    textures: HashMap<&'static str, Option<egui::TextureHandle>>,
    is_busy: bool,
}

impl Thumbnails {
    pub fn new(folder: PathBuf) -> Self {
        let ((wishes, inbox), (outbox, pictures)) = (mpsc::channel::<Preset>(), mpsc::channel());
        thread::spawn(move || {
            // A pool of its own leaves the shared one to the run that is being watched.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok()?;
            inbox.iter().try_for_each(|preset| outbox.send((preset.name, pool.install(|| fetch(preset, &folder)))).ok())
        });
        Self { wishes, pictures: SyncCell::new(pictures), textures: HashMap::new(), is_busy: false }
    }

    pub fn get(&mut self, context: &egui::Context, preset: Preset) -> Option<&egui::TextureHandle> {
        for (name, picture) in self.pictures.get().try_iter() {
            self.textures.insert(name, picture.map(|picture| theme::texture(context, &picture)));
            self.is_busy = false;
        }
        // One at a time, so that those in sight never wait for those of a page that has been left.
        if !self.is_busy && !self.textures.contains_key(preset.name) {
            self.is_busy = self.wishes.send(preset).is_ok();
        }
        self.textures.get(preset.name)?.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }
}

fn fetch(preset: Preset, folder: &Path) -> Option<Pixmap> {
    let key = xxhash_rust::xxh3::xxh3_64([env!("CARGO_PKG_VERSION"), preset.ron].concat().as_bytes());
    let path = folder.join(format!("{key:016x}.png"));
    picture::load(&path).or_else(|| {
        let picture = draw(preset)?;
        // If it cannot be kept, it is drawn again at the next start.
        store(&picture, &path);
        Some(picture)
    })
}

fn store(picture: &Pixmap, path: &Path) -> Option<()> {
    home::make_room_for(path).ok()?;
    AtomicFile::write_whole(path, |out| picture::write_png(picture.clone(), out)).ok()
}

fn draw(preset: Preset) -> Option<Pixmap> {
    let mut simulation = Simulation::new(Scene::open(preset.name).ok()?);
    let is_done = |simulation: &Simulation| simulation.organism_ticks() >= TURNS;
    simulation
        .run_with(TICKS, |own| if is_done(own) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        .ok()?;
    let area = simulation.opening_area();
    let area = Rect::from_center_size(area.center(), SIZE * (area.size() / SIZE).max_element());
    let viewport = picture::viewport(area, SIZE.x as u32);
    Some(picture::pixels(&simulation.frame(&viewport).canvas, &viewport, SIZE.as_uvec2()))
}
