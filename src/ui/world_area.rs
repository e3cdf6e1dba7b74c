//! The part of the window that shows the world: the pointer's work in it, and the hover tip.

use bevy::math::Vec2;
use bevy_egui::egui::{self, CursorIcon, Event, PointerButton};

use super::{
    brushes::{Brushes, Stroke},
    camera, inspection, theme,
    watcher::Watcher,
};
use crate::{live::Command, sim::Edit, view::Inspection};

const TIP_WIDTH: f32 = 264.0;
/// The most uses of a tool that one move of the pointer makes, however far out the camera is.
const MOST_USES: f32 = 200.0;

/// What the left button does.
#[derive(Clone, Copy, PartialEq)]
pub enum Hand {
    Tool(usize),
    Brush(Stroke),
    Select,
    Pan,
}

impl Default for Hand {
    fn default() -> Self {
        Self::Tool(0)
    }
}

/// What a button that went down on the world is doing until it comes up.
#[derive(Clone, Copy)]
enum Drag {
    Painting { hand: Hand, last_use: Vec2 },
    Carrying,
    Panning { from: egui::Pos2 },
}

#[derive(Default)]
pub struct WorldArea {
    pub hand: Hand,
    pub brushes: Brushes,
    drag: Option<Drag>,
}

impl WorldArea {
    /// Takes the room that the panels have left. `clickable` is off while a click would only close a menu.
    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, clickable: bool) {
        let rect = ui.available_rect_before_wrap();
        watcher.camera.set_viewport(ui.ctx(), rect);
        ui.interact(rect, "world".into(), egui::Sense::CLICK | egui::Sense::DRAG);
        let is_on_world = |point| {
            let uncovered = ui.ctx().layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background);
            clickable && rect.contains(point) && uncovered
        };
        // Event by event, so that a click or a stroke shorter than a frame still lands where it was made.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers } if is_on_world(pos) => {
                    self.press(watcher, pos, button, modifiers);
                }
                Event::PointerButton { .. } | Event::WindowFocused(false) => self.drag = None,
                Event::PointerMoved(to) => self.drag_to(watcher, to, is_on_world(to)),
                _ => {}
            }
        }
        let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|&point| is_on_world(point));
        if let Some(point) = pointer {
            let factor = camera::zoom_factor(ui);
            if factor != 1.0 {
                watcher.camera.zoom(factor, point);
            }
            ui.ctx().set_cursor_icon(if self.hand == Hand::Pan { CursorIcon::Grab } else { CursorIcon::Crosshair });
        }

        let painter = ui.painter_at(rect);
        show_labels(&painter, watcher);
        watcher.effects.show(&painter, &watcher.camera);
        if let (Hand::Brush(stroke), Some(point)) = (self.hand, pointer) {
            painter.circle_stroke(
                point,
                self.brushes.size(stroke),
                egui::Stroke::new(1.5, theme::TEXT.gamma_multiply(0.7)),
            );
            // What is carried would walk out of a still hand.
            if matches!(self.drag, Some(Drag::Carrying)) && !watcher.status.paused {
                self.drag_to(watcher, point, true);
            }
        }
        let pointer = pointer.filter(|_| self.drag.is_none() && !matches!(self.hand, Hand::Brush(_)));
        if let Some((point, hovered)) = pointer.zip(watcher.seen.frame.hovered.as_ref()) {
            show_tip(ui.ctx(), rect, point, hovered);
        }
        watcher.look(pointer.map(|point| watcher.camera.to_world(point)));
    }

    fn press(&mut self, watcher: &mut Watcher, point: egui::Pos2, button: PointerButton, modifiers: egui::Modifiers) {
        let at = watcher.camera.to_world(point);
        let hand = match button {
            PointerButton::Primary if modifiers.shift => Hand::Select,
            _ if modifiers.command || modifiers.ctrl => Hand::Pan,
            PointerButton::Primary => self.hand,
            PointerButton::Secondary => Hand::Tool(1),
            PointerButton::Middle => Hand::Tool(2),
            PointerButton::Extra1 | PointerButton::Extra2 => return,
        };
        match hand {
            Hand::Select => watcher.select(Some(at)),
            Hand::Pan => self.drag = Some(Drag::Panning { from: point }),
            Hand::Brush(Stroke::Drag) => {
                let reach = self.brushes.size(Stroke::Drag) / watcher.camera.scale();
                watcher.send(Command::Grab(at, reach));
                (self.drag, watcher.following) = (Some(Drag::Carrying), false);
            }
            Hand::Tool(_) | Hand::Brush(_) => {
                dab(watcher, &self.brushes, hand, at);
                self.drag = Some(Drag::Painting { hand, last_use: at });
            }
        }
    }

    fn drag_to(&mut self, watcher: &mut Watcher, point: egui::Pos2, on_world: bool) {
        match &mut self.drag {
            Some(Drag::Panning { from }) => {
                watcher.camera.drag(point - std::mem::replace(from, point));
                watcher.following = false;
            }
            Some(Drag::Carrying) if on_world => watcher.send(Command::Carry(watcher.camera.to_world(point))),
            Some(Drag::Painting { hand, last_use }) if on_world => {
                let spacing = match *hand {
                    Hand::Brush(stroke) => self.brushes.spacing(stroke) / watcher.camera.scale(),
                    Hand::Tool(tool) if tool < watcher.about.tools.len() => watcher.about.tools[tool].spacing,
                    _ => return,
                };
                let to = watcher.camera.to_world(point);
                let spacing = spacing.max(last_use.distance(to) / MOST_USES);
                for _ in 0..(last_use.distance(to) / spacing) as u32 {
                    *last_use = last_use.move_towards(to, spacing);
                    dab(watcher, &self.brushes, *hand, *last_use);
                }
            }
            _ => {}
        }
    }
}

fn dab(watcher: &mut Watcher, brushes: &Brushes, hand: Hand, at: Vec2) {
    match hand {
        Hand::Tool(tool) if tool < watcher.about.tools.len() => watcher.edit(Edit::Use { tool, at }),
        Hand::Brush(stroke) => brushes.dab(watcher, stroke, at),
        _ => {}
    }
}

fn show_labels(painter: &egui::Painter, watcher: &Watcher) {
    for label in &watcher.labels {
        let text =
            painter.layout_no_wrap(label.text.clone(), egui::FontId::proportional(12.5), theme::colour(label.colour));
        let rect = egui::Rect::from_center_size(watcher.camera.to_screen(label.at), text.size());
        painter.rect_filled(rect.expand2(egui::vec2(6.0, 2.0)), 6.0, theme::WELL.gamma_multiply(0.85));
        painter.galley(rect.min, text, theme::TEXT);
    }
}

/// Shows a card beside the pointer, on the side that has the more room.
fn show_tip(context: &egui::Context, world_area: egui::Rect, pointer: egui::Pos2, hovered: &Inspection) {
    let side = |at: f32, middle: f32| if at < middle { egui::Align::Min } else { egui::Align::Max };
    let pivot = egui::Align2([side(pointer.x, world_area.center().x), side(pointer.y, world_area.center().y)]);
    let area = egui::Area::new("hover tip".into()).order(egui::Order::Tooltip).interactable(false).fade_in(false);
    area.pivot(pivot).fixed_pos(pointer - 18.0 * pivot.to_sign()).show(context, |ui| {
        theme::floating_frame().show(ui, |ui| {
            ui.set_width(TIP_WIDTH);
            inspection::show_title(ui, hovered);
            inspection::show_sections(ui, &hovered.brief);
        });
    });
}
