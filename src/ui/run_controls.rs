//! Pausing, stepping, restarting, and the speed of ticks and of drawing.

use bevy_egui::egui::{self};

use super::{numbers, theme, watcher::Watcher};
use crate::{
    live::{Command, Drawing, Pace},
    view::grouped,
};

/// The paces on offer, in ticks a second. One past the last is full speed.
const RATES: [f32; 13] = [1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0, 250.0, 500.0, 1000.0, 2000.0, 5000.0];
const DRAWINGS: [Drawing; 5] =
    [Drawing::Every(1), Drawing::Every(10), Drawing::Every(100), Drawing::Every(1000), Drawing::Off];

fn notch(pace: Pace) -> usize {
    match pace {
        Pace::Ticks(wanted) => RATES.partition_point(|&rate| rate < wanted),
        Pace::Full => RATES.len(),
    }
}

fn set_notch(watcher: &mut Watcher, notch: usize) {
    watcher.set_pace(RATES.get(notch).map_or(Pace::Full, |&rate| Pace::Ticks(rate)));
}

/// Goes so many notches faster or slower.
pub fn shift_pace(watcher: &mut Watcher, notches: isize) {
    set_notch(watcher, notch(watcher.pace()).saturating_add_signed(notches));
}

pub fn show(ui: &mut egui::Ui, watcher: &mut Watcher) {
    ui.horizontal(|ui| {
        let paused = watcher.status.paused;
        let play = egui::Button::new(if paused { "▶ Run" } else { "⏸ Pause" }).selected(paused);
        if ui.add_sized([76.0, 22.0], play).on_hover_text("Space").clicked() {
            watcher.toggle_pause();
        }
        if theme::button(ui, "Step", "Run one tick (.)") {
            watcher.step();
        }
        if theme::button(ui, "Restart", "Start again from tick 0, with the same seed") {
            watcher.restart();
        }
        if theme::button(ui, "New seed", format!("Start again with the seed after {}", watcher.setup.seed)) {
            watcher.restart_with_next_seed();
        }
    });
    ui.horizontal(|ui| {
        let mut chosen = notch(watcher.pace());
        ui.label(theme::muted("Speed"));
        ui.spacing_mut().slider_width = 150.0;
        let slider = ui.add(egui::Slider::new(&mut chosen, 0..=RATES.len()).show_value(false));
        if slider.on_hover_text("Slower (-) or faster (+)").changed() {
            set_notch(watcher, chosen);
        }
        theme::at_right(ui, |ui| match watcher.pace() {
            Pace::Ticks(rate) => ui.label(format!("{} / s", grouped(rate as u32))),
            Pace::Full => ui.label("full"),
        });
    });
    ui.horizontal(|ui| {
        ui.label(theme::muted("Tick"));
        ui.label(grouped(watcher.status.tick));
        let rate = grouped(watcher.status.ticks_per_second.round() as u64);
        let measured = if watcher.status.paused { "paused".to_owned() } else { format!("{rate} ticks a second") };
        theme::at_right(ui, |ui| ui.label(theme::muted(measured)));
    });
    if watcher.status.rounds.is_some() {
        ui.horizontal(|ui| show_skip(ui, watcher));
    }
}

fn show_skip(ui: &mut egui::Ui, watcher: &mut Watcher) {
    if watcher.status.skipping > 0 {
        if theme::button(ui, "Stop", "Stop skipping, and pause") {
            watcher.set_paused(true);
        }
        ui.label(theme::warning(format!("Skipping: {} to go", grouped(watcher.status.skipping))));
        return;
    }
    let id = egui::Id::new("generations to skip");
    let mut rounds: u64 = ui.data(|data| data.get_temp(id)).unwrap_or(10);
    let skip =
        ui.button("Skip").on_hover_text("Run them unseen, at full speed. While paused, it stops as the last ends.");
    ui.add(numbers::field(ui, "The number of generations", &mut rounds, 1..=1_000_000));
    ui.label(theme::muted(if rounds == 1 { "generation" } else { "generations" }));
    ui.data_mut(|data| data.insert_temp(id, rounds));
    if skip.clicked() {
        watcher.send(Command::Skip(rounds));
    }
}

pub fn show_drawing(ui: &mut egui::Ui, drawing: &mut Drawing) {
    theme::heading(ui, "Draw");
    for choice in DRAWINGS {
        let text = match choice {
            Drawing::Every(1) => "As often as possible".to_owned(),
            Drawing::Every(ticks) => format!("Every {}th tick", grouped(ticks)),
            Drawing::Off => "Not at all, for the most speed".to_owned(),
        };
        ui.radio_value(drawing, choice, text);
    }
}
