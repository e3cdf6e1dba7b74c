//! Shows an organism's card, for the hover tip and the inspector.

use bevy_egui::egui::{self, RichText};

use super::theme;
use crate::view::{Chip, Fact, Inspection, Reflex, Section, grouped};

pub fn show_title(ui: &mut egui::Ui, inspection: &Inspection) {
    ui.horizontal(|ui| {
        theme::dot(ui, inspection.colour);
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(RichText::new(&inspection.title).size(15.0)),
            |ui| ui.label(theme::note(format!("no. {}", grouped(inspection.id.0)))),
        );
    });
}

pub fn show_sections(ui: &mut egui::Ui, sections: &[Section]) {
    for section in sections {
        show_section(ui, section);
    }
}

/// Gives the index of the chip, reflex or edge that is under the pointer.
pub fn show_section(ui: &mut egui::Ui, section: &Section) -> Option<usize> {
    match section {
        Section::Heading(text) => theme::heading(ui, text),
        Section::Facts(facts) => show_facts(ui, facts),
        Section::Graph(network) => return super::graph::show(ui, network),
        Section::Chips(columns, chips) => return show_chips(ui, *columns, chips),
        Section::Reflexes(reflexes) => return show_reflexes(ui, reflexes),
    }
    None
}

/// Names on the left and values on the right. A long value wraps.
pub fn show_facts(ui: &mut egui::Ui, facts: &[Fact]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for Fact { name, value } in facts {
            let (font, width) = (egui::FontId::proportional(13.0), ui.available_width());
            let name = ui.painter().layout(name.clone(), font.clone(), theme::MUTED, 0.7 * width);
            let mut value =
                egui::text::LayoutJob::simple(value.clone(), font, theme::TEXT, width - name.size().x - 10.0);
            value.halign = egui::Align::RIGHT;
            let value = ui.painter().layout_job(value);
            let (row, _) =
                ui.allocate_exact_size(egui::vec2(width, name.size().y.max(value.size().y)), egui::Sense::hover());
            ui.painter().galley(row.left_top(), name, theme::MUTED);
            ui.painter().galley(row.right_top(), value, theme::TEXT);
        }
    });
}

/// "Cause: effect" on the left, which may wrap, and the strength on the right. A marked row is lit.
fn show_reflexes(ui: &mut egui::Ui, reflexes: &[Reflex]) -> Option<usize> {
    const MARGIN: egui::Vec2 = egui::vec2(4.0, 2.0);
    let mut pointed = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, Reflex { cause, effect, strength, marked }) in reflexes.iter().enumerate() {
            let (font, width) = (egui::FontId::proportional(12.5), ui.available_width());
            let (quiet, loud) = if *marked { (theme::TEXT, theme::WARNING) } else { (theme::MUTED, theme::TEXT) };
            let strength = ui.painter().layout_no_wrap(strength.clone(), font.clone(), quiet);
            let room = width - strength.size().x - 4.0 * MARGIN.x;
            let mut words = egui::text::LayoutJob::simple(format!("{cause}: "), font.clone(), quiet, room);
            words.append(effect, 0.0, egui::TextFormat::simple(font, loud));
            let words = ui.painter().layout_job(words);
            let size = egui::vec2(width, words.size().y + 2.0 * MARGIN.y);
            let (row, response) = ui.allocate_exact_size(size, egui::Sense::hover());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, words.text()));
            pointed = response.hovered().then_some(index).or(pointed);
            if *marked {
                ui.painter().rect_filled(row.shrink2(egui::vec2(0.0, 0.5)), 3.0, loud.gamma_multiply(0.16));
            }
            let inner = row.shrink2(MARGIN);
            ui.painter().galley(inner.left_top(), words, quiet);
            ui.painter().galley(inner.right_top() - egui::vec2(strength.size().x, 0.0), strength, quiet);
        }
    });
    pointed
}

fn show_chips(ui: &mut egui::Ui, columns: usize, chips: &[Chip]) -> Option<usize> {
    let mut pointed = None;
    let pitch = egui::vec2(ui.available_width() / columns as f32, 19.0);
    let size = egui::vec2(ui.available_width(), pitch.y * chips.len().div_ceil(columns) as f32);
    let (block, response) = ui.allocate_exact_size(size, egui::Sense::hover());
    for (index, chip) in chips.iter().enumerate() {
        let corner = block.min + pitch * egui::vec2((index % columns) as f32, (index / columns) as f32);
        let (rect, fill) = (egui::Rect::from_min_size(corner, pitch).shrink(1.0), theme::colour(chip.colour));
        let ink = if fill.intensity() > 0.45 { egui::Color32::BLACK } else { theme::TEXT };
        ui.painter().rect_filled(rect, 3.0, fill);
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, &chip.text, egui::FontId::monospace(10.5), ink);
        if chip.marked {
            ui.painter().rect_stroke(rect, 3.0, egui::Stroke::new(2.0, egui::Color32::WHITE), egui::StrokeKind::Middle);
        }
        if response.hover_pos().is_some_and(|pointer| rect.contains(pointer)) {
            response.clone().on_hover_text_at_pointer(&chip.help);
            pointed = Some(index);
        }
    }
    pointed
}
