//! The panel that shows the selected organism.

use bevy_egui::egui::{self};

use super::{editor::Editor, inspection, library::Library, story, theme, watcher::Watcher};

pub fn show(ui: &mut egui::Ui, watcher: &mut Watcher, editor: &mut Editor, library: &mut Library) {
    let Some(selected) = &watcher.seen.frame.selected.clone() else { return };
    let mut cleared = false;
    let width = editor.columns() as f32 * theme::RIGHT_WIDTH;
    let panel = theme::right_panel("inspector").exact_size(width.min(ui.available_width().max(theme::RIGHT_WIDTH)));
    panel.show(ui, |ui| {
        inspection::show_title(ui, selected);
        ui.horizontal(|ui| {
            if watcher.seen.selection_ended {
                let is_past = watcher.status.timeline.ahead.is_some();
                let words = if is_past { "Not alive at this tick." } else { "Gone: its last card." };
                ui.label(theme::warning(words));
            } else {
                ui.checkbox(&mut watcher.following, "Follow");
            }
            if selected.species.is_some() && theme::button(ui, "Species", "Its species and its ancestors") {
                watcher.species = selected.species;
            }
            cleared = theme::at_right(ui, |ui| theme::button(ui, "Clear", "Esc"));
        });
        if let Some(creature) = editor.show_buttons(ui, watcher, selected) {
            library.keep(watcher, Ok(creature));
        }
        ui.separator();
        if editor.is_open() {
            editor.show(ui, watcher);
        } else {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                story::show_line_in_brief(ui, watcher);
                inspection::show_sections(ui, &selected.full);
            });
        }
    });
    if cleared {
        watcher.select(None);
    }
}
