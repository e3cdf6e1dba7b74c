//! Saving what the history panel shows, and choosing a file to record in.

use std::path::{Path, PathBuf};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::egui;
use egui_file_dialog::{DialogState, FileDialog};

use super::{super::Interface, Watcher};
use crate::{
    files::{self, AtomicFile, FileError},
    live::{Command, Notice},
    table::Table,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum FileKind {
    #[default]
    Table,
    Picture,
    Database,
}

impl FileKind {
    /// The dialog has asked about replacing a file, but one of another kind is still taken for a slip.
    fn check(self, path: &Path) -> Result<(), FileError> {
        let Ok(file) = path.metadata() else { return Ok(()) };
        let cause = match self {
            _ if file.permissions().readonly() => "it is read-only",
            Self::Table if !files::has_extension(path, "csv") => "it exists, and is not a CSV file",
            Self::Picture if !files::has_extension(path, "png") => "it exists, and is not a PNG file",
            _ => return Ok(()),
        };
        Err(FileError::new(path, cause))
    }
}

pub struct Saving {
    dialog: FileDialog,
    kind: FileKind,
    /// The part of the window that a picture shows, in points.
    pub area: egui::Rect,
    pixels_per_point: f32,
    /// A picture that is to be taken, and the frames to wait for the dialog to leave the screen.
    picture: Option<(PathBuf, u8)>,
}

impl Default for Saving {
    fn default() -> Self {
        let dialog = FileDialog::new().id("history file").anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO);
        let dialog = dialog.default_size([700.0, 420.0]);
        Self { dialog, kind: default(), area: egui::Rect::ZERO, pixels_per_point: 1.0, picture: None }
    }
}

impl Saving {
    pub fn is_open(&self) -> bool {
        *self.dialog.state() == DialogState::Open
    }

    pub fn is_posing(&self) -> bool {
        self.picture.is_some()
    }

    pub fn ask(&mut self, kind: FileKind, watcher: &Watcher, shown: &str) {
        let (world, shown, tick) = (watcher.about.name, shown.to_lowercase().replace(' ', "-"), watcher.status.tick);
        let config = self.dialog.config_mut();
        config.labels = default();
        config.default_file_name = match kind {
            FileKind::Table => format!("{world}-{shown}-{tick}.csv"),
            FileKind::Picture => format!("{world}-{shown}-{tick}.png"),
            FileKind::Database => {
                config.labels.overwrite_file_modal_text =
                    "already exists. If it holds this run, recording carries on in it.".into();
                config.labels.overwrite = "Carry on".into();
                format!("{world}-seed-{}.db", watcher.setup.seed)
            }
        };
        self.kind = kind;
        self.dialog.save_file();
    }

    /// Shows the dialog if it is open, and gives the file that has been chosen for a table.
    pub fn show(&mut self, context: &egui::Context, watcher: &mut Watcher) -> Option<PathBuf> {
        const FRAMES: u8 = 4;
        self.pixels_per_point = context.pixels_per_point();
        if self.is_posing() {
            watcher.stay_awake();
        }
        let path = self.dialog.update(context).picked().is_some().then(|| self.dialog.take_picked()).flatten()?;
        if let Err(error) = self.kind.check(&path) {
            tell(watcher, &path, Err(error));
            return None;
        }
        match self.kind {
            FileKind::Table => return Some(path),
            FileKind::Picture => self.picture = Some((path, FRAMES)),
            FileKind::Database => watcher.send(Command::RecordHistory(path)),
        }
        None
    }
}

fn tell(watcher: &mut Watcher, path: &Path, outcome: Result<(), FileError>) {
    watcher.notify(Notice::of_saving(outcome.map(|()| path)));
}

pub fn save_table(watcher: &mut Watcher, table: &Table, path: &Path) {
    tell(watcher, path, table.save(path));
}

/// Cuts the panel's picture out of the window, once the dialog has gone.
pub fn take_picture(mut commands: Commands, mut interface: ResMut<Interface>) {
    let Some((_, frames @ 1..)) = &mut interface.history.saving.picture else { return };
    *frames -= 1;
    if *frames > 0 {
        return;
    }
    commands.spawn(Screenshot::primary_window()).observe(
        |shot: On<ScreenshotCaptured>, mut interface: ResMut<Interface>| {
            let saving = &mut interface.history.saving;
            let Some((path, _)) = saving.picture.take() else { return };
            let area = saving.area.expand2(egui::vec2(8.0, 3.0)) * saving.pixels_per_point;
            let outcome = AtomicFile::write_whole(&path, |out| {
                let part =
                    cut_out(&shot.image, area).ok_or_else(|| std::io::Error::other("the panel is not on screen"))?;
                crate::picture::write_png(part, out)
            });
            tell(&mut interface.watcher, &path, outcome);
        },
    );
}

/// A part of an image.
fn cut_out(image: &Image, area: egui::Rect) -> Option<tiny_skia::Pixmap> {
    let whole = image.clone().try_into_dynamic().ok()?;
    let mut part =
        whole.crop_imm(area.left() as u32, area.top() as u32, area.width() as u32, area.height() as u32).into_rgba8();
    part.pixels_mut().for_each(|pixel| pixel.0[3] = u8::MAX);
    let size = tiny_skia::IntSize::from_wh(part.width(), part.height())?;
    tiny_skia::Pixmap::from_vec(part.into_raw(), size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_or_a_picture_replaces_only_its_like() {
        let folder = tempfile::tempdir().unwrap();
        let allowed = |kind: FileKind| {
            ["run.db", "run.ron", "old.CSV", "old.png"].map(|name| {
                std::fs::write(folder.path().join(name), "mine").unwrap();
                kind.check(&folder.path().join(name)).is_ok()
            })
        };
        assert_eq!(allowed(FileKind::Table), [false, false, true, false]);
        assert_eq!(allowed(FileKind::Picture), [false, false, false, true]);
    }
}
