//! The panel that shows the selected organism.

use bevy_egui::egui::{self, RichText};

use super::{card, theme, watcher::Watcher};

const WIDTH: f32 = 296.0;

pub fn show(ui: &mut egui::Ui, watcher: &mut Watcher) {
    let Some(selected) = &watcher.sight.frame.selected else { return };
    let mut cleared = false;
    egui::Panel::right("inspector").resizable(false).exact_size(WIDTH).frame(theme::panel_frame(12, 10)).show(
        ui,
        |ui| {
            card::show_title(ui, selected);
            ui.horizontal(|ui| {
                if watcher.sight.selection_ended {
                    ui.label(RichText::new("Gone. This is its last card.").color(theme::WARNING));
                } else {
                    ui.checkbox(&mut watcher.following, "Follow");
                }
                cleared = theme::at_right(ui, |ui| ui.button("Clear").on_hover_text("Esc").clicked());
            });
            ui.separator();
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| card::show_sections(ui, &selected.full));
        },
    );
    if cleared {
        watcher.select(None);
    }
}
