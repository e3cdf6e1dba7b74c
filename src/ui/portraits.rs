//! Pictures of what genomes grow into, each drawn once.

use std::collections::HashMap;

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, TextureHandle};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    theme,
    watcher::{Watcher, params_with},
};
use crate::{
    picture,
    sim::{AnyGenome, Kind},
    view::Canvas,
};

/// A small portrait is forgotten after so many frames out of sight.
const KEPT_FRAMES: u64 = 120;

fn paint(context: &egui::Context, canvas: &Canvas, area: Rect, pixels: u32) -> TextureHandle {
    let viewport = picture::viewport(area, pixels);
    theme::texture(context, &picture::pixels(canvas, &viewport, picture::size(&viewport)))
}

/// The large portrait of one genome, drawn anew only when the genome changes.
#[derive(Default)]
pub struct Portrait(Option<(AnyGenome, Option<TextureHandle>)>);

impl Portrait {
    /// The picture, if the world has portraits.
    pub fn texture(
        &mut self,
        context: &egui::Context,
        watcher: &Watcher,
        genome: &AnyGenome,
    ) -> Option<&TextureHandle> {
        const PIXELS: u32 = 560;
        self.0.take_if(|(drawn, _)| drawn != genome);
        let draw = || {
            let portrait = watcher.setup.kind.portrait(&*watcher.params(), genome);
            (genome.clone(), portrait.map(|(canvas, area)| paint(context, &canvas, area, PIXELS)))
        };
        self.0.get_or_insert_with(draw).1.as_ref()
    }

    /// Shows it across the width that there is, or as much of that as leaves it low.
    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &Watcher, genome: &AnyGenome) {
        const TALLEST: f32 = 130.0;
        if let Some(texture) = self.texture(ui.ctx(), watcher, genome) {
            let size =
                texture.size_vec2() * (egui::vec2(ui.available_width(), TALLEST) / texture.size_vec2()).min_elem();
            ui.add(egui::Image::new((texture.id(), size)).corner_radius(6).alt_text("Portrait"));
        }
    }
}

/// Square portraits of genomes that are written as RON, kept while they are in sight.
pub struct Portraits {
    kind: Kind,
    /// The values of the parameters that they are drawn with.
    values: Vec<String>,
    /// By the hash of the genome and the side in pixels: the picture, and the last frame that showed it.
    drawn: HashMap<(u64, u32), (Option<TextureHandle>, u64)>,
    frame: u64,
}

impl Portraits {
    pub fn new(kind: Kind) -> Self {
        Self { kind, values: Vec::new(), drawn: HashMap::new(), frame: 0 }
    }

    pub fn follow(&mut self, values: &[String]) {
        if self.values != values {
            self.values = values.to_vec();
        }
    }

    pub fn end_frame(&mut self) {
        self.frame += 1;
        self.drawn.retain(|_, (_, shown)| *shown + KEPT_FRAMES > self.frame);
    }

    /// Fills a square with a portrait. A genome that this world cannot read leaves it blank.
    pub fn paint(&mut self, ui: &egui::Ui, square: egui::Rect, rounding: f32, genome: &str) {
        if !ui.is_rect_visible(square) {
            return;
        }
        // Twice the pixels that it has on screen keep thin parts smooth.
        let pixels = (2.0 * square.width() * ui.pixels_per_point()).ceil() as u32;
        let draw = || {
            let params = params_with(self.kind, &self.values);
            let (canvas, area) = self.kind.portrait(&*params, &self.kind.read_genome(genome).ok()?)?;
            let area = Rect::from_center_size(area.center(), Vec2::splat(area.size().max_element()));
            Some(paint(ui.ctx(), &canvas, area, pixels))
        };
        let (texture, shown) = self.drawn.entry((xxh3_64(genome.as_bytes()), pixels)).or_insert_with(|| (draw(), 0));
        *shown = self.frame;
        match texture {
            Some(texture) => egui::Image::new(&*texture).corner_radius(rounding).paint_at(ui, square),
            None => drop(ui.painter().rect_filled(square, rounding, theme::WELL)),
        }
    }

    /// Shows a portrait that can be clicked, under a name for those who cannot see it.
    pub fn button(&mut self, ui: &mut egui::Ui, side: f32, genome: &str, name: &str) -> egui::Response {
        const ROUNDING: f32 = 6.0;
        let (square, response) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Portrait: {name}")));
        self.paint(ui, square, ROUNDING, genome);
        let edge = if response.hovered() { theme::ACCENT } else { theme::EDGE };
        ui.painter().rect_stroke(square, ROUNDING, (1.0, edge), egui::StrokeKind::Inside);
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}
