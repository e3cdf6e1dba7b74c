//! The selected organism's line, as a row of portraits.

use bevy_egui::egui::{self, RichText};

use super::{Page, Watcher, theme};
use crate::{
    table::Table,
    view::{Ancestor, grouped},
};

/// The room between two portraits, which holds an arrow.
const GAP: f32 = 14.0;

fn when(ancestor: &Ancestor) -> String {
    format!("Generation {}, born at tick {}", grouped(ancestor.generation), grouped(ancestor.born))
}

/// Points at a portrait from the one before it.
fn paint_arrow(ui: &egui::Ui, portrait: egui::Rect) {
    let tip = portrait.left_center() - egui::vec2(GAP / 2.0 - 2.0, 0.0);
    ui.painter().line(vec![tip + egui::vec2(-4.0, -5.0), tip, tip + egui::vec2(-4.0, 5.0)], (1.5, theme::MUTED));
}

pub fn show(ui: &mut egui::Ui, watcher: &mut Watcher) {
    let line = watcher.status.ancestry.clone();
    let Some(last) = line.last() else {
        ui.label(theme::muted(
            "Shift-click an organism, or click a portrait in the field guide, to see its ancestors.",
        ));
        return;
    };
    ui.label(theme::note(match last.generation {
        0 => "It is the first of its line.".to_owned(),
        count => format!(
            "Its line over {} generations: the first, those in whom the body changed, and itself.",
            grouped(count)
        ),
    }));
    let side = ((ui.available_width() + GAP) / line.len() as f32 - GAP).clamp(76.0, 140.0).floor();
    egui::ScrollArea::horizontal().id_salt("ancestry").auto_shrink(false).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(GAP, 2.0);
            for (index, ancestor) in line.iter().enumerate() {
                ui.vertical(|ui| {
                    ui.set_width(side);
                    let portrait = watcher.portraits.button(ui, side, &ancestor.genome, &when(ancestor));
                    if index > 0 {
                        paint_arrow(ui, portrait.rect);
                    }
                    portrait.on_hover_text(when(ancestor));
                    ui.label(RichText::new(&ancestor.title).color(theme::colour(ancestor.colour)));
                    ui.label(theme::note(format!("tick {}", grouped(ancestor.born))));
                    ancestor.changes.iter().for_each(|change| drop(ui.label(RichText::new(change).size(12.5))));
                });
            }
        });
    });
}

/// A few of the line, evenly spread, for the inspector. A click opens all of it.
pub fn show_line_in_brief(ui: &mut egui::Ui, watcher: &mut Watcher) {
    const MOST: usize = 5;
    let line = watcher.status.ancestry.clone();
    if line.len() < 2 {
        return;
    }
    let (count, side) = (line.len().min(MOST), ((ui.available_width() + GAP) / MOST as f32 - GAP).floor());
    theme::heading(ui, "Its line");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for nth in 0..count {
            let ancestor = &line[nth * (line.len() - 1) / (count - 1)];
            let portrait = watcher.portraits.button(ui, side, &ancestor.genome, &format!("ancestor {}", nth + 1));
            if nth > 0 {
                paint_arrow(ui, portrait.rect);
            }
            if portrait.on_hover_text(format!("{}. Click to see the whole line.", when(ancestor))).clicked() {
                watcher.page = Some(Page::Ancestry);
            }
        }
    });
    ui.separator();
}

pub fn table(line: &[Ancestor]) -> Table {
    let mut table = Table::new(["born", "generation", "way of life", "changes", "genome"].map(String::from));
    for Ancestor { born, generation, title, changes, genome, .. } in line {
        let texts = [title, &changes.join(", "), genome].map(|text| text.as_str().into());
        table.add([(*born).into(), u64::from(*generation).into()].into_iter().chain(texts));
    }
    table
}
