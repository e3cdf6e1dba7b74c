//! The card of a species: its numbers, what set it apart, and its line of ancestors.

use bevy_egui::egui::{self, RichText};

use super::{super::inspection, Watcher, theme};
use crate::{
    basics::SpeciesId,
    history::{Difference, Record},
    live::Survey,
    view::{Fact, grouped},
};

const MOST_LISTED: usize = 200;

fn show_name(ui: &mut egui::Ui, record: &Record) {
    theme::dot(ui, record.colour());
    ui.add(egui::Label::new(RichText::new(&*record.name).size(15.0)).truncate());
}

/// A few lines, for a tip.
pub fn show_brief(ui: &mut egui::Ui, record: &Record) {
    ui.set_min_width(230.0);
    ui.horizontal(|ui| show_name(ui, record));
    let (born, peak) = (grouped(record.born), grouped(record.peak));
    ui.label(theme::note(match record.ended {
        Some(ended) => format!("Ticks {born} to {}; {peak} at its peak", grouped(ended)),
        None => format!("Since tick {born}; {} {}, {peak} at its peak", grouped(record.members), record.role),
    }));
}

pub fn show(ui: &mut egui::Ui, watcher: &mut Watcher) {
    let (Some(id), Some(survey)) = (watcher.species, watcher.survey.clone()) else { return };
    let record = survey.history.lineage().get(id);
    theme::right_panel("species").show(ui, |ui| {
        let title = |ui: &mut egui::Ui| match record {
            Some(record) => show_name(ui, record),
            None if survey.species == Some(id) => drop(ui.label("This species has left no trace.")),
            None => {}
        };
        let close = |ui: &mut egui::Ui| theme::button(ui, "Close", "Esc");
        if egui::Sides::new().shrink_left().show(ui, title, close).1 {
            watcher.species = None;
        }
        ui.separator();
        let Some(record) = record else { return };
        egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
            show_numbers(ui, &survey, record);
            if survey.species == Some(id) {
                show_differences(ui, &survey, record);
            }
            watcher.species = show_ancestors(ui, &survey, record).or(watcher.species);
        });
    });
}

fn show_numbers(ui: &mut egui::Ui, survey: &Survey, record: &Record) {
    let population = survey.history.samples().last().map_or(1, |sample| sample.population.max(1));
    let share = 100.0 * f64::from(record.members) / f64::from(population);
    let now = match record.ended {
        Some(ended) => Fact::new("Died out", format!("tick {}", grouped(ended))),
        None => Fact::new("Alive, lit up", format!("{} {}, {share:.0}% of all", grouped(record.members), record.role)),
    };
    let founded = Fact::new("Founded", format!("tick {}", grouped(record.born)));
    inspection::show_facts(ui, &[founded, now, Fact::new("At its peak", grouped(record.peak))]);
}

fn show_differences(ui: &mut egui::Ui, survey: &Survey, record: &Record) {
    let parent = survey.history.lineage().line_of(record.id).nth(1);
    let heading = match (parent, survey.differences.len()) {
        (None, _) => "Its founder's genes".to_owned(),
        (_, 1) => "1 gene differs".to_owned(),
        (_, count) => format!("{} genes differ", grouped(count)),
    };
    theme::section(&heading).id_salt("differences").show_unindented(ui, |ui| {
        if let Some(parent) = parent {
            let kin = if record.skipped == 0 { "its parent" } else { "its nearest ancestor that is remembered" };
            ui.label(theme::note(format!("from those of {}, {kin}", parent.name)));
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        survey.differences.iter().take(MOST_LISTED).for_each(|gene| show_difference(ui, gene, parent.is_some()));
    });
}

fn show_difference(ui: &mut egui::Ui, Difference { name, old, new }: &Difference, has_parent: bool) {
    /// The most letters that fit on one line with a gap between name and value.
    const LINE: usize = 46;
    let value = match (old, new.as_deref().unwrap_or_default()) {
        (Some(old), "") => format!("lost: {old}"),
        (Some(old), new) => format!("{old}  ›  {new}"),
        (None, new) if has_parent => format!("new: {new}"),
        (None, new) => new.to_owned(),
    };
    if name.len() + value.len() <= LINE {
        inspection::show_facts(ui, &[Fact::new(name, value)]);
    } else {
        ui.label(RichText::new(name).size(13.0).color(theme::MUTED));
        ui.indent(name, |ui| ui.label(RichText::new(value).size(13.0)));
    }
}

/// Gives an ancestor that is clicked.
fn show_ancestors(ui: &mut egui::Ui, survey: &Survey, record: &Record) -> Option<SpeciesId> {
    let line: Vec<_> = survey.history.lineage().line_of(record.id).collect();
    let count = line.iter().map(|record| u64::from(record.skipped) + 1).sum::<u64>() - 1;
    let heading = format!("{} ancestor{}", grouped(count), if count == 1 { "" } else { "s" });
    let mut clicked = None;
    theme::section(&heading).id_salt("ancestors").show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for [child, ancestor] in line.array_windows().take(MOST_LISTED) {
            if child.skipped > 0 {
                ui.label(theme::note(format!("      {} forgotten", grouped(child.skipped))));
            }
            let name = |ui: &mut egui::Ui| {
                theme::dot(ui, ancestor.colour());
                ui.add(egui::Button::new(&*ancestor.name).frame_when_inactive(false).small().truncate()).clicked()
            };
            let born = |ui: &mut egui::Ui| ui.label(theme::note(format!("tick {}", grouped(ancestor.born))));
            clicked = clicked.or(egui::Sides::new().shrink_left().show(ui, name, born).0.then_some(ancestor.id));
        }
    });
    clicked
}
