//! The panel that shows the selected organism.

use bevy_egui::egui::{self, RichText};

use super::{card, editor::Editor, library::Library, theme, watcher::Watcher};

const WIDTH: f32 = 296.0;

pub fn show(ui: &mut egui::Ui, watcher: &mut Watcher, editor: &mut Editor, library: &mut Library) {
    let Some(selected) = &watcher.sight.frame.selected.clone() else { return };
    let mut cleared = false;
    egui::Panel::right("inspector").resizable(false).exact_size(WIDTH).frame(theme::panel_frame(12, 10)).show(
        ui,
        |ui| {
            card::show_title(ui, selected);
            ui.horizontal(|ui| {
                if watcher.sight.selection_ended {
                    let is_past = watcher.status.timeline.ahead.is_some();
                    let words = if is_past { "Not alive at this tick." } else { "Gone: its last card." };
                    ui.label(RichText::new(words).color(theme::WARNING));
                } else {
                    ui.checkbox(&mut watcher.following, "Follow");
                }
                if selected.species.is_some()
                    && ui.button("Species").on_hover_text("Its species and its ancestors").clicked()
                {
                    watcher.species = selected.species;
                }
                cleared = theme::at_right(ui, |ui| ui.button("Clear").on_hover_text("Esc").clicked());
            });
            if let Some(creature) = editor.show_buttons(ui, watcher, selected) {
                library.keep(watcher, Ok(creature));
            }
            ui.separator();
            if editor.is_open() {
                editor.show(ui, watcher);
            } else {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| card::show_sections(ui, &selected.full));
            }
        },
    );
    if cleared {
        watcher.select(None);
    }
}
