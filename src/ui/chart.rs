//! The population chart.

use std::ops::Range;

use bevy_egui::egui;
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, Line, LineStyle, Plot};

use super::{legend, theme};
use crate::{
    history::{Point, Series},
    measure::Curve,
    view::grouped,
};

/// `in_rounds` says that the series counts generations, and not ticks. `abandoned` is drawn dashed.
pub fn show(ui: &mut egui::Ui, curves: &[Curve], series: &Series, abandoned: &Series, in_rounds: bool) {
    let unit = if in_rounds { "generation" } else { "tick" };
    // With one point or none, the axes would reach below 0.
    let start = series.samples().first().map_or(0.0, |sample| sample.time as f64);
    let plot = Plot::new("population")
        .height(104.0)
        .include_x(start)
        .include_x(start + 1.0)
        .include_y(f64::from(series.samples().is_empty()))
        .include_y(0.0)
        .show_axes([in_rounds, true])
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(24.0..=30.0)])
        .show_grid([false, true])
        .y_grid_spacer(round_marks)
        .y_axis_min_width(30.0)
        .y_axis_formatter(|mark, _| abbreviated(mark.value))
        .set_margin_fraction(egui::vec2(0.0, 0.06))
        .sense(egui::Sense::hover())
        .allow_zoom(false)
        .allow_scroll(false)
        .label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => {
                Some(format!("{} {plot_name} at {unit} {}", abbreviated(position.y), grouped(position.x as u64)))
            }
            _ => None,
        });
    plot.show(ui, |plot| {
        for (index, curve) in curves.iter().enumerate() {
            let points = |stretch: Vec<(&Point, f64)>| -> Vec<_> {
                stretch.into_iter().map(|(point, value)| [point.time as f64, value]).collect()
            };
            let colour = theme::colour(curve.colour);
            for stretch in abandoned.stretches(index) {
                let left = Line::new(format!("{} (the run that you left)", curve.metric), points(stretch));
                plot.line(left.color(colour.gamma_multiply(0.6)).style(LineStyle::dashed_dense()));
            }
            for stretch in series.stretches(index) {
                plot.line(Line::new(curve.metric, points(stretch)).color(colour).width(1.5).fill(0.0).fill_alpha(0.06));
            }
        }
    });
    legend::show_swatches(ui, curves.iter().map(|curve| (curve.colour, curve.metric.replace('_', " "))));
}

/// Where the values of a trace lie, between the gaps where there was nothing to measure.
pub fn stretches(values: &[f64]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let parts = values.split(|value| !value.is_finite()).map(move |part| {
        let range = start..start + part.len();
        start = range.end + 1;
        range
    });
    parts.filter(|range| !range.is_empty())
}

/// The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least so large.
pub fn round_step(least: f64) -> Option<f64> {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0, 10.0].into_iter().map(|digit| digit * power).find(|&step| step >= least)
}

/// One to three marks above 0. The usual powers of ten leave so low a chart with no number at all.
fn round_marks(GridInput { bounds: (_, top), .. }: GridInput) -> Vec<GridMark> {
    let step_size = round_step(top.max(1.0) / 3.0).unwrap_or(1.0);
    let marks = (0..=3u8).map(|count| GridMark { value: f64::from(count) * step_size, step_size });
    marks.filter(|mark| mark.value <= top).collect()
}

/// A number in a few characters, as in `12.5k`.
pub fn abbreviated(number: f64) -> String {
    let (size, suffix) =
        [(1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter().find(|(size, _)| number.abs() >= *size).unwrap_or((1.0, ""));
    format!("{}{suffix}", (number / size * 100.0).round() / 100.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_missing_value_breaks_a_trace() {
        let gap = f64::NAN;
        assert_eq!(super::stretches(&[gap, 1.0, 0.0, gap, gap, 2.0]).collect::<Vec<_>>(), [1..3, 5..6]);
    }
}
