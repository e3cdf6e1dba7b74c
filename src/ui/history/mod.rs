//! The panel that tells the story of a run, and the card of a species.

mod axis;
mod charts;
mod journal;
mod muller;
mod saving;
mod species;
mod tree;

use std::sync::Arc;

use bevy_egui::egui::{self};
pub use saving::take_picture;

use super::{
    story::{self, Page},
    theme,
    watcher::Watcher,
};
use crate::{
    basics::SpeciesId,
    history::{Figure, History, Span},
    live::{Command, Survey},
    table::Table,
};
use axis::TimeAxis;
use saving::{FileKind, Saving};

const HEIGHT: f32 = 330.0;
/// What the world keeps, however tall the panel is.
const LEAST_WORLD: f32 = 60.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum HistoryTab {
    #[default]
    Muller,
    Tree,
    Charts,
    Genes,
    Journal,
    Story(Page),
}

const TABS: [(HistoryTab, &str, &str); 8] = [
    (HistoryTab::Muller, "Muller plot", "Species stacked over time, each growing out of its parent"),
    (HistoryTab::Tree, "Family tree", "Who came from whom"),
    (HistoryTab::Charts, "Charts", "Numbers, food, births and deaths"),
    (HistoryTab::Genes, "Genes", "How genes have changed"),
    (HistoryTab::Journal, "Journal", "Notable events"),
    (HistoryTab::Story(Page::FieldGuide), "Field guide", "The living body plans, and what each does"),
    (HistoryTab::Story(Page::FoodWeb), "Food web", "Who eats whom, by energy"),
    (HistoryTab::Story(Page::Ancestry), "Ancestry", "How the selected organism's body came to be"),
];

#[derive(Default)]
pub struct HistoryPanel {
    expanded: bool,
    tab: HistoryTab,
    axis: TimeAxis,
    muller: muller::Muller,
    tree: tree::Tree,
    charts: charts::Charts,
    saving: Saving,
    /// What the runner was last asked to survey, and in which run.
    asked: Option<(bool, Option<SpeciesId>, u64)>,
}

/// What a tab draws from, and what it can change.
struct Stage<'a> {
    survey: &'a Arc<Survey>,
    axis: &'a mut TimeAxis,
    chosen: &'a mut Option<SpeciesId>,
}

impl<'a> Stage<'a> {
    fn history(&self) -> &'a History {
        &self.survey.history
    }

    fn span(&self) -> Span {
        self.axis.span(self.history())
    }

    /// Chooses a species, or if it is already chosen, none.
    fn choose(&mut self, species: Option<SpeciesId>) {
        *self.chosen = species.filter(|_| *self.chosen != species);
    }
}

/// Something made from a survey, kept until the survey or `key` changes.
struct Cached<K, T>(Option<(Arc<Survey>, K, T)>);

impl<K, T> Default for Cached<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Cached<K, T> {
    fn get(&mut self, survey: &Arc<Survey>, key: K, make: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(source, known, _)| !Arc::ptr_eq(source, survey) || *known != key);
        &self.0.get_or_insert_with(|| (survey.clone(), key, make())).2
    }
}

impl HistoryPanel {
    pub fn is_asking_for_a_file(&self) -> bool {
        self.saving.is_open()
    }

    /// Shows the panel if it is open, and the chosen species' card if there is one.
    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, open: &mut bool) {
        if let Some(page) = watcher.page.take() {
            (self.tab, *open) = (HistoryTab::Story(page), true);
        }
        if watcher.setup.kind.story.is_none() && matches!(self.tab, HistoryTab::Story(_)) {
            self.tab = HistoryTab::default();
        }
        self.keep_up(watcher, *open);
        // Above the panel, the card leaves the plot that was clicked as it is.
        let card_first = self.expanded && *open;
        if card_first {
            species::show(ui, watcher);
        }
        if *open {
            let most = (ui.available_height() - LEAST_WORLD).max(0.0);
            let panel = match self.expanded {
                true => egui::Panel::bottom("tall history").resizable(false).exact_size(most),
                false => egui::Panel::bottom("history")
                    .resizable(true)
                    .default_size(HEIGHT)
                    .size_range(most.min(200.0)..=most),
            };
            panel.frame(theme::panel_frame(12, 8)).show(ui, |ui| self.show_contents(ui, watcher, open));
        }
        if !card_first {
            species::show(ui, watcher);
        }
        if let Some(path) = self.saving.show(ui.ctx(), watcher)
            && let Some(table) = self.table(watcher)
        {
            saving::save_table(watcher, &table, &path);
        }
    }

    /// Asks for the surveys that are needed, and lights the chosen species up.
    fn keep_up(&mut self, watcher: &mut Watcher, open: bool) {
        let wish @ (wanted, species, run) = (open || watcher.species.is_some(), watcher.species, watcher.runs);
        if self.asked.is_some_and(|(.., earlier)| earlier != run) {
            (self.axis, self.charts) = Default::default();
        }
        if self.asked.replace(wish) != Some(wish) {
            watcher.send(Command::SendSurveys(wanted, species));
        }
        let record = species.and_then(|id| watcher.survey.as_ref()?.history.lineage().get(id));
        watcher.viewport.lit_species = record.filter(|record| record.ended.is_none()).map(|record| record.id);
    }

    fn show_contents(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, open: &mut bool) {
        let (tab, has_story) = (&mut self.tab, watcher.setup.kind.story.is_some());
        let show_tabs = |ui: &mut egui::Ui| {
            for (choice, name, help) in
                TABS.into_iter().filter(|tab| has_story || !matches!(tab.0, HistoryTab::Story(_)))
            {
                ui.selectable_value(tab, choice, name).on_hover_text(help);
            }
        };
        let (mut kind, expanded) = (None, &mut self.expanded);
        egui::Sides::new().shrink_left().show(
            ui,
            |ui| egui::ScrollArea::horizontal().show(ui, show_tabs),
            |ui| {
                *open ^= theme::button(ui, "Close", "H");
                ui.toggle_value(expanded, "Tall").on_hover_text("Give the panel the whole window. Its edge drags too.");
                kind = show_file_buttons(ui, watcher);
            },
        );
        // A dialog would be in the picture.
        if let Some(kind) = kind.filter(|_| !self.saving.is_posing()) {
            let name = TABS.iter().find(|known| known.0 == self.tab).map_or("", |known| known.1);
            self.saving.ask(kind, watcher, name);
        }
        let Some(survey) = watcher.survey.clone() else { return ui.take_available_space() };
        self.saving.area = ui.available_rect_before_wrap();
        self.axis.is_posing = self.saving.is_posing();
        // A plot that is left no room takes some, which would push the panel's edge out.
        let body = &mut ui.new_child(egui::UiBuilder::new().max_rect(self.saving.area));
        if self.tab == HistoryTab::Journal {
            story::show_firsts(body, watcher);
        }
        let mut stage = Stage { survey: &survey, axis: &mut self.axis, chosen: &mut watcher.species };
        match self.tab {
            HistoryTab::Muller => self.muller.show(body, &mut stage),
            HistoryTab::Tree => self.tree.show(body, &mut stage),
            HistoryTab::Charts => self.charts.show_charts(body, &mut stage, watcher.setup.kind),
            HistoryTab::Genes => self.charts.show_genes(body, &mut stage),
            HistoryTab::Journal => {
                journal::show(body, &mut stage).into_iter().for_each(|it| story::visit(watcher, &it))
            }
            HistoryTab::Story(page) => page.show(body, &survey, watcher),
        }
        ui.take_available_space();
    }

    /// The numbers behind what is shown, in all the detail that is remembered.
    fn table(&self, watcher: &Watcher) -> Option<Table> {
        let history = &watcher.survey.as_ref()?.history;
        let span = self.axis.span(history);
        Some(match self.tab {
            HistoryTab::Muller => history.flow(&span, muller::MOST_SPECIES, watcher.species, usize::MAX).sizes_table(),
            HistoryTab::Tree => history.flow(&span, self.tree.species(), watcher.species, 1).tree_table(),
            HistoryTab::Charts => Figure::table(&self.charts.charts(history, watcher.setup.kind, &span, usize::MAX)),
            HistoryTab::Genes => Figure::table(&self.charts.genes(history, &span)),
            HistoryTab::Journal => history.journal().table(),
            HistoryTab::Story(page) => page.table(watcher.survey.as_ref()?, watcher),
        })
    }
}

/// From right to left.
fn show_file_buttons(ui: &mut egui::Ui, watcher: &mut Watcher) -> Option<FileKind> {
    let mut kind = None;
    for (choice, name, help) in [
        (FileKind::Picture, "PNG", "Save this picture"),
        (FileKind::Table, "CSV", "Save the numbers behind this picture"),
    ] {
        kind = kind.or(theme::button(ui, name, help).then_some(choice));
    }
    match &watcher.status.history_file {
        Some(file) => {
            let button = ui.button(theme::warning("⏺ Stop recording"));
            if button.on_hover_text(format!("Recording the history in {}", file.display())).clicked() {
                watcher.send(Command::StopRecordingHistory);
            }
        }
        None => {
            let help =
                "Keep every species and sample of this run in a SQLite database, for queries and `biotope export`";
            kind = kind.or(theme::button(ui, "Record history", help).then_some(FileKind::Database));
        }
    }
    kind
}
