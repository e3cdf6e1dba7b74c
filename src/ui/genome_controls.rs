//! The controls with which a world lays out its genome editor, and the portrait of a genome.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, RichText, emath::Numeric};

use super::{inspection, numbers, theme, watcher::Watcher};
use crate::{
    picture,
    sim::AnyGenome,
    view::{GenomeEditor, Section},
};

const NAME_WIDTH: f32 = 104.0;
const VALUE_WIDTH: f32 = 62.0;

pub struct GenomeControls<'a>(pub &'a mut egui::Ui);

impl GenomeControls<'_> {
    /// A name, and a control beside it.
    fn row(&mut self, name: &str, add: impl FnOnce(&mut egui::Ui) -> egui::Response) {
        self.0.horizontal(|ui| {
            let layout = egui::Layout::left_to_right(egui::Align::Center);
            let label = ui.allocate_ui_with_layout(egui::vec2(NAME_WIDTH, 18.0), layout, |ui| {
                ui.set_min_width(NAME_WIDTH);
                ui.add(egui::Label::new(RichText::new(theme::in_words(name)).size(12.0).color(theme::MUTED)).wrap())
            });
            add(ui).labelled_by(label.inner.id);
        });
    }

    fn number<T: Numeric>(&mut self, name: &str, value: &mut T, range: RangeInclusive<T>) {
        self.row(name, |ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - VALUE_WIDTH).max(20.0);
            ui.add(numbers::slider(ui, &theme::in_words(name), value, range))
        });
    }
}

impl GenomeEditor for GenomeControls<'_> {
    fn section(&mut self, section: &Section) -> Option<usize> {
        let pointed = inspection::show_section(self.0, section)?;
        self.0.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        self.0.input(|input| input.pointer.primary_clicked()).then_some(pointed)
    }

    fn note(&mut self, text: &str) {
        self.0.label(theme::note(text));
    }

    fn slider(&mut self, name: &str, value: &mut f32, range: RangeInclusive<f32>) {
        self.number(name, value, range);
    }

    fn whole(&mut self, name: &str, value: &mut u8, range: RangeInclusive<u8>) {
        self.number(name, value, range);
    }

    fn choice(&mut self, name: &str, current: &str, options: &[String]) -> Option<usize> {
        let mut picked = None;
        self.row(name, |ui| {
            let list = egui::ComboBox::from_id_salt(name).width(ui.available_width() - 4.0).height(420.0).truncate();
            let list = list.selected_text(current).show_ui(ui, |ui| {
                for (index, option) in options.iter().enumerate() {
                    if ui.selectable_label(option == current, option).clicked() && option != current {
                        picked = Some(index);
                    }
                }
            });
            list.response
        });
        picked
    }

    fn buttons(&mut self, texts: &[&str]) -> Option<usize> {
        let clicks =
            self.0.horizontal_wrapped(|ui| texts.iter().map(|&text| ui.button(text).clicked()).collect::<Vec<_>>());
        clicks.inner.iter().position(|&clicked| clicked)
    }
}

/// The picture of what a genome grows into, drawn anew only when the genome changes.
#[derive(Default)]
pub struct Portrait(Option<(AnyGenome, Option<egui::TextureHandle>)>);

impl Portrait {
    /// Shows it across the width that there is, if the world has portraits.
    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &Watcher, genome: &AnyGenome) {
        const PIXELS: u32 = 560;
        self.0.take_if(|(drawn, _)| drawn != genome);
        let (_, texture) = self.0.get_or_insert_with(|| {
            let texture = watcher.setup.kind.portrait(&*watcher.params(), genome).map(|(canvas, area)| {
                let viewport = picture::viewport(area, PIXELS);
                theme::texture(ui.ctx(), &picture::pixels(&canvas, &viewport, picture::size(&viewport)))
            });
            (genome.clone(), texture)
        });
        if let Some(texture) = texture {
            let size = texture.size_vec2() * ui.available_width() / texture.size_vec2().x;
            ui.add(egui::Image::new((texture.id(), size)).corner_radius(6).alt_text("Portrait"));
        }
    }
}
