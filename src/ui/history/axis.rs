//! The time axis that every plot shares: its zoom, its marks, and the look of a plot.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Color32, Pos2, Stroke, pos2, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Plot, PlotTransform, PlotUi};

use super::{
    super::{
        camera,
        chart::{abbreviated, round_step},
    },
    journal, theme,
};
use crate::{
    history::{History, Span},
    measure::Topic,
    view::grouped,
};

/// The fewest ticks that fill a plot.
const CLOSEST: f64 = 200.0;
/// The height of the strip along the foot of a plot that holds the marks.
const MARK_HEIGHT: f32 = 9.0;

#[derive(Default)]
pub struct TimeAxis {
    /// The length of the stretch that is shown, and its end unless that is the present.
    zoom: Option<(f64, Option<f64>)>,
    /// Whether a picture is being taken, which the pointer is to stay out of.
    pub is_posing: bool,
}

/// A plot that has been laid out, to paint on.
pub struct PlotArea {
    pub transform: PlotTransform,
    pub painter: egui::Painter,
    pub response: egui::Response,
    /// The pointer, unless it is on a mark or dragging.
    pub pointer: Option<Pos2>,
}

impl PlotArea {
    pub fn x(&self, tick: f64) -> f32 {
        self.transform.position_from_point_x(tick)
    }

    pub fn tick_at(&self, point: Pos2) -> f64 {
        self.transform.value_from_position(point).x
    }

    /// Shows a tip beside the pointer at once.
    pub fn tip(&self, add: impl FnOnce(&mut egui::Ui)) {
        let egui::Response { ctx, layer_id, id, .. } = &self.response;
        egui::Tooltip::always_open(ctx.clone(), *layer_id, *id, egui::PopupAnchor::Pointer).gap(14.0).show(add);
    }
}

/// Round numbers at least so many points apart.
fn round_marks(points: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), base_step_size }| {
        let Some(step_size) = round_step(points * base_step_size) else { return Vec::new() };
        let steps = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
        steps.take(100).map(|step| GridMark { value: step as f64 * step_size, step_size }).collect()
    }
}

/// A short label, unless its neighbours would read the same.
fn label(mark: GridMark, _: &RangeInclusive<f64>) -> String {
    match mark.step_size {
        step if step < 0.01 => format!("{:.*}", (-step.log10()).ceil() as usize, mark.value),
        step if step < mark.value.abs() / 100.0 && step >= 1.0 => grouped(mark.value as i64),
        _ => abbreviated(mark.value),
    }
}

/// A plot in the window's look, which moves only when it is told to.
pub fn plain<'a>(id: impl egui::AsId) -> Plot<'a> {
    let hints = |hints: AxisHints<'a>| {
        let hints = hints.formatter(label).label_spacing(1.0..=2.0).tick_label_color(theme::MUTED);
        hints.tick_label_font(egui::FontId::proportional(11.0))
    };
    Plot::new(id)
        .custom_x_axes(vec![hints(AxisHints::new_x())])
        .custom_y_axes(vec![hints(AxisHints::new_y()).min_thickness(38.0)])
        .min_size(vec2(1.0, 1.0))
        .grid_spacing(1.0..=2.0)
        .x_grid_spacer(round_marks(52.0))
        .y_grid_spacer(round_marks(22.0))
        .grid_color(theme::RAISED)
        .show_grid([false, true])
        .show_x(false)
        .show_y(false)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
}

impl TimeAxis {
    /// The stretch of time that is shown.
    pub fn span(&self, history: &History) -> Span {
        let (first, last) = history.span().into_inner();
        match self.zoom {
            Some((length, end)) if length < last - first => {
                let end = end.unwrap_or(last).min(last).max(first + length);
                end - length..=end
            }
            _ => first..=last,
        }
    }

    /// Shows a stretch of time about a tick.
    pub fn look_at(&mut self, tick: f64, history: &History) {
        let length = ((history.span().end() - history.span().start()) / 8.0).max(CLOSEST);
        self.zoom = Some((length, Some(tick + length / 2.0)));
    }

    /// A line of help, or once zoomed in, the way back out.
    pub fn show_help(&mut self, ui: &mut egui::Ui, help: &str) {
        if self.is_posing {
            return;
        }
        if self.zoom.is_some() && ui.small_button("Whole run").clicked() {
            self.zoom = None;
        }
        ui.add(egui::Label::new(theme::note(help)).truncate());
    }

    /// Lays a plot out over time and `values`. `margin` is a share of the span that is added after it.
    pub fn show<'a>(
        &mut self,
        ui: &mut egui::Ui,
        history: &History,
        plot: Plot<'a>,
        (values, margin): (RangeInclusive<f64>, f64),
        add: impl FnOnce(&mut PlotUi<'a>) + 'a,
    ) -> PlotArea {
        let (start, end) = self.span(history).into_inner();
        let shown = plot.show(ui, move |plot| {
            plot.set_plot_bounds_x(start..=end + margin * (end - start));
            plot.set_plot_bounds_y(values);
            add(plot);
        });
        let frame = *shown.transform.frame();
        let is_free =
            |point: &Pos2| !self.is_posing && !shown.response.dragged() && point.y < frame.bottom() - MARK_HEIGHT;
        let pointer = shown.response.hover_pos().filter(is_free);
        let area =
            PlotArea { painter: ui.painter_at(frame), transform: shown.transform, response: shown.response, pointer };
        self.follow_pointer(ui, history, &area);
        area
    }

    fn follow_pointer(&mut self, ui: &egui::Ui, history: &History, area: &PlotArea) {
        let Some(pointer) = area.response.hover_pos() else { return };
        let factor = f64::from(camera::zoom_factor(ui));
        let shift = f64::from(area.response.drag_delta().x) * area.transform.dvalue_dpos()[0];
        if factor == 1.0 && shift == 0.0 {
            return;
        }
        let ((start, end), (first, last)) = (self.span(history).into_inner(), history.span().into_inner());
        let (length, pivot) = (((end - start) / factor).max(CLOSEST), area.tick_at(pointer).min(end));
        let end = pivot + (end - pivot) * length / (end - start) - shift;
        self.zoom = (length < last - first).then_some((length, (end < last).then_some(end)));
        ui.ctx().request_repaint();
    }

    /// Marks the journal's events along the foot of a plot, and the user's own with a line up it.
    pub fn show_marks(&self, history: &History, area: &PlotArea) {
        let (frame, span) = (*area.transform.frame(), self.span(history));
        let entries = history.journal().since(*span.start() as u64).iter();
        let marked = entries.filter(|entry| entry.species.is_none() && entry.tick as f64 <= *span.end());
        let pointer =
            area.response.hover_pos().filter(|point| !self.is_posing && point.y >= frame.bottom() - MARK_HEIGHT);
        let (mut near, mut last_event) = (Vec::new(), f32::MIN);
        for entry in marked {
            let (x, colour) = (area.x(entry.tick as f64), journal::colour(entry.topic));
            near.extend(pointer.filter(|pointer| (pointer.x - x).abs() < 5.0).map(|_| entry));
            if entry.topic == Topic::Event {
                // Events can come by the hundred, so they are small and keep their distance.
                if x - last_event >= 3.0 {
                    area.painter.vline(x, frame.bottom() - 5.0..=frame.bottom(), Stroke::new(1.5, colour));
                    last_event = x;
                }
                continue;
            }
            if entry.is_edit() {
                let line = [pos2(x, frame.top()), pos2(x, frame.bottom())];
                area.painter.extend(egui::Shape::dashed_line(
                    &line,
                    Stroke::new(1.0, colour.gamma_multiply(0.7)),
                    3.0,
                    3.0,
                ));
            }
            let tip = pos2(x, frame.bottom() - MARK_HEIGHT);
            let corners = vec![tip, tip + vec2(4.5, MARK_HEIGHT), tip + vec2(-4.5, MARK_HEIGHT)];
            area.painter.add(egui::Shape::convex_polygon(corners, colour, Stroke::new(1.0, Color32::BLACK)));
        }
        if !near.is_empty() {
            area.tip(|ui| near.iter().take(6).for_each(|entry| journal::show_brief(ui, entry)));
        }
    }
}

/// A time in words.
pub fn when(history: &History, tick: f64) -> String {
    let sample = history.samples().iter().find(|sample| sample.tick as f64 >= tick);
    match sample.and_then(|sample| sample.rounds) {
        Some(rounds) => format!("Tick {}, generation {}", grouped(tick as u64), grouped(rounds)),
        None => format!("Tick {}", grouped(tick as u64)),
    }
}
