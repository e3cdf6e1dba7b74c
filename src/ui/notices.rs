//! Messages, along the bottom edge of the world.

use std::time::{Duration, Instant};

use bevy_egui::egui::{self, RichText};

use super::{numbers, theme, watcher::Watcher};
use crate::live::{Drawing, Notice};

const MOST_SHOWN: usize = 3;

/// The latest notices, each with the time at which it goes.
#[derive(Default)]
pub struct Notices(Vec<(Notice, Instant)>);

impl Notices {
    pub fn add(&mut self, notice: Notice) {
        let seconds = if matches!(notice, Notice::Failed(_)) { 15 } else { 4 };
        self.0.retain(|(old, _)| *old != notice);
        self.0.push((notice, Instant::now() + Duration::from_secs(seconds)));
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub fn show(context: &egui::Context, watcher: &mut Watcher) {
    if let Some(refusal) = numbers::take_refusal(context) {
        watcher.fail(refusal);
    }
    let world_area = watcher.camera.world_area();
    watcher.notices.0.retain(|(_, until)| Instant::now() < *until);
    let mut lines: Vec<_> = (watcher.notices.0.iter())
        .map(|(notice, _)| match notice {
            Notice::Done(text) => RichText::new(text),
            Notice::Failed(text) => theme::warning(text),
        })
        .collect();
    if watcher.drawing == Drawing::Off && !watcher.status.paused {
        lines.push(RichText::new("Drawing is off, and the run goes on. The Show menu turns it on."));
    }
    // Clicks pass through these to the world.
    let area = egui::Area::new("notices".into()).interactable(false).pivot(egui::Align2::LEFT_BOTTOM);
    area.order(egui::Order::Tooltip).fixed_pos(world_area.left_bottom() + egui::vec2(10.0, -10.0)).show(
        context,
        |ui| {
            ui.set_max_width((0.6 * world_area.width()).max(100.0));
            for line in lines {
                theme::floating_frame().show(ui, |ui| ui.label(line));
            }
        },
    );

    // Where time runs in rounds, the next one brings new life.
    if watcher.status.population == 0 && watcher.status.rounds.is_none() {
        let area = egui::Area::new("extinction".into()).pivot(egui::Align2::RIGHT_BOTTOM);
        area.fixed_pos(world_area.right_bottom() - egui::vec2(10.0, 10.0)).show(context, |ui| {
            theme::floating_frame().show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label("Nothing is alive. Click some life in, or");
                    if theme::button(ui, "Restart", "Start again with the next seed") {
                        watcher.restart_with_next_seed();
                    }
                });
            });
        });
    }
}
