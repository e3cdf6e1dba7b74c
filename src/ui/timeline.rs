//! The strip under the world: the run's past to scrub through, undo, and the cameras.

use std::{ops::RangeInclusive, path::Path};

use bevy_egui::egui::{self, Align2, FontId, RichText, Stroke, pos2};

use super::{theme, watcher::Watcher};
use crate::{
    basics::Tick,
    history::Point,
    live::{Command, Overview},
    view::grouped,
};

const TRACK_HEIGHT: f32 = 36.0;
const MOST_POINTS: usize = 300;

#[derive(Default)]
pub struct Strip {
    /// The tick that the pointer holds the playhead at, and the last one that was asked for.
    held: Option<Tick>,
    asked: Option<Tick>,
}

impl Strip {
    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, pictures: &Path) {
        egui::Panel::bottom("timeline").resizable(false).frame(theme::panel_frame(10, 6)).show(ui, |ui| {
            let row = egui::vec2(ui.available_width(), TRACK_HEIGHT);
            ui.allocate_ui_with_layout(row, egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.set_min_height(TRACK_HEIGHT);
                show_buttons(ui, watcher, pictures);
                self.show_track(ui, watcher);
            });
        });
    }

    fn show_track(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher) {
        let size = egui::vec2(ui.available_width().max(20.0), TRACK_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, egui::Sense::CLICK | egui::Sense::DRAG);
        let (overview, now) = (&watcher.status.timeline, watcher.status.tick);
        response.widget_info(|| egui::WidgetInfo::slider(true, now as f64, "Timeline"));
        let track = Track::new(rect, overview);
        let pointed = response.interact_pointer_pos().or(response.hover_pos());
        let pointed = pointed.map(|point| track.tick_at(point.x).clamp(overview.first, overview.last));
        track.paint(&ui.painter_at(rect), watcher, self.held.unwrap_or(now));

        let released = response.drag_stopped() || response.clicked();
        self.held = pointed.filter(|_| response.is_pointer_button_down_on());
        // While dragging, one journey ends before the next starts, or none would ever be seen.
        let wanted = if released { pointed } else { self.held.filter(|_| !watcher.is_busy()) };
        if let Some(tick) = wanted.filter(|&tick| self.asked != Some(tick)) {
            self.asked = Some(tick);
            watcher.rewind(Command::GoTo(tick));
        }
        if self.held.is_none() {
            self.asked = None;
        }
        if let Some(tick) = pointed {
            response.on_hover_text_at_pointer(format!("Go to tick {}", grouped(tick)));
        }
    }
}

fn show_buttons(ui: &mut egui::Ui, watcher: &mut Watcher, pictures: &Path) {
    let film = match watcher.status.film {
        Some(length) => theme::warning(format!("⏹ Stop, {} s", length.as_secs())),
        None => RichText::new("Record"),
    };
    if theme::button(ui, film, "Record the world as a GIF (R)") {
        watcher.toggle_film(pictures);
    }
    if theme::button(ui, "Photo", "Save a picture of the world (P)") {
        watcher.take_screenshot(ui.ctx(), pictures);
    }
    if watcher.status.timeline.progress.is_some() {
        if theme::button(ui, "Cancel", "Stay at this tick (Esc)") {
            watcher.send(Command::TurnBack);
        }
    } else {
        let undo = ui.add_enabled(watcher.status.timeline.can_undo, egui::Button::new("Undo"));
        if undo.on_hover_text("Go back to just before your last change (Ctrl+Z)").clicked() {
            watcher.rewind(Command::Undo);
        }
    }
}

/// Where on screen the ticks lie.
struct Track {
    rect: egui::Rect,
    ticks: RangeInclusive<f64>,
}

impl Track {
    fn new(rect: egui::Rect, overview: &Overview) -> Self {
        let abandoned = overview.abandoned.samples().last().map_or(0, |point| point.tick);
        Self { rect, ticks: overview.first as f64..=overview.last.max(abandoned).max(overview.first + 1) as f64 }
    }

    fn xs(&self) -> RangeInclusive<f64> {
        f64::from(self.rect.left() + 5.0)..=f64::from(self.rect.right() - 5.0)
    }

    fn x_of(&self, tick: Tick) -> f32 {
        egui::remap(tick as f64, self.ticks.clone(), self.xs()) as f32
    }

    fn tick_at(&self, x: f32) -> Tick {
        egui::remap_clamp(x.into(), self.xs(), self.ticks.clone()).round() as Tick
    }

    fn paint(&self, painter: &egui::Painter, watcher: &Watcher, playhead: Tick) {
        let (rect, overview, x) = (self.rect, &watcher.status.timeline, self.x_of(playhead));
        painter.rect_filled(rect, 5.0, theme::WELL);
        let whole = overview.ahead.as_deref().unwrap_or(&watcher.status.series);
        for (index, curve) in watcher.about.curves.iter().enumerate() {
            // Each curve has the whole height, on one scale for both runs.
            let samples = whole.samples().iter().chain(overview.abandoned.samples());
            let values = samples.filter_map(|point| point.values[index]);
            let top = values.clone().fold(f64::MIN_POSITIVE, f64::max);
            let range = values.fold(0.8 * top, f64::min)..=top;
            let point = |&(point, value): &(&Point, f64)| {
                let height = egui::remap(value, range.clone(), 0.0..=1.0) as f32;
                pos2(self.x_of(point.tick), egui::lerp(rect.bottom() - 2.0..=rect.top() + 4.0, height))
            };
            let line = |stretch: Vec<(&Point, f64)>| {
                // A saved scene brings curves from before the first tick that can be gone to.
                let points = &stretch[stretch.partition_point(|(point, _)| point.tick < overview.first)..];
                points
                    .iter()
                    .step_by(points.len() / MOST_POINTS + 1)
                    .chain(points.last())
                    .map(point)
                    .collect::<Vec<_>>()
            };
            let colour = theme::colour(curve.colour);
            let faint = Stroke::new(1.0, colour.gamma_multiply(0.8));
            for stretch in overview.abandoned.stretches(index) {
                painter.extend(egui::Shape::dashed_line(&line(stretch), faint, 3.0, 3.0));
            }
            for stretch in whole.stretches(index) {
                painter.line(line(stretch), Stroke::new(1.4, colour));
            }
        }
        if playhead < overview.last {
            let ahead = egui::Rect::from_x_y_ranges(x..=self.x_of(overview.last), rect.y_range());
            painter.rect_filled(ahead, 0.0, theme::PANEL.gamma_multiply(0.6));
        }
        for &tick in &overview.marks {
            painter.vline(self.x_of(tick), rect.bottom() - 7.0..=rect.bottom(), Stroke::new(2.0, theme::WARNING));
        }
        painter.vline(x, rect.y_range(), Stroke::new(2.0, theme::TEXT));
        painter.circle_filled(pos2(x, rect.center().y), 5.0, theme::TEXT);

        let words = match overview.progress {
            Some(done) => format!("Going there: {:.0}%", 100.0 * done),
            None if playhead < overview.last => "Run on from here, or change something".to_owned(),
            None if !overview.abandoned.samples().is_empty() => "Dashed: the run that you left".to_owned(),
            None => "Drag to rewind".to_owned(),
        };
        // On the side that the playhead is not.
        let (corner, anchor) = if x < rect.center().x {
            (rect.right_top() + egui::vec2(-6.0, 2.0), Align2::RIGHT_TOP)
        } else {
            (rect.left_top() + egui::vec2(6.0, 2.0), Align2::LEFT_TOP)
        };
        let words = painter.layout_no_wrap(words, FontId::proportional(11.0), theme::MUTED);
        let frame = anchor.anchor_size(corner, words.size());
        painter.rect_filled(frame.expand2(egui::vec2(3.0, 0.0)), 3.0, theme::WELL);
        painter.galley(frame.min, words, theme::MUTED);
    }
}
