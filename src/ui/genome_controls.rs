//! The controls with which a world lays out its genome editor.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, RichText, emath::Numeric};

use super::{body_board, inspection, legend, numbers, theme, wiring};
use crate::view::{BodyBoard, BodyChange, GenomeEditor, Graph, Portion, Section, WiringChange};

const NAME_WIDTH: f32 = 104.0;
const VALUE_WIDTH: f32 = 62.0;

/// What a world has asked for, so that room can be made for it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    has_second_column: bool,
    /// Whether it shows the portrait itself, with the parts to drag.
    pub has_body: bool,
}

impl Layout {
    pub fn columns(self) -> usize {
        1 + usize::from(self.has_second_column)
    }
}

pub struct GenomeControls {
    /// One or two.
    columns: Vec<egui::Ui>,
    portrait: Option<egui::TextureId>,
    layout: Layout,
}

impl GenomeControls {
    /// Has a world lay its editor out in the room that it last asked for, and gives what it asks for now.
    pub fn show(
        ui: &mut egui::Ui,
        last: Layout,
        portrait: Option<egui::TextureId>,
        lay_out: impl FnOnce(&mut Self),
    ) -> Layout {
        const GAP: f32 = 18.0;
        let room = ui.available_rect_before_wrap();
        let pitch = (room.width() + GAP) / last.columns() as f32;
        let column = |nth: usize| {
            let left = room.left() + nth as f32 * pitch;
            ui.new_child(
                egui::UiBuilder::new().id_salt(nth).max_rect(room.with_min_x(left).with_max_x(left + pitch - GAP)),
            )
        };
        let mut controls =
            Self { columns: (0..last.columns()).map(column).collect(), portrait, layout: Layout::default() };
        lay_out(&mut controls);
        controls.columns.iter().for_each(|column| ui.expand_to_include_y(column.min_rect().bottom()));
        controls.layout
    }

    fn ui(&mut self) -> &mut egui::Ui {
        let count = self.layout.columns().min(self.columns.len());
        &mut self.columns[count - 1]
    }

    /// A name, and a control beside it.
    fn row(&mut self, name: &str, add: impl FnOnce(&mut egui::Ui) -> egui::Response) {
        self.ui().horizontal(|ui| {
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

impl GenomeEditor for GenomeControls {
    fn section(&mut self, section: &Section) -> Option<usize> {
        let pointed = inspection::show_section(self.ui(), section)?;
        self.ui().ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        self.ui().input(|input| input.pointer.primary_clicked()).then_some(pointed)
    }

    fn note(&mut self, text: &str) {
        self.ui().label(theme::note(text));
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
            self.ui().horizontal_wrapped(|ui| texts.iter().map(|&text| ui.button(text).clicked()).collect::<Vec<_>>());
        clicks.inner.iter().position(|&clicked| clicked)
    }

    fn body(&mut self, board: &BodyBoard) -> Option<BodyChange> {
        self.layout.has_body = true;
        let portrait = self.portrait;
        body_board::show(self.ui(), board, portrait)
    }

    fn wiring(&mut self, graph: &Graph) -> Option<WiringChange> {
        wiring::show(self.ui(), graph)
    }

    fn portions(&mut self, portions: &[Portion]) {
        legend::show_portions(self.ui(), portions);
    }

    fn second_column(&mut self) {
        self.layout.has_second_column = true;
    }
}
