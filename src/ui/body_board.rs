//! A portrait with a handle for each part, and a palette of parts to drag onto it.
//!
//! A handle's bearing from the middle is its part's angle, and its distance is the part's size.

use bevy_egui::egui::{self, Align2, CursorIcon, FontId, Pos2, RichText, vec2};

use super::theme;
use crate::view::{BodyBoard, BodyChange, BodyPart, PaletteEntry};

const LARGEST: f32 = 272.0;
const HANDLE: f32 = 7.0;
/// How far out the handles of the smallest and of the largest parts are, as shares of the way to the edge.
const RINGS: (f32, f32) = (0.55, 0.93);

struct Dial<'a> {
    square: egui::Rect,
    board: &'a BodyBoard,
}

impl Dial<'_> {
    fn rings(&self) -> std::ops::RangeInclusive<f32> {
        RINGS.0 * self.square.width() / 2.0..=RINGS.1 * self.square.width() / 2.0
    }

    /// The places of a pair's two handles.
    fn places(&self, part: BodyPart) -> [Pos2; 2] {
        let out = egui::remap_clamp(part.size, self.board.sizes.clone(), self.rings());
        [-part.angle, part.angle].map(|angle| self.square.center() + out * egui::Vec2::angled(angle))
    }

    /// The part of a kind whose handle is at a point, unless that is off the board.
    fn part_at(&self, kind: usize, point: Pos2) -> Option<BodyPart> {
        let out = point - self.square.center();
        let size = egui::remap_clamp(out.length(), self.rings(), self.board.sizes.clone());
        self.square.expand(2.0 * HANDLE).contains(point).then_some(BodyPart { kind, angle: out.angle().abs(), size })
    }

    fn paint_handles(&self, painter: &egui::Painter, part: BodyPart, is_lit: bool) {
        let colour = theme::colour(self.board.kinds[part.kind].colour);
        for place in self.places(part) {
            let spoke = [self.square.center().lerp(place, 0.5), place];
            painter.line_segment(spoke, (1.0, colour.gamma_multiply(if is_lit { 0.9 } else { 0.3 })));
            let rim = if is_lit { (2.0, egui::Color32::WHITE) } else { (1.0, theme::WELL) };
            painter.circle(place, HANDLE - 1.0, colour, rim);
        }
    }
}

pub fn show(ui: &mut egui::Ui, board: &BodyBoard, portrait: Option<egui::TextureId>) -> Option<BodyChange> {
    let side = ui.available_width().min(LARGEST);
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), side), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Portrait"));
    let dial = Dial { square: egui::Rect::from_center_size(row.center(), egui::Vec2::splat(side)), board };
    if let Some(texture) = portrait {
        egui::Image::new((texture, dial.square.size())).corner_radius(8).paint_at(ui, dial.square);
    }
    for ring in [*dial.rings().start(), *dial.rings().end()] {
        ui.painter().circle_stroke(dial.square.center(), ring, (1.0, theme::TEXT.gamma_multiply(0.08)));
    }
    let on_handles = (0..board.parts.len()).map(|index| show_part(ui, &dial, index)).fold(None, Option::or);
    let on_palette = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding.x = 5.0;
        board.kinds.iter().map(|kind| show_kind(ui, &dial, kind)).fold(None, Option::or)
    });
    on_handles.or(on_palette.inner.map(BodyChange::Add))
}

fn show_part(ui: &egui::Ui, dial: &Dial, index: usize) -> Option<BodyChange> {
    let (part, mut change) = (dial.board.parts[index], None);
    let name = &dial.board.kinds[part.kind].name;
    dial.paint_handles(ui.painter(), part, dial.board.marked == Some(index));
    for (side, place) in dial.places(part).into_iter().enumerate() {
        let grip = egui::Rect::from_center_size(place, egui::Vec2::splat(2.0 * HANDLE + 2.0));
        let handle = ui.interact(grip, ui.id().with(("part", index, side)), egui::Sense::click_and_drag());
        handle.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Handle: {name}")));
        match handle.interact_pointer_pos().map(|point| (point, dial.part_at(part.kind, point))) {
            Some(_) if handle.clicked() => change = Some(BodyChange::Choose(index)),
            Some((_, Some(moved))) if handle.dragged() || handle.drag_stopped() => {
                change = Some(BodyChange::Move(index, moved));
            }
            Some((_, None)) if handle.drag_stopped() => change = Some(BodyChange::Remove(index)),
            Some((point, None)) if handle.dragged() => paint_carried(ui, point, "Let go to remove it", theme::WARNING),
            _ => {}
        }
        handle.on_hover_cursor(CursorIcon::Grab).on_hover_text(format!("{name}: drag it round, in, out, or off"));
    }
    change
}

/// Gives a part that has been clicked, or dropped on the body.
fn show_kind(ui: &mut egui::Ui, dial: &Dial, kind: &PaletteEntry) -> Option<BodyPart> {
    let colour = theme::colour(kind.colour);
    let chip = egui::Button::new(RichText::new(&kind.name).size(12.5).color(colour)).min_size(vec2(51.0, 20.0));
    let chip = ui.add_enabled(kind.usual.is_some(), chip.sense(egui::Sense::click_and_drag()));
    let chip = chip.on_hover_cursor(CursorIcon::Grab).on_hover_text(&kind.help);
    let (chip, usual) = (chip.on_disabled_hover_text("The body has no room for another"), kind.usual?);
    if chip.clicked() {
        return Some(usual);
    }
    let point = chip.interact_pointer_pos()?;
    let placed = dial.part_at(usual.kind, point).filter(|_| dial.square.contains(point));
    if chip.dragged() {
        placed.into_iter().for_each(|part| dial.paint_handles(ui.painter(), part, true));
        paint_carried(ui, point, &kind.name, colour);
    }
    placed.filter(|_| chip.drag_stopped())
}

/// Words that go with the pointer, over everything.
fn paint_carried(ui: &egui::Ui, point: Pos2, words: &str, colour: egui::Color32) {
    let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.id().with("carried")));
    let words = painter.layout_no_wrap(words.to_owned(), FontId::proportional(13.0), colour);
    let frame = Align2::CENTER_BOTTOM.anchor_size(point - vec2(0.0, 14.0), words.size());
    painter.rect_filled(frame.expand2(vec2(6.0, 2.0)), 5.0, theme::RAISED);
    painter.galley(frame.min, words, colour);
    ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
}
