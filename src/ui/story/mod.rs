//! What a world with a story tells: its firsts, its field guide, its food web, and an organism's ancestry.

mod ancestry;
mod field_guide;
mod firsts;
mod food_web;

pub use ancestry::show_line_in_brief;
use bevy_egui::egui;
pub use firsts::{News, show_firsts, visit};

use super::{theme, watcher::Watcher};
use crate::{live::Survey, table::Table};

/// A tab of the history panel that only a world with a story has.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    FieldGuide,
    FoodWeb,
    Ancestry,
}

impl Page {
    pub fn show(self, ui: &mut egui::Ui, survey: &Survey, watcher: &mut Watcher) {
        match self {
            Self::FieldGuide => field_guide::show(ui, &survey.field_guide, watcher),
            Self::FoodWeb => food_web::show(ui, &survey.food_web, &mut watcher.portraits),
            Self::Ancestry => ancestry::show(ui, watcher),
        }
    }

    /// The numbers behind it.
    pub fn table(self, survey: &Survey, watcher: &Watcher) -> Table {
        match self {
            Self::FieldGuide => field_guide::table(&survey.field_guide),
            Self::FoodWeb => food_web::table(&survey.food_web),
            Self::Ancestry => ancestry::table(&watcher.status.ancestry),
        }
    }
}

/// The sidebar's way into the story, if the world has one.
pub fn show_controls(ui: &mut egui::Ui, watcher: &mut Watcher) {
    if watcher.setup.kind.story.is_none() {
        return;
    }
    ui.horizontal(|ui| {
        firsts::show_skip(ui, watcher);
        if theme::at_right(ui, |ui| theme::button(ui, "Who lives here?", "Open the field guide")) {
            watcher.page = Some(Page::FieldGuide);
        }
    });
    firsts::show_small(ui, watcher);
}
