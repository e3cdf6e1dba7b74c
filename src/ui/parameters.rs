//! Every parameter, grouped and searchable. A value changes only when the user changes it.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, RichText};

use super::{numbers, theme, watcher::Watcher};
use crate::{
    error::excerpt,
    live::Notice,
    params::{Control, Param},
};

pub fn show(ui: &mut egui::Ui, watcher: &mut Watcher, search: &mut String, sweep_shown: &mut bool) {
    ui.horizontal(|ui| {
        theme::at_right(ui, |ui| {
            let sweep = ui.add(egui::Button::new("Sweep…").selected(*sweep_shown));
            *sweep_shown ^= sweep.on_hover_text("Compare values of parameters over many runs").clicked();
            ui.add(egui::TextEdit::singleline(search).hint_text("Search").desired_width(f32::INFINITY));
        });
    });
    if !watcher.on_restart.is_empty() || watcher.next_seed != watcher.setup.seed {
        ui.horizontal(|ui| {
            ui.label(theme::warning("Some changes need a restart."));
            if theme::at_right(ui, |ui| ui.button("Restart").clicked()) {
                watcher.restart();
            }
        });
    }
    let search = search.trim().to_lowercase().replace('_', " ");
    let is_found = |param: &Param| {
        [param.name, param.group, param.help].join(" ").to_lowercase().replace('_', " ").contains(&search)
    };
    let found: Vec<_> = watcher.table.iter().enumerate().filter(|(_, param)| is_found(param)).collect();
    egui::ScrollArea::vertical().id_salt("parameters").auto_shrink(false).show(ui, |ui| {
        for (place, group) in found.chunk_by(|(_, a), (_, b)| a.group == b.group).enumerate() {
            let header = theme::section(group[0].1.group).id_salt((group[0].1.group, search.is_empty()));
            header.default_open(place == 0).open((!search.is_empty()).then_some(true)).show_unindented(ui, |ui| {
                for &(index, param) in group {
                    let (value, in_scene) = (watcher.value(index), &watcher.setup.scene_values[index]);
                    if let Some(value) = ui.push_id(param.name, |ui| show_param(ui, param, value, in_scene)).inner {
                        watcher.set(index, value);
                    }
                }
            });
        }
        if "seed".contains(&search) {
            show_seed(ui, watcher);
        } else if found.is_empty() {
            ui.label(theme::note("No parameter matches."));
        }
    });
}

fn show_seed(ui: &mut egui::Ui, watcher: &mut Watcher) {
    ui.horizontal(|ui| {
        ui.label("Seed").on_hover_text("The same scene and seed always give the same run. It needs a restart.");
        let Some(text) = show_text(ui, &watcher.next_seed.to_string()) else { return };
        match text.trim().parse() {
            Ok(seed) => watcher.next_seed = seed,
            Err(_) => watcher.notify(Notice::Failed(format!(
                "The seed cannot be `{}`: it takes a whole number from 0 to {}",
                excerpt(text.trim()),
                u64::MAX
            ))),
        }
    });
}

/// Shows one parameter, and gives its new value if the user has changed it.
fn show_param(ui: &mut egui::Ui, param: &Param, value: &str, in_scene: &str) -> Option<String> {
    let (name, mut changed) = (theme::in_words(param.name), None);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.horizontal(|ui| {
        let mut on = value == "true";
        let label = if param.control == Control::Switch { ui.checkbox(&mut on, name) } else { ui.label(name) };
        changed = label.changed().then(|| on.to_string());
        label.on_hover_text(format!("{}\nTakes {}. The default is {}.", param.name, param.allowed(), param.default));
        ui.label(theme::note(param.unit));
        theme::at_right(ui, |ui| {
            let reset = egui::Button::new(RichText::new("reset").small()).small();
            if value != in_scene && ui.add(reset).on_hover_text(format!("Back to the scene's {in_scene}")).clicked() {
                changed = Some(in_scene.to_owned());
            }
            if param.needs_restart {
                ui.label(RichText::new("on restart").small().color(theme::WARNING));
            }
        });
    });
    let edited = match (&param.control, &param.range) {
        (Control::Switch, _) => None,
        (Control::Choice(names), _) => show_choice(ui, names, value),
        (_, Some(range)) => show_slider(ui, param, range, value),
        (_, None) => show_text(ui, value),
    };
    ui.label(theme::note(param.help));
    ui.add_space(5.0);
    changed.or(edited)
}

fn show_choice(ui: &mut egui::Ui, names: &[&str], value: &str) -> Option<String> {
    let mut chosen = value;
    egui::ComboBox::from_id_salt("choice").selected_text(value).height(400.0).show_ui(ui, |ui| {
        for &name in names {
            ui.selectable_value(&mut chosen, name, name);
        }
    });
    (chosen != value).then(|| chosen.to_owned())
}

fn show_slider(ui: &mut egui::Ui, param: &Param, range: &RangeInclusive<f64>, value: &str) -> Option<String> {
    let (name, shown) = (theme::in_words(param.name), value.parse().unwrap_or_default());
    let (mut real, mut whole): (f64, _) = (shown, shown as i64);
    ui.spacing_mut().slider_width = ui.available_width() - 76.0;
    let slider = match param.control {
        Control::Whole => numbers::slider(ui, &name, &mut whole, *range.start() as i64..=*range.end() as i64),
        _ => numbers::slider(ui, &name, &mut real, range.clone()).smallest_positive(0.01),
    };
    let is_wide = *range.start() >= 0.0 && *range.end() >= 100.0;
    // The whole value is written out, or entering and leaving its box would round it.
    ui.add(slider.logarithmic(is_wide).custom_formatter(|number, _| number.to_string()));
    let number = if param.control == Control::Whole { whole as f64 } else { real };
    (number != shown).then(|| number.to_string())
}

/// A line of text that takes effect when the user leaves it.
fn show_text(ui: &mut egui::Ui, value: &str) -> Option<String> {
    let id = ui.id().with("text");
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| value.to_owned());
    let response = ui.add(egui::TextEdit::singleline(&mut text).desired_width(f32::INFINITY));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (response.lost_focus() && text != value).then_some(text)
}
