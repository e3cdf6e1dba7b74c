//! The sidebar: the scene, the run, and what to watch, the parameters or the library.

use bevy_egui::egui::{self, RichText};
use strum::{Display, EnumString, VariantArray};

use super::{
    Interface, chart, gallery::Gallery, inspection, legend, parameters, run_controls, story, theme, watcher::Watcher,
};

const WIDTH: f32 = 304.0;

#[derive(Clone, Copy, Default, PartialEq, Display, EnumString, VariantArray)]
pub enum Tab {
    #[default]
    Watch,
    Parameters,
    Library,
}

#[derive(Default)]
pub struct Sidebar {
    pub tab: Tab,
    /// The tab that the last frame showed.
    last_tab: Option<Tab>,
    /// What is typed in the search for parameters.
    search: String,
}

pub fn show(ui: &mut egui::Ui, interface: &mut Interface) {
    let Interface { sidebar, watcher, files, shown, gallery, library, world_area, sweep, .. } = interface;
    if std::mem::take(&mut library.has_news) {
        sidebar.tab = Tab::Library;
    }
    egui::Panel::left("sidebar").resizable(false).exact_size(WIDTH).frame(theme::panel_frame(14, 9)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Biotope").heading().color(theme::ACCENT));
            theme::at_right(ui, |ui| {
                ui.toggle_value(&mut shown.help, "Help").on_hover_text("Keys and mouse (F1)");
                if theme::button(ui, "Save", "Save the scene as it is now (Ctrl+S)") {
                    files.ask_where_to_save(watcher);
                }
                if theme::button(ui, "Open", "Open a file (Ctrl+O), or drop one on the window") {
                    files.ask_what_to_open();
                }
            });
        });
        show_scene(ui, watcher, gallery);
        ui.add_space(2.0);
        run_controls::show(ui, watcher);
        story::show_controls(ui, watcher);
        ui.separator();
        ui.columns(Tab::VARIANTS.len(), |columns| {
            for (ui, &tab) in columns.iter_mut().zip(Tab::VARIANTS) {
                ui.vertical_centered_justified(|ui| ui.selectable_value(&mut sidebar.tab, tab, tab.to_string()));
            }
        });
        let just_opened = sidebar.last_tab.replace(sidebar.tab) != Some(sidebar.tab);
        match sidebar.tab {
            Tab::Watch => egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| show_watch(ui, watcher)).inner,
            Tab::Parameters => parameters::show(ui, watcher, &mut sidebar.search, &mut sweep.open),
            Tab::Library => library.show(ui, watcher, world_area, just_opened),
        }
    });
}

fn show_scene(ui: &mut egui::Ui, watcher: &Watcher, gallery: &mut Gallery) {
    let button = egui::Button::new(watcher.title()).right_text(RichText::new("Gallery…").color(theme::ACCENT));
    let button = ui.add(button.truncate().min_size(egui::vec2(ui.available_width(), 22.0)));
    if button.on_hover_text("Other worlds and scenes, and your recent runs").clicked() {
        gallery.open(watcher);
    }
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
    if watcher.setup.has_fresh_seed {
        ui.label(theme::note(format!("It asks for a fresh seed, and has {}.", watcher.setup.seed)))
            .on_hover_text("Restart keeps this seed, and so does a save. Opening the file again draws another.");
    }
}

fn show_watch(ui: &mut egui::Ui, watcher: &mut Watcher) {
    theme::heading(ui, "View");
    legend::show_views(ui, &watcher.views, &mut watcher.viewport.view);
    ui.add_space(3.0);
    let in_rounds = watcher.status.rounds.is_some();
    theme::section(if in_rounds { "By generation" } else { "Population" }).show_unindented(ui, |ui| {
        chart::show(ui, watcher.about.curves, &watcher.status.series, &watcher.status.timeline.abandoned, in_rounds)
    });
    theme::section("Figures").show_unindented(ui, |ui| inspection::show_facts(ui, &watcher.status.figures));
}
