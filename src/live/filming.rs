//! Screenshots and films of what the window shows of the world.
//!
//! A film's frames are taken by the tick, so it is smooth however few frames the window manages.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::math::{Rect, Vec2};

use super::{Notice, Pace, Runner};
use crate::{
    basics::Tick,
    files::FileError,
    film::{FRAME_TIME, Film, USUAL_SIDE},
    home, picture,
    sim::Simulation,
    view::{Canvas, Viewport},
};

/// A film ends by itself at this length, so that a forgotten one does not fill the disk.
const LONGEST: Duration = Duration::from_secs(60);
/// The frames that may wait to be written before the run has to.
const BACKLOG: usize = 4;

/// A film being recorded.
pub(super) struct FilmRecorder {
    frames: SyncSender<(Canvas, Viewport, Duration)>,
    writer: JoinHandle<Result<PathBuf, FileError>>,
    viewport: Viewport,
    /// In pixels.
    size: Vec2,
    last_frame: (Tick, Instant),
    pub length: Duration,
}

impl FilmRecorder {
    /// Follows the window's camera and view, whatever shape the window takes.
    pub fn aim(&mut self, window: &Viewport, bounds: Rect) {
        let area = trimmed(window.area, bounds);
        let scale = (self.size / area.size()).max_element();
        let area = Rect::from_center_size(area.center(), self.size / scale);
        self.viewport = Viewport { area, scale, blend: 1.0, hovered: None, selected: None, ..window.clone() };
    }

    /// Takes a frame if one is due. Call it after every tick.
    pub fn observe(&mut self, simulation: &Simulation, pace: Pace) {
        let ticks = simulation.tick().abs_diff(self.last_frame.0) as f32;
        let time = match pace {
            Pace::Ticks(rate) if ticks < (rate * FRAME_TIME.as_secs_f32()).round() => return,
            Pace::Ticks(rate) => Duration::from_secs_f32(1.0 / rate).max(FRAME_TIME),
            Pace::Full if self.last_frame.1.elapsed() < FRAME_TIME => return,
            Pace::Full => FRAME_TIME,
        };
        self.viewport.ticks_per_frame = ticks;
        self.take_frame(simulation, time);
    }

    fn take_frame(&mut self, simulation: &Simulation, time: Duration) {
        // The writer stops listening only on an error, which it gives when it is joined.
        self.frames.send((simulation.frame(&self.viewport).canvas, self.viewport.clone(), time)).ok();
        (self.last_frame, self.length) = ((simulation.tick(), Instant::now()), self.length + time);
    }
}

/// An area without what lies beyond the world, unless that is all of it.
fn trimmed(area: Rect, bounds: Rect) -> Rect {
    Some(area.intersect(bounds)).filter(|area| !area.is_empty()).unwrap_or(area)
}

impl Runner {
    fn picture_path(&self, folder: &Path, extension: &str) -> Result<PathBuf, FileError> {
        let simulation = &self.run.simulation;
        home::unused_path(folder, &format!("{} {}", simulation.kind().about.name, simulation.tick()), extension)
    }

    pub fn take_screenshot(&mut self, viewport: Viewport, folder: &Path) {
        let viewport = Viewport { area: trimmed(viewport.area, self.run.simulation.bounds()), ..viewport };
        let taken = self.picture_path(folder, "png").and_then(|path| {
            picture::save(&path, &self.run.simulation.frame(&viewport).canvas, &viewport).map(|()| path)
        });
        self.tell(Notice::of_saving(taken.as_deref()));
    }

    pub fn toggle_film(&mut self, viewport: &Viewport, folder: &Path) {
        if self.run.film.is_some() {
            self.end_film();
        } else if let Err(error) = self.start_film(viewport, folder) {
            self.fail(error);
        }
        self.refresh_status();
    }

    fn start_film(&mut self, window: &Viewport, folder: &Path) -> Result<(), FileError> {
        let (path, simulation) = (self.picture_path(folder, "gif")?, &self.run.simulation);
        let viewport = picture::viewport(trimmed(window.area, simulation.bounds()), USUAL_SIDE);
        let mut film = Film::create(&path, &viewport)?;
        let (frames, inbox) = mpsc::sync_channel::<(Canvas, Viewport, Duration)>(BACKLOG);
        let writer = thread::spawn(move || {
            inbox.iter().try_for_each(|(canvas, viewport, time)| film.add(&canvas, &viewport, time))?;
            film.finish().map(|()| path)
        });
        let (size, last_frame) = (picture::size(&viewport).as_vec2(), (simulation.tick(), Instant::now()));
        let recorder =
            self.run.film.insert(FilmRecorder { frames, writer, viewport, size, last_frame, length: Duration::ZERO });
        recorder.aim(window, simulation.bounds());
        recorder.take_frame(simulation, FRAME_TIME);
        Ok(())
    }

    /// Ends a film that has reached its greatest length, or that can no longer be written.
    pub(super) fn end_film_if_due(&mut self) {
        if self.run.film.as_ref().is_some_and(|film| film.length >= LONGEST || film.writer.is_finished()) {
            self.end_film();
        }
    }

    pub(super) fn end_film(&mut self) {
        if let Some(FilmRecorder { frames, writer, .. }) = self.run.film.take() {
            drop(frames);
            // A panic has been reported on its own thread.
            writer.join().into_iter().for_each(|written| self.tell(Notice::of_saving(written.as_deref())));
        }
    }
}
