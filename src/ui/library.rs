//! The Library tab: creatures that were kept and that are built in, to drop into the world or pass on.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, RichText};

use super::{
    brushes::{self, HANDFUL, Stroke},
    portraits::Portrait,
    theme,
    watcher::Watcher,
    world_area::{Hand, WorldArea},
};
use crate::{error::Error, files::FileError, home::Home, live::Notice, scene::Creature};

pub struct Library {
    home: Home,
    entries: Vec<LibraryEntry>,
    /// The files in the user's folder that cannot be read.
    damaged: Vec<FileError>,
    /// Whether a creature has just come in, so that the tab is to be shown.
    pub has_news: bool,
}

struct LibraryEntry {
    creature: Creature,
    /// One that is built in has none.
    file: Option<PathBuf>,
    portrait: Portrait,
}

impl Library {
    pub fn new(home: Home) -> Self {
        Self { home, entries: Vec::new(), damaged: Vec::new(), has_news: false }
    }

    fn reload(&mut self) {
        let entry = |file, creature| LibraryEntry { creature, file, portrait: Portrait::default() };
        (self.entries, self.damaged) = Default::default();
        for (file, creature) in self.home.creatures() {
            match creature {
                Ok(creature) => self.entries.push(entry(Some(file), creature)),
                Err(error) => self.damaged.push(error),
            }
        }
        self.entries.extend(Creature::shipped().into_iter().map(|creature| entry(None, creature)));
    }

    /// Adds a creature, if it can live in the world that is open.
    pub fn keep(&mut self, watcher: &mut Watcher, creature: Result<Creature, Error>) {
        let kept = creature.and_then(|creature| {
            let suits = watcher.setup.kind.check_genome(&*watcher.params(), &creature.genome);
            suits.map_err(|error| error.within(format!("{} is refused", creature.name)))?;
            self.home.keep(&creature).map_err(Error::system)?;
            Ok(format!("{} is in the library", creature.name))
        });
        self.has_news |= kept.is_ok();
        watcher.notify(kept.map_or_else(|error| Notice::Failed(error.cause), Notice::Done));
        self.reload();
    }

    pub fn import(&mut self, watcher: &mut Watcher, file: &Path) {
        self.keep(watcher, Creature::open(file).map_err(Error::invalid));
    }

    pub fn paste(&mut self, watcher: &mut Watcher, text: &str) {
        let refusal = |error: Error| Error::invalid(FileError::new(Path::new("the pasted text"), error));
        self.keep(watcher, Creature::from_ron(text).map_err(refusal));
    }

    /// `just_opened` has the user's folder read again.
    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, world_area: &mut WorldArea, just_opened: bool) {
        if just_opened {
            self.reload();
        }
        let mut discarded = None;
        egui::ScrollArea::vertical().id_salt("library").auto_shrink(false).show(ui, |ui| {
            for (heading, kept) in [("Yours", true), ("Evolved earlier", false)] {
                let world = watcher.setup.kind.native_world();
                let belongs =
                    |entry: &&mut LibraryEntry| entry.file.is_some() == kept && entry.creature.genome.world() == world;
                let mut entries = self.entries.iter_mut().filter(belongs).peekable();
                if kept || entries.peek().is_some() {
                    theme::heading(ui, heading);
                }
                if kept && entries.peek().is_none() {
                    ui.label(theme::note("None from this world yet. Shift-click an organism, then press Keep."));
                }
                for entry in entries {
                    if entry.show(ui, watcher, world_area) {
                        discarded.clone_from(&entry.file);
                    }
                }
            }
            ui.add_space(4.0);
            ui.label(theme::note("To add someone else's, paste its text (Ctrl+V) or drop its file on the window."))
                .on_hover_text(format!("Yours are in {}", self.home.creature_folder().display()));
            for error in &self.damaged {
                ui.label(RichText::new(error.to_string()).small().color(theme::WARNING));
            }
        });
        if let Some(file) = discarded {
            self.home.discard(&file).unwrap_or_else(|error| watcher.fail(error));
            self.reload();
        }
    }
}

impl LibraryEntry {
    /// Gives whether the user has asked to delete it.
    fn show(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, world_area: &mut WorldArea) -> bool {
        let (creature, mut deleted) = (&self.creature, false);
        theme::panel_frame(9, 7).fill(theme::WELL).corner_radius(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(egui::Label::new(RichText::new(&creature.name).size(14.5)).truncate());
            self.portrait.show(ui, watcher, &creature.genome);
            ui.label(theme::note(&creature.description));
            ui.horizontal(|ui| {
                if theme::button(ui, format!("Drop {HANDFUL}"), "Drop copies into what you see") {
                    brushes::drop_handful(watcher, &creature.genome);
                }
                let held = world_area.hand == Hand::Brush(Stroke::Spawn)
                    && world_area.brushes.creature.as_ref() == Some(creature);
                if ui
                    .add(egui::Button::new("Paint").selected(held))
                    .on_hover_text("Click copies into the world")
                    .clicked()
                {
                    world_area.hand = if held { Hand::default() } else { Hand::Brush(Stroke::Spawn) };
                    world_area.brushes.creature = Some(creature.clone());
                }
                if theme::button(ui, "Copy", "Copy it as text, to paste into another Biotope") {
                    ui.ctx().copy_text(creature.to_ron());
                    watcher.notify(Notice::Done(format!("{} is on the clipboard", creature.name)));
                }
                if self.file.is_some() {
                    deleted = theme::at_right(ui, theme::delete_button);
                }
            });
        });
        deleted
    }
}
