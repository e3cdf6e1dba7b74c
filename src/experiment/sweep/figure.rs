//! One plot of means and their confidence intervals, as SVG.

use maud::{Markup, html};

use super::*;

const SIZE: [f64; 2] = [480.0, 270.0];
const LEFT: f64 = 58.0;
const RIGHT: f64 = SIZE[0] - 22.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = SIZE[1] - 42.0;

/// Estimates at places along the x axis. One of no values leaves a gap.
pub struct PlotLine {
    pub name: String,
    pub colour: Rgba,
    pub points: Vec<(f64, Estimate)>,
}

/// What the x axis stands for.
pub enum Across<'a> {
    /// Ticks. Intervals are bands.
    Time,
    /// The values of the parameter with this name. Intervals are bars.
    Numbers(&'a str),
    /// The same, for values that are not numbers, and stand at 0, 1, 2 and so on.
    Names(&'a str, &'a [String]),
}

struct PlotAxis {
    range: [f64; 2],
    pixels: [f64; 2],
}

impl PlotAxis {
    fn over(values: impl Iterator<Item = f64>, margin: f64, pixels: [f64; 2]) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let [least, most] =
            finite.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let margin = if most > least { margin * (most - least) } else { most.abs().max(1.0) / 2.0 };
        Self { range: [least - margin, most + margin], pixels }
    }

    fn place(&self, value: f64) -> f64 {
        let ([least, most], [start, end]) = (self.range, self.pixels);
        ((start + (value - least) / (most - least) * (end - start)) * 10.0).round() / 10.0
    }

    /// Three to six round values.
    fn marks(&self) -> Vec<(f64, String)> {
        let [least, most] = self.range;
        let rough = (most - least) / 6.0;
        let power = libm::exp10(libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= rough);
        let step = step.unwrap_or(10.0 * power);
        let values = (0..7).map(|index| ((least / step).ceil() + f64::from(index)) * step);
        values.filter(|&value| value <= most).map(|value| (value, figures(value, 6))).collect()
    }
}

/// A number with about so many significant figures, and all those before its point.
pub fn figures(number: f64, count: i32) -> String {
    let decimals = (count - 1 - libm::log10(number.abs()).floor().max(-9.0) as i32).max(0) as usize;
    match number.abs() {
        1e7.. => format!("{}M", figures(number / 1e6, count)),
        1e3.. if decimals == 0 || number.fract() == 0.0 => grouped(number.round() as i64),
        _ if decimals == 0 => format!("{number:.0}"),
        _ => format!("{:.decimals$}", number + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

pub fn css(Rgba([red, green, blue, _]): Rgba) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn figure(title: &str, across: &Across, traces: &[PlotLine]) -> Markup {
    let points = || traces.iter().flat_map(|trace| &trace.points);
    let is_time = matches!(across, Across::Time);
    let x = PlotAxis::over(points().map(|point| point.0), if is_time { 0.0 } else { 0.1 }, [LEFT, RIGHT]);
    let heights = || points().flat_map(|(_, at)| at.value().into_iter().chain(at.interval().into_iter().flatten()));
    let y = PlotAxis::over(heights(), 0.05, [BOTTOM, TOP]);
    let (x_name, x_marks) = match *across {
        Across::Time => ("tick", x.marks()),
        Across::Numbers(name) => (name, x.marks()),
        Across::Names(name, values) => {
            let short = |value: &str| value.chars().take(64 / values.len().min(6)).collect();
            let marks = values.iter().enumerate().map(|(index, value)| (index as f64, short(value)));
            (name, marks.step_by(values.len().div_ceil(6)).collect())
        }
    };
    let corner = |along: f64, value: f64| format!("{},{} ", x.place(along), y.place(value));
    let line = |means: &[(f64, f64)]| means.iter().map(|&(along, mean)| corner(along, mean)).collect::<String>();
    let band = |intervals: &[(f64, [f64; 2])]| {
        let edge = |side: usize| intervals.iter().map(move |(along, ends)| corner(*along, ends[side]));
        edge(0).chain(edge(1).rev()).collect::<String>()
    };
    let has_values = heights().next().is_some();
    html! {
        figure {
            figcaption { (title) @if !has_values { small { " has no value in any run" } } }
            svg viewBox={ "0 0 " (SIZE[0]) " " (SIZE[1]) } role="img" aria-label={ (title) " against " (x_name) } {
                @for (value, text) in y.marks().into_iter().filter(|_| has_values) {
                    line.grid x1=(LEFT) x2=(RIGHT) y1=(y.place(value)) y2=(y.place(value)) {}
                    text x=(LEFT - 7.0) y=(y.place(value) + 4.0) text-anchor="end" { (text) }
                }
                @for (value, text) in x_marks {
                    line.grid x1=(x.place(value)) x2=(x.place(value)) y1=(TOP) y2=(BOTTOM + 4.0) {}
                    text x=(x.place(value)) y=(BOTTOM + 18.0) text-anchor="middle" { (text) }
                }
                text x=((LEFT + RIGHT) / 2.0) y=(SIZE[1] - 6.0) text-anchor="middle" { (x_name) }
                @for trace in traces.iter().filter(|_| is_time) {
                    @for intervals in stretches(&trace.points, Estimate::interval) {
                        polygon points=(band(&intervals)) fill=(css(trace.colour)) {}
                    }
                }
                @for trace in traces {
                    g color=(css(trace.colour)) {
                        title { (trace.name) }
                        @for means in stretches(&trace.points, Estimate::value) {
                            @if let ([(along, mean)], true) = (&means[..], is_time) {
                                circle cx=(x.place(*along)) cy=(y.place(*mean)) r="2" {}
                            } @else if !matches!(across, Across::Names(..)) {
                                polyline points=(line(&means)) {}
                            }
                        }
                        @for (along, at) in trace.points.iter().filter(|(_, at)| !is_time && at.count > 0) {
                            @if let Some(ends) = at.interval() { polyline points=(ends.map(|end| corner(*along, end)).concat()) {} }
                            circle cx=(x.place(*along)) cy=(y.place(at.mean)) r="3.5" {
                                title { (figures(at.mean, 4)) ", n = " (at.count) }
                            }
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_value_leaves_a_gap_and_one_value_has_no_band() {
        let samples: [&[f64]; 7] = [&[5.0, 6.0], &[5.0, 6.0], &[5.0], &[], &[7.0], &[], &[]];
        let points = samples.iter().zip(0..).map(|(values, at)| (f64::from(at), values.iter().copied().collect()));
        let trace = PlotLine { name: String::new(), colour: Rgba::WHITE, points: points.collect() };
        let svg = figure("speed", &Across::Time, &[trace]).into_string();
        let corners = |shape: &str| {
            svg.split(shape).skip(1).map(|it| it.split('>').next().unwrap().matches(',').count()).collect::<Vec<_>>()
        };
        assert_eq!([corners("<polyline"), corners("<polygon"), corners("<circle")], [[3], [4], [0]]);
    }

    #[test]
    fn numbers_are_short_and_lose_no_whole_digit() {
        let texts = [0.0, -0.0, 0.30000000000000004, 100.0, 12.3456, -1234.5, 2.5e8].map(|at| figures(at, 3));
        assert_eq!(texts, ["0", "0", "0.3", "100", "12.3", "-1,235", "250M"]);
        assert_eq!([1000.0, 1000.5].map(|mark| figures(mark, 6)), ["1,000", "1000.5"]);
    }
}
