//! The journal's page.

use std::sync::Arc;

use bevy_egui::egui::{self, Color32, RichText};

use super::{Stage, theme};
use crate::{history::Entry, measure::Topic, view::grouped};

const ROW: f32 = 19.0;

pub fn colour(topic: Topic) -> Color32 {
    match topic {
        Topic::Milestone => Color32::from_rgb(0xFF, 0xE0, 0x8A),
        Topic::Dominance => theme::ACCENT,
        Topic::Crash => Color32::from_rgb(0xFF, 0x8A, 0x5C),
        Topic::Extinction => Color32::from_rgb(0xFF, 0x6B, 0x81),
        Topic::Event => Color32::from_rgb(0xC9, 0xA8, 0xFF),
        Topic::Parameter | Topic::Action => Color32::WHITE,
    }
}

pub fn show_brief(ui: &mut egui::Ui, entry: &Entry) {
    ui.label(theme::note(format!("Tick {}", grouped(entry.tick))).color(colour(entry.topic)));
    ui.label(entry.in_words());
}

/// Gives a first that is clicked.
pub fn show(ui: &mut egui::Ui, stage: &mut Stage) -> Option<Arc<Entry>> {
    let (history, mut first) = (stage.history(), None);
    // A row of events that repeat, such as gamma flashes, takes one line.
    let repeats = |a: &Entry, b: &Entry| a.topic == Topic::Event && a.topic == b.topic && a.subject == b.subject;
    let lines: Vec<_> = history.journal().since(0).chunk_by(|a, b| repeats(a, b)).rev().collect();
    ui.label(theme::note(match lines.is_empty() {
        true => "Nothing notable has happened yet.",
        false => "The newest first. Click a line to open its species, and to turn the plots to its time.",
    }));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, lines.len(), |ui, shown| {
        for line in &lines[shown] {
            let entry = &line[0];
            let record = entry.species.and_then(|id| history.lineage().get(id));
            ui.horizontal(|ui| {
                let (cell, _) = ui.allocate_exact_size(egui::vec2(150.0, ROW), egui::Sense::hover());
                let write = |x: f32, align, text: String, ink| {
                    ui.painter().text(
                        cell.left_center() + egui::vec2(x, 0.0),
                        align,
                        text,
                        egui::FontId::proportional(12.0),
                        ink,
                    )
                };
                write(66.0, egui::Align2::RIGHT_CENTER, grouped(entry.tick), theme::MUTED);
                write(78.0, egui::Align2::LEFT_CENTER, theme::in_words(entry.topic.into()), colour(entry.topic));
                theme::dot(ui, record.map(|record| record.colour()).unwrap_or_default());
                let again = match line {
                    [_, .., last] => format!(" Again, up to tick {}.", grouped(last.tick)),
                    _ => String::new(),
                };
                let is_chosen = record.is_some_and(|record| Some(record.id) == *stage.chosen);
                if ui
                    .add(egui::Button::selectable(is_chosen, RichText::new(entry.in_words() + &again)).truncate())
                    .clicked()
                {
                    match entry.witness {
                        Some(_) => first = Some(entry.clone()),
                        None => stage.choose(record.map(|record| record.id)),
                    }
                    stage.axis.look_at(entry.tick as f64, history);
                }
            });
        }
    });
    first
}
