//! The field guide: a card for each living body plan.

use bevy_egui::egui::{self, RichText};

use super::{
    super::{inspection, legend},
    Watcher, theme,
};
use crate::{
    live::Command,
    table::Table,
    view::{GuidePage, Habit, grouped},
};

const LEAST_WIDTH: f32 = 320.0;
const PORTRAIT: f32 = 116.0;

pub fn show(ui: &mut egui::Ui, pages: &[GuidePage], watcher: &mut Watcher) {
    if pages.is_empty() {
        ui.label(theme::note("Nothing is alive."));
        return;
    }
    egui::ScrollArea::vertical().id_salt("field guide").auto_shrink(false).show(ui, |ui| {
        let across = ((ui.available_width() / LEAST_WIDTH) as usize).max(1);
        for row in pages.chunks(across) {
            ui.columns(across, |columns| {
                for (ui, page) in columns.iter_mut().zip(row) {
                    let frame = egui::Frame::new().fill(theme::WELL).corner_radius(8).inner_margin(7);
                    frame.show(ui, |ui| ui.vertical(|ui| show_page(ui, page, watcher)));
                }
            });
        }
    });
}

fn show_page(ui: &mut egui::Ui, page: &GuidePage, watcher: &mut Watcher) {
    ui.set_min_width(ui.available_width());
    ui.spacing_mut().item_spacing = egui::vec2(8.0, 2.0);
    ui.horizontal_top(|ui| {
        let portrait = watcher.portraits.button(ui, PORTRAIT, &page.genome, &page.title);
        let tip = |ui: &mut egui::Ui| {
            ui.set_width(190.0);
            inspection::show_facts(ui, &page.facts);
            ui.label(theme::note("Click to find this one in the world."));
        };
        if portrait.on_hover_ui(tip).clicked() {
            watcher.send(Command::PointOut(page.example));
        }
        ui.vertical(|ui| {
            ui.label(RichText::new(&page.title).size(15.0).color(theme::colour(page.colour)));
            ui.label(
                RichText::new(format!("{} alive, {:.0}% of all", grouped(page.members), 100.0 * page.share)).size(12.5),
            );
            ui.label(theme::note(&page.body));
            ui.add_space(2.0);
            legend::show_portions(ui, &page.diet);
            ui.add_space(1.0);
            ui.label(RichText::new(in_words(&page.habits)).size(12.5).italics()).on_hover_ui(|ui| {
                ui.label(theme::note("Their brains are shown one thing at a time. This many answer so:"));
                page.habits.iter().for_each(|it| drop(ui.label(format!("{:.0}%  {}", 100.0 * it.share, it.words))));
            });
        });
    });
}

fn in_words(habits: &[Habit]) -> String {
    match habits.iter().map(|habit| &*habit.words).collect::<Vec<_>>().join("; ") {
        words if words.is_empty() => "They have no habit in common.".to_owned(),
        words => theme::capitalised(&words) + ".",
    }
}

pub fn table(pages: &[GuidePage]) -> Table {
    let foods = pages.iter().take(1).flat_map(|page| &page.diet).map(|portion| portion.name.clone());
    let mut table = Table::new(["plan", "body", "alive", "habits"].map(String::from).into_iter().chain(foods));
    for page in pages {
        let cells =
            [(*page.title).into(), (*page.body).into(), (page.members as u64).into(), (*in_words(&page.habits)).into()];
        table.add(cells.into_iter().chain(page.diet.iter().map(|portion| f64::from(portion.amount).into())));
    }
    table
}
