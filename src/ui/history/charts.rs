//! Charts of metrics and of genes: all at a glance, or one at full size.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Color32, RichText, Stroke, vec2};
use egui_plot::{FilledArea, Line, PlotUi, Points};

use super::{
    super::{
        chart::{self, abbreviated},
        inspection,
    },
    Cached, Stage, axis, theme,
};
use crate::{
    history::{Figure, History, Span, Trace},
    measure::ChartForm,
    sim::Kind,
    view::Fact,
};

const GENES_AT_A_GLANCE: usize = 8;
/// The width and height that suit a small chart.
const CELL: egui::Vec2 = vec2(230.0, 125.0);

#[derive(Default)]
pub struct Charts {
    /// The index of the chart, and of the gene, that is shown alone.
    chart: Option<usize>,
    gene: Option<usize>,
    charts: Cached<(Span, Option<usize>), Vec<Figure>>,
    genes: Cached<(Span, Option<usize>), Vec<Figure>>,
}

fn chart_figures(history: &History, kind: Kind, alone: Option<usize>, span: &Span, points: usize) -> Vec<Figure> {
    let charts = kind.charts.charts.iter().enumerate().filter(|(index, _)| alone.is_none_or(|alone| alone == *index));
    charts.map(|(_, chart)| history.figure(chart, span, points)).collect()
}

fn gene_figures(history: &History, alone: Option<usize>, span: &Span) -> Vec<Figure> {
    let genes = alone.map_or_else(|| history.most_changed_genes(span, GENES_AT_A_GLANCE), |gene| vec![gene]);
    genes.into_iter().map(|gene| history.gene_figure(gene, span)).collect()
}

impl Charts {
    pub fn charts(&self, history: &History, kind: Kind, span: &Span, points: usize) -> Vec<Figure> {
        chart_figures(history, kind, self.chart, span, points)
    }

    pub fn genes(&self, history: &History, span: &Span) -> Vec<Figure> {
        gene_figures(history, self.gene, span)
    }

    pub fn show_charts(&mut self, ui: &mut egui::Ui, stage: &mut Stage, kind: Kind) {
        let titles: Vec<_> = kind.charts.charts.iter().map(|chart| chart.title.to_owned()).collect();
        show_choice(ui, stage, &mut self.chart, "All charts", &titles);
        let (span, alone) = (stage.span(), self.chart);
        let make = || chart_figures(stage.history(), kind, alone, &span, if alone.is_some() { 900 } else { 260 });
        let figures = self.charts.get(stage.survey, (span.clone(), alone), make);
        if let Some(clicked) = show_figures(ui, figures, stage) {
            self.chart = titles.iter().position(|title| *title == clicked).filter(|_| alone.is_none());
        }
    }

    pub fn show_genes(&mut self, ui: &mut egui::Ui, stage: &mut Stage) {
        let titles = stage.history().gene_names();
        show_choice(ui, stage, &mut self.gene, "Genes that changed most", &titles);
        let (span, alone) = (stage.span(), self.gene);
        let make = || gene_figures(stage.history(), alone, &span);
        let figures = self.genes.get(stage.survey, (span.clone(), alone), make);
        if let Some(clicked) = show_figures(ui, figures, stage) {
            self.gene = titles.iter().position(|title| *title == clicked).filter(|_| alone.is_none());
        }
    }
}

fn show_choice(ui: &mut egui::Ui, stage: &mut Stage, chosen: &mut Option<usize>, all: &str, titles: &[String]) {
    ui.horizontal(|ui| {
        let current = chosen.and_then(|index| titles.get(index)).map_or(all, String::as_str);
        egui::ComboBox::from_id_salt(all)
            .selected_text(theme::capitalised(current))
            .width(190.0)
            .height(420.0)
            .show_ui(ui, |ui| {
                ui.selectable_value(chosen, None, all);
                for (index, title) in titles.iter().enumerate() {
                    ui.selectable_value(chosen, Some(index), theme::capitalised(title));
                }
            });
        let click = if chosen.is_some() { "Click to see them all" } else { "Click one to enlarge it" };
        stage.axis.show_help(ui, &format!("{click}; scroll to zoom in time. Point at a mark to read it."));
    });
}

/// Lays figures out in a grid, and gives the title of one that is clicked.
fn show_figures(ui: &mut egui::Ui, figures: &[Figure], stage: &mut Stage) -> Option<String> {
    let area = ui.available_rect_before_wrap();
    let cell = |columns: usize| area.size() / vec2(columns as f32, figures.len().div_ceil(columns) as f32);
    let fit = |columns: &usize| (cell(*columns) / CELL).min_elem();
    let columns = (1..=figures.len()).max_by(|a, b| fit(a).total_cmp(&fit(b)))?;
    let mut clicked = None;
    for (index, figure) in figures.iter().enumerate() {
        let corner = area.min + cell(columns) * vec2((index % columns) as f32, (index / columns) as f32);
        let rect = egui::Rect::from_min_size(corner, (cell(columns) - vec2(8.0, 3.0)).max(vec2(1.0, 1.0)));
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect).id_salt(index));
        ui.spacing_mut().item_spacing.y = 1.0;
        show_key(ui, figure);
        let response =
            if figure.form == ChartForm::Orbit { show_orbit(ui, figure) } else { show_over_time(ui, figure, stage) };
        clicked = clicked.or(response.clicked().then(|| figure.title.clone()));
    }
    clicked
}

/// The title, and the name of each trace in its colour.
fn show_key(ui: &mut egui::Ui, figure: &Figure) {
    let mut parts = vec![RichText::new(theme::capitalised(&figure.title)).size(12.5).color(theme::TEXT)];
    match figure.form {
        ChartForm::Spread if ui.available_width() > 2.0 * CELL.x => {
            parts.push(theme::note("   the mean, within the middle half and the middle 80% of the living"));
        }
        ChartForm::Spread => {}
        _ => {
            let named = figure.traces.iter().filter(|_| figure.traces.len() > 1 && figure.form != ChartForm::Orbit);
            parts
                .extend(named.map(|trace| theme::note(format!("  {}", trace.name)).color(theme::colour(trace.colour))));
            parts.push(theme::note(format!("  {}", figure.unit)));
        }
    }
    let mut job = egui::text::LayoutJob::default();
    for part in parts {
        part.append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    }
    ui.add(egui::Label::new(job).truncate());
}

/// The range of some values, with a little room round it.
fn range_of<'a>(values: impl IntoIterator<Item = &'a f64>, from_zero: bool) -> RangeInclusive<f64> {
    let finite = values.into_iter().copied().chain(from_zero.then_some(0.0)).filter(|value| value.is_finite());
    let (low, high) =
        finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let room = if high > low { 0.07 * (high - low) } else { 1.0 };
    (if from_zero && low == 0.0 { 0.0 } else { low - room })..=high + room
}

fn show_over_time(ui: &mut egui::Ui, figure: &Figure, stage: &mut Stage) -> egui::Response {
    let mut tops: Vec<_> = figure.traces.iter().map(|trace| trace.values.clone()).collect();
    if figure.form == ChartForm::Rates {
        for layer in 1..tops.len() {
            tops[layer] = tops[layer].iter().zip(floor_of(&tops, layer)).map(|(own, below)| own + below).collect();
        }
    }
    let values = range_of(tops.iter().flatten(), figure.form != ChartForm::Spread);
    let (history, ticks): (_, Vec<_>) = (stage.history(), figure.ticks.iter().map(|&tick| tick as f64).collect());
    let area = stage
        .axis
        .show(ui, history, axis::plain(&figure.title), (values, 0.0), |plot| draw_traces(plot, figure, &ticks, &tops));
    stage.axis.show_marks(history, &area);
    let distance = |index: &usize| area.pointer.map(|pointer| (area.x(ticks[*index]) - pointer.x).abs() as u32);
    if let Some(index) = (0..ticks.len()).min_by_key(distance).filter(|_| area.pointer.is_some()) {
        area.painter.vline(area.x(ticks[index]), area.transform.frame().y_range(), (1.0, theme::MUTED));
        let fact = |trace: &Trace| match trace.values[index] {
            value if value.is_finite() => {
                Fact::new(trace.name, format!("{} {}", abbreviated(value), figure.unit).trim_end())
            }
            _ => Fact::new(trace.name, "not measured"),
        };
        area.tip(|ui| {
            ui.set_width(190.0);
            ui.label(theme::note(axis::when(history, ticks[index])));
            inspection::show_facts(ui, &figure.traces.iter().rev().map(fact).collect::<Vec<_>>());
        });
    }
    area.response
}

/// What a layer of a stack lies on: the highest of those below it that has a value.
fn floor_of(tops: &[Vec<f64>], layer: usize) -> Vec<f64> {
    let floor = |index: usize| tops[..layer].iter().rev().map(|top| top[index]).find(|top| top.is_finite());
    (0..tops[layer].len()).map(|index| floor(index).unwrap_or(0.0)).collect()
}

fn draw_traces(plot: &mut PlotUi, figure: &Figure, ticks: &[f64], tops: &[Vec<f64>]) {
    let colour = |index: usize| theme::colour(figure.traces[index].colour);
    let line = |plot: &mut PlotUi, index: usize, width: f32| {
        for part in chart::stretches(&tops[index]) {
            let points: Vec<_> = part.map(|at| [ticks[at], tops[index][at]]).collect();
            plot.line(Line::new("", points).stroke(Stroke::new(width, colour(index))));
        }
    };
    let area = |plot: &mut PlotUi, low: &[f64], high: usize, opacity: f32| {
        for part in chart::stretches(&tops[high]).filter(|part| part.len() > 1) {
            let area = FilledArea::new("", &ticks[part.clone()], &low[part.clone()], &tops[high][part]);
            plot.add(area.fill_color(colour(high).gamma_multiply(opacity)));
        }
    };
    match figure.form {
        ChartForm::Spread => {
            area(plot, &tops[0], 4, 0.18);
            area(plot, &tops[1], 3, 0.3);
            line(plot, 2, 1.6);
        }
        ChartForm::Rates => {
            // From the top down, so that a layer with nothing in it does not draw over the edge of the one below.
            for index in (0..tops.len()).rev() {
                area(plot, &floor_of(tops, index), index, 0.55);
                line(plot, index, 1.0);
            }
        }
        ChartForm::Lines | ChartForm::Orbit => {
            for index in (0..tops.len()).rev() {
                area(plot, &vec![0.0; ticks.len()], index, 0.1);
                line(plot, index, 1.4);
            }
        }
    }
}

/// One population against another, as a trail that fades into the past.
fn show_orbit(ui: &mut egui::Ui, figure: &Figure) -> egui::Response {
    const STRETCHES: usize = 16;
    let [across, up] = &figure.traces[..] else { return ui.response() };
    let points: Vec<_> = across.values.iter().zip(&up.values).map(|(&x, &y)| [x, y]).collect();
    let is_measured = |point: &[f64; 2]| point.iter().all(|value| value.is_finite());
    let shown = axis::plain(&figure.title).show_grid(true).show(ui, |plot| {
        // A run's first moments can lie far from all that follows.
        plot.set_plot_bounds_x(range_of(&across.values[points.len() / 40..], false));
        plot.set_plot_bounds_y(range_of(&up.values[points.len() / 40..], false));
        for stretch in 0..STRETCHES {
            let part =
                stretch * points.len() / STRETCHES..((stretch + 1) * points.len() / STRETCHES + 1).min(points.len());
            let age = (stretch + 1) as f32 / STRETCHES as f32;
            let colour = theme::colour(across.colour.mix(up.colour, age)).gamma_multiply(0.25 + 0.75 * age * age);
            for measured in points[part].split(|point| !is_measured(point)) {
                plot.line(Line::new("", measured.to_vec()).stroke(Stroke::new(1.3, colour)));
            }
        }
        plot.points(
            Points::new("", points.last().copied().filter(is_measured).into_iter().collect::<Vec<_>>())
                .radius(3.5)
                .color(Color32::WHITE),
        );
    });
    let frame = shown.transform.frame().shrink(4.0);
    for (trace, corner) in [(across, egui::Align2::RIGHT_BOTTOM), (up, egui::Align2::LEFT_TOP)] {
        let font = egui::FontId::proportional(11.0);
        ui.painter().text(corner.pos_in_rect(&frame), corner, trace.name, font, theme::colour(trace.colour));
    }
    shown.response
}
