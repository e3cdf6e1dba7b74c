//! The sidebar: the scene, the run, and either what to watch or the parameters.

use bevy_egui::egui::{self, RichText};

use super::{Shown, card, chart, files::Files, legend, parameters::Parameters, run_controls, theme, watcher::Watcher};
use crate::{sim::Scene, worlds};

const WIDTH: f32 = 304.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Watch,
    Parameters,
}

/// A built-in scene, as the picker lists it.
struct Offer {
    name: &'static str,
    title: String,
    description: String,
}

pub struct Sidebar {
    tab: Tab,
    parameters: Parameters,
    /// The presets of each kind of world.
    offers: Vec<(&'static str, Vec<Offer>)>,
}

impl Default for Sidebar {
    fn default() -> Self {
        let offer =
            |name| Scene::open(name).ok().map(|Scene { title, description, .. }| Offer { name, title, description });
        let worlds = worlds::ALL.iter().map(|kind| kind.about());
        let offers =
            worlds.map(|about| (about.name, about.presets.iter().filter_map(|preset| offer(preset.name)).collect()));
        Self { tab: Tab::default(), parameters: Parameters::default(), offers: offers.collect() }
    }
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, files: &mut Files, shown: &mut Shown) {
        egui::Panel::left("sidebar").resizable(false).exact_size(WIDTH).frame(theme::panel_frame(14, 9)).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new("Biotope").heading().color(theme::ACCENT));
                    theme::at_right(ui, |ui| {
                        ui.toggle_value(&mut shown.help, "Help").on_hover_text("Keys and mouse (F1)");
                        if ui.button("Save").on_hover_text("Save the scene as it is now (Ctrl+S)").clicked() {
                            files.ask_where_to_save(watcher);
                        }
                        if ui.button("Open").on_hover_text("Open a file (Ctrl+O), or drop one on the window").clicked()
                        {
                            files.ask_what_to_open();
                        }
                    });
                });
                self.show_picker(ui, watcher);
                ui.add_space(2.0);
                run_controls::show(ui, watcher);
                ui.separator();
                ui.columns_const(|[left, right]| {
                    for (ui, tab, name) in [(left, Tab::Watch, "Watch"), (right, Tab::Parameters, "Parameters")] {
                        ui.vertical_centered_justified(|ui| ui.selectable_value(&mut self.tab, tab, name));
                    }
                });
                match self.tab {
                    Tab::Watch => {
                        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| show_watch(ui, watcher)).inner
                    }
                    Tab::Parameters => self.parameters.show(ui, watcher),
                }
            },
        );
    }

    fn show_picker(&self, ui: &mut egui::Ui, watcher: &mut Watcher) {
        let picker = egui::ComboBox::from_id_salt("scene").width(ui.available_width()).height(620.0).truncate();
        picker.selected_text(watcher.title()).show_ui(ui, |ui| {
            for (world, offers) in &self.offers {
                theme::heading(ui, world);
                for offer in offers {
                    let item = ui.selectable_label(offer.title == watcher.setup.title, &offer.title);
                    if item.on_hover_text(format!("{}\n\n{}", offer.description, offer.name)).clicked() {
                        watcher.open(offer.name.into());
                    }
                }
            }
        });
        if !watcher.setup.description.is_empty() {
            let mut text = egui::text::LayoutJob::default();
            theme::note(&watcher.setup.description).append_to(
                &mut text,
                ui.style(),
                egui::FontSelection::Default,
                egui::Align::Min,
            );
            text.wrap.max_rows = 3;
            ui.label(text);
        }
    }
}

fn show_watch(ui: &mut egui::Ui, watcher: &mut Watcher) {
    theme::heading(ui, "View");
    legend::show_views(ui, &watcher.views, &mut watcher.lens.view);
    ui.add_space(3.0);
    let in_rounds = watcher.status.rounds.is_some();
    egui::CollapsingHeader::new(theme::heading_text(if in_rounds { "By generation" } else { "Population" }))
        .default_open(true)
        .show_unindented(ui, |ui| chart::show(ui, watcher.about.curves, &watcher.status.series, in_rounds));
    egui::CollapsingHeader::new(theme::heading_text("Figures"))
        .default_open(true)
        .show_unindented(ui, |ui| card::show_facts(ui, &watcher.status.figures));
}
