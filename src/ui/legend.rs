//! The choice of view, and the key to its colours.

use bevy_egui::egui;

use super::theme;
use crate::view::{Legend, Portion, Rgba, View};

/// Views past this many go into a menu, once there are too many for the number keys.
const BUTTONS: usize = 6;

pub fn show_views(ui: &mut egui::Ui, views: &[View], chosen: &mut usize) {
    let buttons = if views.len() > 9 { BUTTONS - 1 } else { views.len() };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        for (index, view) in views.iter().enumerate().take(buttons) {
            let button = ui.add(egui::Button::new(&view.name).selected(*chosen == index));
            if button.on_hover_text(format!("{} (key {})", view.help, index + 1)).clicked() {
                *chosen = index;
            }
        }
        if buttons < views.len() {
            let current = if *chosen < buttons { "More" } else { &views[*chosen].name };
            egui::ComboBox::from_id_salt("views").selected_text(current).height(400.0).show_ui(ui, |ui| {
                for (index, view) in views.iter().enumerate().skip(buttons) {
                    ui.selectable_value(chosen, index, &view.name);
                }
            });
        }
    });
    ui.label(theme::note(&views[*chosen].help));
    show_key(ui, &views[*chosen].legend);
}

fn show_key(ui: &mut egui::Ui, legend: &[Legend]) {
    let mut swatches = Vec::new();
    for entry in legend {
        match entry {
            Legend::Swatch(colour, meaning) => swatches.push((*colour, (*meaning).to_owned())),
            Legend::Scale(stops, low, high) => show_scale(ui, stops, low, high),
        }
    }
    show_swatches(ui, swatches);
}

/// Dots of colour, each with its meaning, in as many rows as they need.
pub fn show_swatches(ui: &mut egui::Ui, swatches: impl IntoIterator<Item = (Rgba, String)>) {
    ui.horizontal_wrapped(|ui| {
        for (colour, meaning) in swatches {
            let text = ui.painter().layout_no_wrap(meaning, egui::FontId::proportional(12.5), theme::TEXT);
            let (rect, _) = ui.allocate_exact_size(text.size() + egui::vec2(18.0, 0.0), egui::Sense::hover());
            ui.painter().circle_filled(rect.left_center() + egui::vec2(4.5, 0.0), 4.5, theme::colour(colour));
            ui.painter().galley(rect.min + egui::vec2(14.0, 0.0), text, theme::TEXT);
        }
    });
}

/// A bar that is shared among some amounts, and the key to those that show in it.
pub fn show_portions(ui: &mut egui::Ui, portions: &[Portion]) {
    const LEAST_NAMED: f32 = 0.03;
    let total = portions.iter().map(|portion| portion.amount).sum::<f32>().max(f32::MIN_POSITIVE);
    let (bar, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 7.0), egui::Sense::hover());
    let mut left = bar.left();
    for portion in portions {
        let right = left + bar.width() * portion.amount / total;
        let piece = egui::Rect::from_x_y_ranges(left..=(right - 1.0).max(left), bar.y_range());
        ui.painter().rect_filled(piece, 2.0, theme::colour(portion.colour));
        left = right;
    }
    let named = portions.iter().filter(|portion| portion.amount >= LEAST_NAMED * total);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 1.0);
        ui.spacing_mut().interact_size.y = 14.0;
        show_swatches(ui, named.map(|it| (it.colour, format!("{} {:.0}%", it.name, 100.0 * it.amount / total))));
    });
}

fn show_scale(ui: &mut egui::Ui, stops: &[Rgba], low: &str, high: &str) {
    let (bar, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 8.0), egui::Sense::hover());
    let mut mesh = egui::Mesh::default();
    for (index, &stop) in stops.iter().enumerate() {
        let x = egui::lerp(bar.x_range(), index as f32 / (stops.len() - 1) as f32);
        mesh.colored_vertex(egui::pos2(x, bar.top()), theme::colour(stop));
        mesh.colored_vertex(egui::pos2(x, bar.bottom()), theme::colour(stop));
    }
    for first in 0..mesh.vertices.len() as u32 - 2 {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    ui.painter().add(mesh);
    egui::Sides::new().height(12.0).show(ui, |ui| ui.label(theme::note(low)), |ui| ui.label(theme::note(high)));
}
