//! The inspector's work on the selected organism: editing its genome, and keeping it in the library.

use bevy_egui::egui;

use super::{
    brushes::{self, HANDFUL},
    genome_controls::{GenomeControls, Layout},
    portraits::Portrait,
    theme,
    watcher::Watcher,
};
use crate::{
    basics::OrganismId,
    scene::Creature,
    sim::{AnyGenome, Edit, OrganismEdit},
    view::{Inspection, grouped},
};

#[derive(Default)]
pub struct Editor {
    /// The organism that the rest is about, and the number of its run.
    subject: Option<(OrganismId, u64)>,
    draft: Option<GenomeDraft>,
    /// The name being typed, while it is about to be kept.
    name: Option<String>,
}

/// A genome being edited. The world knows nothing of it until it is applied or spawned.
struct GenomeDraft {
    genome: AnyGenome,
    cursor: usize,
    portrait: Portrait,
    /// How the world laid its editor out in the last frame.
    layout: Layout,
}

impl Editor {
    /// Shows the buttons under a card's title, and gives the creature to keep when the user has named one.
    pub fn show_buttons(&mut self, ui: &mut egui::Ui, watcher: &Watcher, inspection: &Inspection) -> Option<Creature> {
        let subject = Some((inspection.id, watcher.runs));
        if self.subject != subject {
            *self = Self { subject, ..Self::default() };
        }
        let genome = watcher.status.genome.as_ref().filter(|(id, _)| *id == inspection.id).map(|(_, genome)| genome)?;
        let mut just_asked = false;
        ui.columns_const(|[left, right]| {
            let wide = |ui: &mut egui::Ui, text, on| {
                ui.add_sized([ui.available_width(), 22.0], egui::Button::new(text).selected(on))
            };
            if wide(left, "Keep…", self.name.is_some()).on_hover_text("Put it in the library, under a name").clicked()
            {
                (self.name, just_asked) = (self.name.is_none().then(|| inspection.title.clone()), true);
            }
            if wide(right, "Edit genome", self.draft.is_some()).clicked() {
                let draft = || GenomeDraft {
                    genome: genome.clone(),
                    cursor: 0,
                    portrait: Portrait::default(),
                    layout: Layout::default(),
                };
                self.draft = self.draft.is_none().then(draft);
            }
        });
        let name = ask_name(ui, self.name.as_mut()?, just_asked)?;
        self.name = None;
        let edited = self.draft.as_ref().map(|draft| &draft.genome).filter(|&draft| draft != genome);
        let origin = if edited.is_some() { "Edited from one in" } else { "From" };
        let description = format!("{origin} {}, at tick {}.", watcher.title(), grouped(watcher.status.tick));
        Some(Creature { name, description, genome: edited.unwrap_or(genome).clone() })
    }

    pub fn is_open(&self) -> bool {
        self.draft.is_some()
    }

    /// The number of columns that it needs.
    pub fn columns(&self) -> usize {
        self.draft.as_ref().map_or(1, |draft| draft.layout.columns())
    }

    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher) {
        let (Some(draft), Some((id, own))) = (&mut self.draft, watcher.status.genome.clone()) else { return };
        ui.horizontal(|ui| {
            let (changed, alive) = (draft.genome != own, !watcher.seen.selection_ended);
            let apply = ui.add_enabled(changed && alive, egui::Button::new("Apply"));
            if apply.on_hover_text("Give this genome to the selected organism").clicked() {
                watcher.edit(Edit::Treat(vec![id], OrganismEdit::Rewrite(draft.genome.clone())));
            }
            if theme::button(ui, format!("Spawn {HANDFUL}"), "Drop copies with this genome into view") {
                brushes::drop_handful(watcher, &draft.genome);
            }
            let revert = theme::at_right(ui, |ui| ui.add_enabled(changed, egui::Button::new("Revert")));
            if revert.on_hover_text("Go back to the genome that it has").clicked() {
                (draft.genome, draft.cursor) = (own, 0);
            }
        });
        if !draft.layout.has_body {
            draft.portrait.show(ui, watcher, &draft.genome);
        }
        let portrait = draft.portrait.texture(ui.ctx(), watcher, &draft.genome).map(egui::TextureHandle::id);
        let before = (draft.genome.clone(), draft.layout);
        egui::ScrollArea::vertical().id_salt("editor").auto_shrink(false).show(ui, |ui| {
            draft.layout = GenomeControls::show(ui, draft.layout, portrait, |controls| {
                watcher.setup.kind.edit_genome(&*watcher.params(), &mut draft.genome, &mut draft.cursor, controls);
            });
        });
        // The portrait and the columns catch up in the next frame.
        if (&draft.genome, draft.layout) != (&before.0, before.1) {
            watcher.stay_awake();
        }
    }
}

/// Shows the box for a name, and gives the name once the user is done with it.
fn ask_name(ui: &mut egui::Ui, name: &mut String, just_asked: bool) -> Option<String> {
    let done = ui.horizontal(|ui| {
        let label = ui.label("Name");
        let mut text =
            egui::TextEdit::singleline(name).char_limit(60).desired_width(ui.available_width() - 56.0).show(ui);
        if just_asked {
            // All of it is selected, so that typing replaces it.
            text.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&text.galley)));
            text.state.store(ui.ctx(), text.response.id);
            text.response.request_focus();
        }
        let entered = text.response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        text.response.response.labelled_by(label.id);
        ui.button("Keep").clicked() || entered
    });
    Some(name.trim().to_owned()).filter(|name| done.inner && !name.is_empty())
}
