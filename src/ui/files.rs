//! Choosing a file to open or to save, and files dropped on the window.

use std::path::PathBuf;

use bevy_egui::egui;
use egui_file_dialog::{DialogMode, DialogState, FileDialog};

use super::{library::Library, theme, watcher::Watcher};
use crate::{
    live::Command,
    scene::{self, Creature},
};

pub struct SceneFiles {
    dialog: FileDialog,
}

impl Default for SceneFiles {
    fn default() -> Self {
        let extensions = ["ron", "zst"].into_iter().chain(scene::importers().map(|(_, importer)| importer.extension));
        let dialog = FileDialog::new()
            .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
            .default_size([700.0, 420.0])
            .add_file_filter_extensions("Scenes", extensions.collect())
            .default_file_filter("Scenes");
        Self { dialog }
    }
}

impl SceneFiles {
    pub fn is_open(&self) -> bool {
        *self.dialog.state() == DialogState::Open
    }

    pub fn ask_what_to_open(&mut self) {
        self.dialog.pick_file();
    }

    pub fn ask_where_to_save(&mut self, watcher: &Watcher) {
        self.dialog.config_mut().default_file_name = format!("{}-{}.ron", watcher.about.name, watcher.status.tick);
        self.dialog.save_file();
    }

    pub fn show(&mut self, context: &egui::Context, watcher: &mut Watcher, library: &mut Library) {
        let dropped = context.input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned()));
        if let Some(path) = dropped.filter(|_| !self.is_open()) {
            open(path, watcher, library);
        }
        offer_to_skip_unknown_keys(context, watcher);
        self.dialog.update(context);
        match self.dialog.take_picked() {
            Some(path) if self.dialog.mode() == DialogMode::SaveFile => {
                watcher.send(Command::Save(with_extension(path)))
            }
            Some(path) => open(path, watcher, library),
            None => {}
        }
    }
}

fn open(path: PathBuf, watcher: &mut Watcher, library: &mut Library) {
    if Creature::is_file(&path) { library.import(watcher, &path) } else { watcher.send(Command::Open(path)) }
}

fn offer_to_skip_unknown_keys(context: &egui::Context, watcher: &mut Watcher) {
    let Some((path, error)) = watcher.unknown_keys.take() else { return };
    let frame = theme::floating_frame().inner_margin(16);
    let modal = egui::Modal::new("unknown keys".into()).frame(frame).show(context, |ui| {
        ui.set_width(440.0);
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.label(&error));
        ui.label(theme::note("Without them, the run may differ from that of the program that the file is for."));
        let buttons = ui.horizontal(|ui| {
            let accepted = ui.add(egui::Button::new("Open without them").selected(true)).clicked();
            (accepted, ui.button("Cancel").clicked())
        });
        buttons.inner
    });
    match modal.inner {
        (true, _) => watcher.send(Command::OpenWithoutUnknownKeys(path)),
        (_, cancelled) if cancelled || modal.should_close() => {}
        _ => watcher.unknown_keys = Some((path, error)),
    }
}

/// Adds `.ron` to a bare name, unless that would replace a file that the dialog has not asked about.
fn with_extension(path: PathBuf) -> PathBuf {
    let full = path.with_extension("ron");
    if path.extension().is_none() && !full.exists() { full } else { path }
}
