//! The list of keys and clicks.

use bevy_egui::egui;

use super::{inspection, theme, toolbar::BUTTON_NAMES, watcher::Watcher};
use crate::view::Fact;

const CONTROLS: &[(&str, &[(&str, &str)])] = &[
    (
        "Look",
        &[
            ("Read an organism's genes", "hover"),
            ("Select and follow it; clear", "shift-click; Esc"),
            ("Zoom", "wheel"),
            ("Pan", "WASD, arrows, ctrl-drag"),
            ("See everything", "Home"),
            ("Change the view", "1 to 9"),
            ("Species, charts and the journal", "H"),
            ("Gizmos, performance, help", "G, F3, F1"),
        ],
    ),
    ("Run", &[("Pause", "Space"), ("Step one tick on, back", ".  ,"), ("Slower, faster", "-, +")]),
    ("Change", &[("Undo, redo", "Ctrl+Z, Ctrl+Y"), ("Smaller, larger brush", "[, ]"), ("Paste a creature", "Ctrl+V")]),
    ("Files", &[("Save, open", "Ctrl+S, Ctrl+O"), ("Open", "drop a file on the window"), ("Picture, film", "P, R")]),
];

pub fn show(context: &egui::Context, watcher: &Watcher, open: &mut bool) {
    let corner = watcher.camera.world_area().right_top() + egui::vec2(-10.0, 10.0);
    let window = egui::Window::new("Help").open(open).resizable(false).collapsible(false);
    window.pivot(egui::Align2::RIGHT_TOP).default_pos(corner).show(context, |ui| {
        ui.set_width(320.0);
        theme::heading(ui, "Click, or hold and drag");
        for (tool, button) in watcher.about.tools.iter().zip(BUTTON_NAMES) {
            inspection::show_facts(ui, &[Fact::new(tool.name, button)]);
            ui.label(theme::note(tool.help));
        }
        for (heading, controls) in CONTROLS {
            theme::heading(ui, heading);
            inspection::show_facts(
                ui,
                &controls.iter().map(|(action, keys)| Fact::new(*action, keys)).collect::<Vec<_>>(),
            );
        }
    });
}
