//! Keeps the settings in step with the window, and writes them soon after they change.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy_egui::egui;

use super::{Interface, theme, watcher::Watcher};
use crate::home::Settings;

/// A window that is being resized changes every frame.
const DELAY: Duration = Duration::from_secs(1);
const SCALES: [f32; 5] = [0.8, 1.0, 1.25, 1.5, 2.0];

pub struct Memory {
    pub settings: Settings,
    file: PathBuf,
    written: Settings,
    last_write: Instant,
}

impl Memory {
    pub fn new(file: PathBuf, watcher: &mut Watcher) -> Self {
        let (settings, error) = Settings::read(&file);
        if let Some(error) = error {
            let text = format!("{error}. The default is used, and a copy is kept before the file is written again.");
            watcher.fail(text);
        }
        Self { written: settings.clone(), settings, file, last_write: Instant::now() }
    }

    /// Writes any change. It gives the error, once for each change.
    fn write(&mut self) -> Option<String> {
        (self.settings != self.written).then(|| {
            (self.written, self.last_write) = (self.settings.clone(), Instant::now());
            self.settings.write(&self.file).err().map(|error| format!("The settings are not kept: {error}"))
        })?
    }
}

impl Interface {
    pub(super) fn remember(&mut self, context: &egui::Context) {
        let (settings, shown) = (&mut self.memory.settings, &self.shown);
        (settings.inspector, settings.timeline, settings.performance) =
            (shown.inspector, shown.timeline, shown.performance);
        settings.scale = context.zoom_factor().clamp(*Settings::SCALES.start(), *Settings::SCALES.end());
        settings.tab = self.sidebar.tab.to_string();
        if let Some(file) = self.watcher.file.take() {
            settings.remember(&file);
        }
        if let Some(error) = (self.memory.last_write.elapsed() >= DELAY).then(|| self.memory.write()).flatten() {
            self.watcher.fail(error);
        }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Some(error) = self.write() {
            eprintln!("{error}");
        }
    }
}

/// The choice of the interface's size, for a menu.
pub fn show_scales(ui: &mut egui::Ui) {
    theme::heading(ui, "Interface size");
    ui.horizontal(|ui| {
        for scale in SCALES {
            if ui.selectable_label(ui.ctx().zoom_factor() == scale, format!("{}%", (100.0 * scale).round())).clicked() {
                ui.ctx().set_zoom_factor(scale);
            }
        }
    });
}
