//! The firsts that have taken hold: announced over the world, and kept as portraits that lead back to them.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy_egui::egui::{self, RichText};

use super::{Watcher, theme};
use crate::{history::Entry, live::Command, view::grouped};

const GOLD: egui::Color32 = egui::Color32::from_rgb(0xFF, 0xE0, 0x8A);
/// How long an announcement stays while the run goes on.
const NEWS_TIME: Duration = Duration::from_secs(12);

/// Goes to the moment of a first, and to the organism that shows it.
pub fn visit(watcher: &mut Watcher, first: &Entry) {
    if let Some(witness) = &first.witness {
        watcher.rewind(Command::Visit(first.tick, witness.id));
    }
}

/// Shows a first's portrait, dimmed if it lies ahead, and visits it at a click.
fn show_portrait(ui: &mut egui::Ui, watcher: &mut Watcher, first: &Entry, side: f32) {
    let Some(witness) = &first.witness else { return };
    let portrait = watcher.portraits.button(ui, side, &witness.genome, &first.subject);
    if first.tick > watcher.status.tick {
        ui.painter().rect_filled(portrait.rect, 6.0, theme::PANEL.gamma_multiply(0.55));
    }
    let tip = |ui: &mut egui::Ui| {
        ui.label(&first.text);
        ui.label(theme::note(format!("Click to go to tick {}, and to this one.", grouped(first.tick))));
    };
    if portrait.on_hover_ui(tip).clicked() {
        visit(watcher, first);
    }
}

pub fn show_skip(ui: &mut egui::Ui, watcher: &mut Watcher) {
    if watcher.status.skipping_to_first {
        if theme::button(ui, theme::warning("⏹ Stop skipping"), "Stop looking for the next first, and pause") {
            watcher.set_paused(true);
        }
        return;
    }
    let can_come = watcher.status.firsts_to_come > 0 && watcher.status.population > 0;
    let skip = ui.add_enabled(can_come, egui::Button::new("⏩ Skip to the next"));
    let skip = skip.on_hover_text("Run at full speed until something new takes hold");
    if skip.on_disabled_hover_text("No first is still to come").clicked() {
        (watcher.following, watcher.status.paused) = (false, false);
        watcher.send(Command::SkipToFirst);
    }
}

/// The firsts, in the sidebar. It keeps the room of a row while it is empty, so that nothing moves when one comes.
pub fn show_small(ui: &mut egui::Ui, watcher: &mut Watcher) {
    const SIDE: f32 = 35.0;
    let firsts = watcher.status.firsts.clone();
    if !firsts.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
            firsts.iter().for_each(|first| show_portrait(ui, watcher, first, SIDE));
        });
    } else if watcher.status.firsts_to_come > 0 {
        ui.vertical(|ui| {
            ui.set_min_height(SIDE);
            ui.label(theme::note(
                "Each new thing that takes hold gets its portrait here. A click goes back to that moment.",
            ));
        });
    }
}

/// All the firsts, at the head of the journal.
pub fn show_firsts(ui: &mut egui::Ui, watcher: &mut Watcher) {
    const SIDE: f32 = 76.0;
    let firsts = watcher.status.firsts.clone();
    if firsts.is_empty() {
        return;
    }
    egui::ScrollArea::horizontal().id_salt("firsts").show(ui, |ui| {
        ui.horizontal_top(|ui| {
            for first in &firsts {
                ui.vertical(|ui| {
                    ui.set_width(SIDE);
                    ui.spacing_mut().item_spacing.y = 1.0;
                    show_portrait(ui, watcher, first, SIDE);
                    ui.add(egui::Label::new(RichText::new(&first.subject).size(12.0).color(GOLD)).truncate());
                    ui.label(theme::note(grouped(first.tick)));
                });
            }
        });
    });
}

/// The announcement of the latest firsts.
#[derive(Default)]
pub struct News {
    /// The number of the run that was last heard of, and the firsts that had taken hold by its present.
    heard: Option<(u64, Vec<Arc<Entry>>)>,
    shown: Vec<(Arc<Entry>, Instant)>,
}

impl News {
    fn listen(&mut self, watcher: &Watcher) {
        const MOST_SHOWN: usize = 2;
        let status = &watcher.status;
        let past: Vec<_> = status.firsts.iter().filter(|first| first.tick <= status.tick).cloned().collect();
        // Those that a save brings are no news, nor are those that a jump in time passes.
        if let Some((_, known)) = self.heard.as_ref().filter(|(run, _)| *run == watcher.runs) {
            let is_new = |first: &&Arc<Entry>| !known.contains(first) && (!status.paused || first.tick == status.tick);
            self.shown.extend(past.iter().filter(is_new).map(|first| (first.clone(), Instant::now())));
        }
        self.shown.retain(|(first, since)| {
            past.contains(first) && (since.elapsed() < NEWS_TIME || first.tick == status.tick)
        });
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN));
        self.heard = Some((watcher.runs, past));
    }

    pub fn show(&mut self, context: &egui::Context, watcher: &mut Watcher) {
        const WIDTH: f32 = 350.0;
        self.listen(watcher);
        let world_area = watcher.camera.world_area();
        if self.shown.is_empty() || world_area.width() < WIDTH + 40.0 || world_area.height() < 240.0 {
            return;
        }
        let area = egui::Area::new("news".into()).pivot(egui::Align2::RIGHT_BOTTOM);
        area.fixed_pos(world_area.right_bottom() - egui::vec2(10.0, 10.0)).show(context, |ui| {
            ui.set_width(WIDTH);
            self.shown.retain(|(first, _)| {
                let frame = theme::floating_frame().stroke((1.0, GOLD.gamma_multiply(0.6)));
                frame.show(ui, |ui| ui.horizontal_top(|ui| show_announcement(ui, watcher, first)).inner).inner
            });
        });
    }
}

/// Gives whether it is still wanted.
fn show_announcement(ui: &mut egui::Ui, watcher: &mut Watcher, first: &Entry) -> bool {
    show_portrait(ui, watcher, first, 84.0);
    let words = ui.vertical(|ui| {
        let title = |ui: &mut egui::Ui| ui.label(RichText::new(&first.subject).size(16.0).color(GOLD));
        let buttons = |ui: &mut egui::Ui| {
            (theme::button(ui, "×", "It stays in the journal"), theme::button(ui, "Show me", "Go to that moment"))
        };
        let (closed, wanted) = egui::Sides::new().show(ui, title, buttons).1;
        if wanted {
            visit(watcher, first);
        }
        ui.add(egui::Label::new(RichText::new(&first.text).size(12.5)).wrap());
        !closed
    });
    words.inner
}
