//! Setting up a sweep of the current scene, and watching its results come in.

mod form;
mod results;

use bevy_egui::egui;

use super::watcher::Watcher;
use crate::home::Home;
use form::PlanForm;
use results::Results;

#[derive(Default)]
pub struct SweepWindow {
    pub open: bool,
    form: PlanForm,
    results: Option<Results>,
}

impl SweepWindow {
    /// Whether results are still coming. They do so while the window is closed, too.
    pub fn is_busy(&self) -> bool {
        self.results.as_ref().is_some_and(Results::is_busy)
    }

    pub fn show(&mut self, context: &egui::Context, watcher: &mut Watcher, home: &Home) {
        let corner = watcher.camera.world_area().right_top() + egui::vec2(-10.0, 10.0);
        let window = egui::Window::new("Sweep").open(&mut self.open).resizable(false);
        window.pivot(egui::Align2::RIGHT_TOP).default_pos(corner).show(context, |ui| {
            ui.set_width(470.0);
            match &mut self.results {
                Some(results) => {
                    if results.show(ui, watcher).is_break() {
                        self.results = None;
                    }
                }
                None => self.results = self.form.show(ui, watcher, home).map(Results::start),
            }
        });
    }
}
