//! The form from which a plan is made.

use bevy_egui::egui::{
    self,
    containers::menu::{MenuButton, MenuConfig},
};

use crate::{
    basics::{Tick, limits::MAX_RUNS},
    ensure,
    error::Error,
    experiment::{
        lessons,
        sweep::{Plan, Stop, Sweep},
    },
    home::Home,
    params::{Control, Param},
    ui::{numbers, theme, watcher::Watcher},
};

const MOST_FACTORS: usize = 6;

#[derive(Default)]
pub struct PlanForm {
    /// The world and the title of the scene that it was filled in for.
    scene: (&'static str, String),
    /// Each varied parameter, and its values as typed.
    factors: Vec<(&'static Param, String)>,
    search: String,
    ticks: Tick,
    replicates: usize,
    stop_at_extinction: bool,
    /// The metrics to show, if not all.
    plot: Vec<&'static str>,
    error: String,
}

impl PlanForm {
    /// Filled in from the scene's plan, if it is a lesson.
    fn new(watcher: &Watcher) -> Self {
        let scene = (watcher.about.name, watcher.setup.title.clone());
        let blank = Self { scene, ticks: 2000, replicates: 8, stop_at_extinction: true, ..Self::default() };
        let Some(plan) = lessons::plan_for(watcher.setup.kind, &watcher.setup.title) else { return blank };
        let param = |name| watcher.table.iter().find(|param| param.name == name);
        Self {
            factors: plan.factors.iter().filter_map(|it| Some((param(it.name)?, it.values.join(", ")))).collect(),
            ticks: plan.ticks,
            replicates: plan.replicates,
            stop_at_extinction: plan.stops.contains(&Stop::Extinction),
            plot: plan.plotted.iter().map(|&metric| plan.metrics[metric]).collect(),
            ..blank
        }
    }

    /// Gives the sweep once the user has asked for one that can run.
    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &Watcher, home: &Home) -> Option<Sweep> {
        if (self.scene.0, &self.scene.1) != (watcher.about.name, &watcher.setup.title) {
            *self = Self::new(watcher);
        }
        ui.label(format!("Runs “{}” many times from tick 0, with its present parameters.", watcher.title()));
        theme::heading(ui, "Vary");
        self.factors.retain_mut(|(param, values)| show_factor(ui, param, values));
        if self.factors.len() < MOST_FACTORS {
            let until_chosen = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            MenuButton::new("Add a parameter…").config(until_chosen).ui(ui, |ui| self.show_menu(ui, watcher));
        }
        theme::heading(ui, "Runs");
        ui.horizontal(|ui| {
            ui.add(numbers::field(ui, "The number of runs", &mut self.replicates, 1..=MAX_RUNS).speed(0.1));
            ui.label("of each combination, for");
            ui.add(numbers::field(ui, "The number of ticks", &mut self.ticks, 1..=1_000_000_000).speed(20));
            ui.label("ticks");
            ui.checkbox(&mut self.stop_at_extinction, "or until extinction");
        });
        ui.add_space(6.0);
        if !self.error.is_empty() {
            ui.label(theme::warning(&self.error));
        }
        let started = ui.add(egui::Button::new("Start the sweep").selected(true)).clicked();
        let sweep = started.then(|| self.prepare(watcher, home))?;
        self.error = sweep.as_ref().err().map(ToString::to_string).unwrap_or_default();
        sweep.ok()
    }

    fn show_menu(&mut self, ui: &mut egui::Ui, watcher: &Watcher) {
        ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Search")).request_focus();
        let search = self.search.trim().to_lowercase().replace(' ', "_");
        egui::ScrollArea::vertical().max_height(340.0).min_scrolled_height(340.0).show(ui, |ui| {
            for (index, param) in watcher.table.iter().enumerate() {
                let offered = param.name.contains(&search) && self.factors.iter().all(|(it, _)| it.name != param.name);
                if offered && theme::button(ui, theme::in_words(param.name), param.help) {
                    self.factors.push((param, suggested_values(param, watcher.value(index))));
                    self.search.clear();
                    ui.close();
                }
            }
        });
    }

    fn prepare(&self, watcher: &Watcher, home: &Home) -> Result<Sweep, Error> {
        let scene = watcher.next_scene()?;
        self.factors.iter().try_for_each(|(param, values)| check_commas(param, values))?;
        let Self { ticks, replicates, plot, .. } = self;
        let vary: String =
            self.factors.iter().map(|(it, values)| format!("{}: {},", it.name, as_ron(values))).collect();
        let stop = if self.stop_at_extinction { "Extinction" } else { "" };
        let plot = if plot.is_empty() { String::new() } else { format!("plot: {plot:?}") };
        let text =
            format!("(scene: \"\", ticks: {ticks}, replicates: {replicates}, vary: ({vary}), stop: [{stop}], {plot})");
        let plan = Plan::from_ron(&text, |_| Ok(scene))?;
        Sweep::prepare_under(plan, &home.sweeps()).map_err(Error::system)
    }
}

/// Gives whether the user keeps it.
fn show_factor(ui: &mut egui::Ui, param: &Param, values: &mut String) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(theme::in_words(param.name)).on_hover_text(param.help);
        theme::at_right(ui, |ui| {
            let removed = ui.button("Remove").clicked();
            ui.add(egui::TextEdit::singleline(values).id_salt(param.name).desired_width(f32::INFINITY));
            removed
        })
    });
    let forms = if param.range.is_some() { " Type a list, or a range as in “2 to 10 by 2”." } else { "" };
    ui.label(theme::note(format!("Takes {}.{forms}", param.allowed())));
    !row.inner
}

/// All the values of a choice, or a number with its half and its double.
fn suggested_values(param: &Param, present: &str) -> String {
    match (&param.control, &param.range, present.parse::<f64>()) {
        (Control::Switch, ..) => "false, true".to_owned(),
        (Control::Choice(names), ..) => names.join(", "),
        (control, Some(range), Ok(number)) => {
            let around = if number == 0.0 { [0.0, 0.5, 1.0] } else { [number / 2.0, number, number * 2.0] };
            let fit = |value: f64| if *control == Control::Whole { value.round() } else { value };
            let mut values = around.map(|value| fit(value).clamp(*range.start(), *range.end()).to_string()).to_vec();
            values.dedup();
            values.join(", ")
        }
        _ => present.to_owned(),
    }
}

/// Refuses `0,5` and `1,000`, each of which would be read as two values.
fn check_commas(param: &Param, typed: &str) -> Result<(), Error> {
    for word in typed.split_whitespace().filter(|_| param.range.is_some()) {
        let word = word.trim_matches(',');
        let parts: Vec<_> = word.split(',').collect();
        let is_decimal = parts.len() == 2 && (param.control == Control::Real || parts[0] == "0");
        let is_grouped = parts.len() > 1 && parts.array_windows().all(|[a, b]| numbers::could_be_thousands(a, b));
        ensure!(
            word.contains('.') || !is_decimal && !is_grouped,
            "{}: `{word}` could be one number or several. Write a number as in 0.5 or 1000, and a list as in 1, 2, 3",
            theme::in_words(param.name)
        );
    }
    Ok(())
}

fn as_ron(typed: &str) -> String {
    match typed.split_whitespace().collect::<Vec<_>>()[..] {
        [from, "to", to, "by", step] => format!("(from: {from}, to: {to}, step: {step})"),
        [from, "to", to] => format!("(from: {from}, to: {to}, step: 1)"),
        _ => format!("[{typed}]"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_number_is_not_taken_for_two() {
        let (real, whole) =
            (Param::new("", "share", "", &0.5).range(0, 1), Param::new("", "count", "", &5).range(0, 9));
        for (param, typed) in [(&real, "0,5"), (&real, "0,1, 0,2"), (&real, "1,5 to 3"), (&whole, "500, 1,000")] {
            assert!(check_commas(param, typed).is_err(), "{typed}");
        }
        for (param, typed) in [(&real, "0, 5,"), (&real, "0.1,0.2"), (&real, "1,2,3"), (&whole, "10,20")] {
            assert_eq!(check_commas(param, typed), Ok(()));
        }
    }
}
