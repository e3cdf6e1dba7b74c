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
    film::{FRAME_TIME, Film, USUAL_SIDE},
    home, picture,
    scene::{FileError, files::Draft},
    sim::{Canvas, Lens, Simulation, Tick},
};

/// A film ends by itself at this length, so that a forgotten one does not fill the disk.
const LONGEST: Duration = Duration::from_secs(60);
/// The frames that may wait to be written before the run has to.
const BACKLOG: usize = 4;

/// A film being recorded.
pub(super) struct Recorder {
    frames: SyncSender<(Canvas, Lens, Duration)>,
    writer: JoinHandle<Result<PathBuf, FileError>>,
    lens: Lens,
    /// In pixels.
    size: Vec2,
    last_frame: (Tick, Instant),
    pub length: Duration,
}

impl Recorder {
    /// Follows the window's camera and view, whatever shape the window takes.
    pub fn aim(&mut self, window: &Lens, bounds: Rect) {
        let area = trimmed(window.area, bounds);
        let scale = (self.size / area.size()).max_element();
        let area = Rect::from_center_size(area.center(), self.size / scale);
        self.lens = Lens { area, scale, blend: 1.0, hovered: None, selected: None, ..window.clone() };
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
        self.lens.ticks_per_frame = ticks;
        self.take_frame(simulation, time);
    }

    fn take_frame(&mut self, simulation: &Simulation, time: Duration) {
        // The writer stops listening only on an error, which it gives when it is joined.
        self.frames.send((simulation.frame(&self.lens).canvas, self.lens.clone(), time)).ok();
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
        home::unused_path(folder, &format!("{} {}", simulation.kind().about().name, simulation.tick()), extension)
    }

    /// Writes what a lens sees as a new PNG in a folder.
    pub fn take_screenshot(&mut self, lens: Lens, folder: &Path) {
        let lens = Lens { area: trimmed(lens.area, self.run.simulation.bounds()), ..lens };
        let taken = self.picture_path(folder, "png").and_then(|path| {
            picture::write_png(Draft::open(&path)?, &self.run.simulation.frame(&lens).canvas, &lens).map(|()| path)
        });
        self.report_written(taken);
    }

    /// Starts recording what a lens sees as a new GIF in a folder, or ends the recording.
    pub fn toggle_film(&mut self, lens: &Lens, folder: &Path) {
        if self.run.recorder.is_some() {
            self.end_film();
        } else if let Err(error) = self.start_film(lens, folder) {
            self.fail(error);
        }
        self.refresh_status();
    }

    fn start_film(&mut self, window: &Lens, folder: &Path) -> Result<(), FileError> {
        let (path, simulation) = (self.picture_path(folder, "gif")?, &self.run.simulation);
        let lens = picture::lens(trimmed(window.area, simulation.bounds()), USUAL_SIDE);
        let mut film = Film::create(&path, &lens)?;
        let (frames, inbox) = mpsc::sync_channel::<(Canvas, Lens, Duration)>(BACKLOG);
        let writer = thread::spawn(move || {
            inbox.iter().try_for_each(|(canvas, lens, time)| film.add(&canvas, &lens, time))?;
            film.finish().map(|()| path)
        });
        let (size, last_frame) = (picture::size(&lens).as_vec2(), (simulation.tick(), Instant::now()));
        let recorder =
            self.run.recorder.insert(Recorder { frames, writer, lens, size, last_frame, length: Duration::ZERO });
        recorder.aim(window, simulation.bounds());
        recorder.take_frame(simulation, FRAME_TIME);
        Ok(())
    }

    /// Ends a film that has reached its greatest length, or that can no longer be written.
    pub(super) fn end_film_if_due(&mut self) {
        if self
            .run
            .recorder
            .as_ref()
            .is_some_and(|recorder| recorder.length >= LONGEST || recorder.writer.is_finished())
        {
            self.end_film();
        }
    }

    pub(super) fn end_film(&mut self) {
        if let Some(Recorder { frames, writer, .. }) = self.run.recorder.take() {
            drop(frames);
            // A panic has been reported on its own thread.
            writer.join().into_iter().for_each(|written| self.report_written(written));
        }
    }

    fn report_written(&self, written: Result<PathBuf, FileError>) {
        match written {
            Ok(path) => self.tell(Notice::Done(format!("Saved {}", path.display()))),
            Err(error) => self.fail(error),
        }
    }
}
