//! The gallery: every preset with its picture, and the runs and files that were open lately.

use std::path::PathBuf;

use bevy_egui::egui::{self, RichText};

use super::{
    theme,
    thumbnails::{self, Thumbnails},
    watcher::Watcher,
};
use crate::{
    home::{Autosave, Home, Worth},
    live::Command,
    scene,
    sim::{Preset, Scene},
    view::grouped,
};

const RECENT: &str = "recent";
const TILE: egui::Vec2 = egui::vec2(thumbnails::SIZE.x / 2.0, thumbnails::SIZE.y / 2.0 + 76.0);
const GAP: f32 = 10.0;

pub struct Gallery {
    home: Home,
    /// The name of the page that is shown, while it is open.
    page: Option<&'static str>,
    offers: Vec<Offer>,
    runs: Vec<Autosave>,
    thumbnails: Thumbnails,
}

struct Offer {
    preset: Preset,
    /// The first part of its name.
    page: &'static str,
    title: String,
    description: String,
}

impl Gallery {
    pub fn new(home: Home) -> Self {
        Self { thumbnails: Thumbnails::new(home.thumbnails()), home, page: None, offers: Vec::new(), runs: Vec::new() }
    }

    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }

    /// Whether it is waiting for pictures.
    pub fn is_busy(&self) -> bool {
        self.is_open() && self.thumbnails.is_busy()
    }

    pub fn open(&mut self, watcher: &Watcher) {
        let offer = |&preset: &Preset| {
            let Scene { title, description, .. } = Scene::open(preset.name).ok()?;
            Some(Offer { preset, page: preset.name.split('/').next()?, title, description })
        };
        if self.offers.is_empty() {
            self.offers = scene::presets().filter_map(offer).collect();
        }
        (self.page, self.runs) = (Some(watcher.setup.kind.native_world()), self.home.autosaves().runs());
    }

    pub fn show(&mut self, context: &egui::Context, watcher: &mut Watcher, recent_files: &[PathBuf]) {
        let Some(mut page) = self.page else { return };
        let room = context.content_rect().size() - egui::vec2(64.0, 110.0);
        let columns = ((room.x + GAP) / (TILE.x + GAP)).floor().clamp(1.0, 4.0);
        let mut pages: Vec<_> = Vec::new();
        for name in self.offers.iter().map(|offer| offer.page).chain([RECENT]) {
            pages.extend((!pages.contains(&name)).then_some(name));
        }
        let frame = theme::floating_frame().inner_margin(16);
        let modal = egui::Modal::new("gallery".into()).frame(frame).show(context, |ui| {
            ui.set_width(columns * (TILE.x + GAP));
            ui.horizontal_wrapped(|ui| {
                for name in pages {
                    ui.selectable_value(&mut page, name, RichText::new(theme::in_words(name)).size(16.0));
                }
                if theme::at_right(ui, |ui| theme::button(ui, "Close", "Esc")) {
                    ui.close();
                }
            });
            ui.add_space(4.0);
            let height = room.y.clamp(60.0, 2.6 * (TILE.y + GAP));
            let list = egui::ScrollArea::vertical().id_salt(page).min_scrolled_height(height).max_height(height);
            list.auto_shrink(false)
                .show(ui, |ui| match page {
                    RECENT => self.show_recent(ui, watcher, recent_files),
                    _ => self.show_presets(ui, watcher, page, columns as usize),
                })
                .inner
        });
        self.page = (!modal.inner && !modal.should_close()).then_some(page);
    }

    /// Gives whether one was opened.
    fn show_presets(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, page: &str, columns: usize) -> bool {
        let (offers, mut opened) = (self.offers.iter().filter(|offer| offer.page == page).collect::<Vec<_>>(), false);
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        for row in offers.chunks(columns) {
            ui.horizontal(|ui| {
                for offer in row {
                    if show_tile(ui, offer, &mut self.thumbnails).clicked() {
                        watcher.send(Command::Open(offer.preset.name.into()));
                        opened = true;
                    }
                }
            });
        }
        opened
    }

    /// Gives whether anything was opened.
    fn show_recent(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, files: &[PathBuf]) -> bool {
        let (mut opened, mut deleted) = (false, None);
        theme::heading(ui, "Runs");
        ui.label(theme::note(
            "Each run is saved as it goes and when you leave it. One that you changed, or watched for ten minutes, \
             stays until you delete it. Of the others, the latest and the longest are kept.",
        ));
        for save in &self.runs {
            ui.horizontal(|ui| {
                deleted = deleted.or(theme::delete_button(ui).then_some(save.run));
                if theme::button(ui, describe(save), save.path.display().to_string()) {
                    watcher.send(Command::Continue(save.run));
                    opened = true;
                }
                if save.worth == Worth::Lasting {
                    ui.label(theme::note("stays"));
                }
            });
        }
        if let Some(run) = deleted {
            self.home.autosaves().delete(run).unwrap_or_else(|error| watcher.fail(error));
            self.runs = self.home.autosaves().runs();
        }
        theme::heading(ui, "Files");
        ui.label(theme::note("Scenes that you have opened or saved."));
        for file in files {
            if ui.add(egui::Button::new(file.display().to_string()).truncate()).clicked() {
                watcher.send(Command::Open(file.clone()));
                opened = true;
            }
        }
        opened
    }
}

fn show_tile(ui: &mut egui::Ui, offer: &Offer, thumbnails: &mut Thumbnails) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(TILE, egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &offer.title));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, (picture, words)) = (ui.painter(), rect.split_top_bottom_at_y(rect.top() + thumbnails::SIZE.y / 2.0));
    painter.rect_filled(rect, 6.0, theme::RAISED);
    let corners = egui::CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 };
    match thumbnails.get(ui.ctx(), offer.preset) {
        Some(texture) => egui::Image::new(texture).corner_radius(corners).paint_at(ui, picture),
        None => {
            painter.rect_filled(picture, corners, theme::WELL);
            painter.text(
                picture.center(),
                egui::Align2::CENTER_CENTER,
                "growing…",
                egui::FontId::proportional(12.0),
                theme::MUTED,
            );
        }
    }
    let (mut corner, width) = (words.min + egui::vec2(8.0, 5.0), words.width() - 16.0);
    for (text, size, colour, rows) in
        [(&offer.title, 14.5, theme::TEXT, 1), (&offer.description, 11.5, theme::MUTED, 3)]
    {
        let mut job = egui::text::LayoutJob::simple(text.clone(), egui::FontId::proportional(size), colour, width);
        job.wrap.max_rows = rows;
        let text = painter.layout_job(job);
        painter.galley(corner, text.clone(), colour);
        corner.y += text.size().y + 3.0;
    }
    if response.hovered() || response.has_focus() {
        painter.rect_stroke(rect, 6.0, egui::Stroke::new(2.0, theme::ACCENT), egui::StrokeKind::Inside);
    }
    response.on_hover_text(format!("{}\n\n{}", offer.description, offer.preset.name))
}

/// An autosaved run in a few words.
pub fn describe(run: &Autosave) -> String {
    let age = indicatif::HumanDuration(run.written.elapsed().unwrap_or_default());
    format!("{}, at tick {}, {age} ago", run.title, grouped(run.tick))
}
