//! What greets the user at the top of the world: the offer to continue, or a newcomer's hint.

use std::time::{Duration, Instant};

use bevy_egui::egui::{self, RichText};

use super::{gallery, theme, watcher::Watcher};
use crate::{
    home::{Autosave, Home},
    live::Command,
};

/// Left alone, both go away after this long. The run is still in the gallery then.
const PATIENCE: Duration = Duration::from_secs(90);
const HINT: [&str; 3] = [
    "Click to add life. Scroll to zoom. Hover over anything to read its genes.",
    "Shift-click an organism to follow it, keep it or edit it.",
    "Drag the strip below to rewind. The Gallery has other worlds.",
];

pub struct Welcome {
    last_run: Option<Autosave>,
    since: Instant,
}

impl Welcome {
    pub fn new(home: &Home) -> Self {
        Self { last_run: home.autosaves().runs().into_iter().next(), since: Instant::now() }
    }

    /// `hint` is whether the hint is still wanted.
    pub fn show(&mut self, context: &egui::Context, watcher: &mut Watcher, hint: &mut bool) {
        if self.since.elapsed() > PATIENCE {
            (self.last_run, *hint) = (None, false);
        }
        let world_area = watcher.camera.world_area();
        let (corner, width) = (world_area.left_top() + egui::vec2(10.0, 10.0), (world_area.width() - 44.0).max(60.0));
        if let Some(save) = &self.last_run {
            let area = egui::Area::new("continue".into()).fixed_pos(corner).show(context, |ui| {
                ui.set_max_width(width);
                let row = |ui: &mut egui::Ui| {
                    let chosen = ui.add(egui::Button::new("Continue").selected(true)).clicked();
                    if chosen {
                        watcher.send(Command::Continue(save.run));
                    }
                    ui.label(gallery::describe(save));
                    theme::button(ui, "Not now", "It stays under Recent in the gallery") || chosen
                };
                theme::floating_frame().show(ui, |ui| ui.horizontal_wrapped(row).inner).inner
            });
            self.last_run.take_if(|_| area.inner);
        } else if *hint {
            // Clicks pass through the words to the world, so the button has an area of its own.
            let words = egui::Area::new("hint".into()).fixed_pos(corner).interactable(false).show(context, |ui| {
                ui.set_max_width(width);
                theme::floating_frame().show(ui, |ui| ui.label(RichText::new(HINT.join("\n")).line_height(Some(19.0))));
            });
            let button = egui::Area::new("end of hint".into())
                .fixed_pos(words.response.rect.left_bottom() + egui::vec2(0.0, 4.0));
            *hint = !button.show(context, |ui| ui.add(egui::Button::new("Got it").selected(true)).clicked()).inner;
        }
    }
}
