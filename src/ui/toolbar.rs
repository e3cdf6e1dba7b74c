//! The strip above the world: what a click does, and what is shown.

use bevy_egui::egui::{self, RichText};

use super::{
    Shown, memory, run_controls, theme,
    watcher::Watcher,
    world_area::{Hand, WorldArea},
};
use crate::sim::Tool;

/// The mouse button of each of a world's first tools.
pub const BUTTON_NAMES: [&str; 3] = ["left click", "right click", "middle click"];

pub fn show(ui: &mut egui::Ui, watcher: &mut Watcher, world_area: &mut WorldArea, shown: &mut Shown) {
    let (tools, WorldArea { hand, brushes, .. }) = (watcher.about.tools, world_area);
    if matches!(*hand, Hand::Tool(index) if index >= tools.len()) {
        *hand = Hand::default();
    }
    egui::Panel::top("toolbar").resizable(false).frame(theme::panel_frame(10, 7)).show(ui, |ui| {
        let (before, mut chosen, wide) = (*hand, *hand, watcher.setup.kind.tools.wide());
        egui::Sides::new().shrink_left().height(22.0).show(
            ui,
            |ui| ui.horizontal_wrapped(|ui| show_hands(ui, tools, wide, &mut chosen)),
            |ui| {
                ui.menu_button("Show", |ui| show_menu(ui, watcher, shown));
                ui.toggle_value(&mut shown.history, "History").on_hover_text("Species, charts and the journal (H)");
                ui.toggle_value(&mut watcher.viewport.gizmos, "Gizmos").on_hover_text("Draw what the rules see (G)");
                if theme::button(ui, "Fit", "See everything (Home)") {
                    watcher.camera.show_everything();
                }
                brushes.show_menu(ui, watcher, hand);
            },
        );
        if chosen != before {
            *hand = chosen;
        }
    });
}

/// The `wide` tools are left to the Brushes menu.
fn show_hands(ui: &mut egui::Ui, tools: &[Tool], wide: &[usize], hand: &mut Hand) {
    // With a fourth tool, the row has no room for this.
    let select_hint = (tools.len() - wide.len() <= BUTTON_NAMES.len()).then_some("shift-click");
    let tools = tools.iter().enumerate().filter(|(index, _)| !wide.contains(index)).map(|(index, tool)| {
        let button = BUTTON_NAMES.get(index).copied().filter(|_| index > 0);
        (Hand::Tool(index), tool.name, Some(tool.colour), button, tool.help)
    });
    let others = [
        (Hand::Select, "Select", None, select_hint, "Follow an organism, and read its card. Shift-click always does."),
        (Hand::Pan, "Pan", None, None, "Drag the world. Ctrl-drag, WASD and the arrows always do."),
    ];
    for (choice, name, colour, shortcut, help) in tools.chain(others) {
        let mut atoms = egui::Atoms::new(name);
        if let Some(colour) = colour {
            atoms.push_left(RichText::new("⏺").color(theme::colour(colour)).size(11.0));
        }
        if let Some(hint) = if *hand == choice { Some(BUTTON_NAMES[0]) } else { shortcut } {
            atoms.push_right(RichText::new(hint).small().color(theme::TEXT.gamma_multiply(0.6)));
        }
        if ui.add(egui::Button::new(atoms).selected(*hand == choice)).on_hover_text(help).clicked() {
            *hand = choice;
        }
    }
}

fn show_menu(ui: &mut egui::Ui, watcher: &mut Watcher, shown: &mut Shown) {
    for (index, &layer) in watcher.about.layers.iter().enumerate() {
        if ui.checkbox(&mut watcher.viewport.shows(index), layer).changed() {
            watcher.viewport.hidden_layers ^= 1 << index;
        }
    }
    ui.checkbox(&mut shown.inspector, "Inspector, when something is selected");
    ui.checkbox(&mut shown.timeline, "Timeline");
    ui.checkbox(&mut shown.performance, "Performance (F3)");
    run_controls::show_drawing(ui, &mut watcher.drawing);
    memory::show_scales(ui);
}
