//! A sweep's progress, its means so far, and its runs.

use std::{
    collections::HashMap,
    ops::ControlFlow,
    time::{Duration, Instant},
};

use bevy_egui::egui::{self, RichText};
use egui_plot::{FilledArea, Line, Plot, Points};

use crate::{
    experiment::sweep::{Background, Ending, Estimate, Plan, Progress, RunResult, Summary, Sweep, figures, stretches},
    live::Command,
    ui::{chart, legend, theme, watcher::Watcher},
    view::grouped,
};

const ROW_HEIGHT: f32 = 20.0;

pub struct Results {
    background: Background,
    started: Instant,
    /// The index of the metric that is shown.
    metric: usize,
    /// The runs in view that have ended, so that their files are read once.
    in_view: HashMap<usize, RunResult>,
}

impl Results {
    pub fn start(sweep: Sweep) -> Self {
        let metric = sweep.plan.plotted.first().copied().unwrap_or_default();
        let background = Background::start(sweep, rayon::current_num_threads());
        Self { background, started: Instant::now(), metric, in_view: HashMap::new() }
    }

    pub fn is_busy(&self) -> bool {
        self.background.progress().ending.is_none()
    }

    /// Breaks when the user is done with these results.
    pub fn show(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher) -> ControlFlow<()> {
        let (plan, progress) = (&self.background.sweep().plan, self.background.progress());
        let flow = self.show_progress(ui, watcher, &progress);
        ui.horizontal(|ui| {
            let choice = egui::ComboBox::from_id_salt("metric").height(400.0);
            choice.show_index(ui, &mut self.metric, plan.metrics.len(), |index| theme::in_words(plan.metrics[index]));
            let of = if progress.summary.stopped > 0 { "of the runs still going" } else { "over time" };
            ui.label(theme::note(format!("Means {of}, with 95% confidence bands")));
        });
        show_means(ui, plan, &progress.summary, self.metric);
        drop(progress);
        theme::heading(ui, "Runs");
        self.show_runs(ui, watcher);
        flow
    }

    fn show_progress(&self, ui: &mut egui::Ui, watcher: &mut Watcher, progress: &Progress) -> ControlFlow<()> {
        let sweep = self.background.sweep();
        let (done, runs) = (progress.summary.done, sweep.plan.runs());
        let mut text = format!("{} of {} runs", grouped(done), grouped(runs));
        if progress.ending.is_none() && done > progress.earlier {
            let each = self.started.elapsed().as_secs_f64() / (done - progress.earlier) as f64;
            let left = Duration::from_secs_f64(each * runs.saturating_sub(done) as f64);
            text += &format!(", {} left", indicatif::HumanDuration(left));
        }
        let mut flow = ControlFlow::Continue(());
        ui.horizontal(|ui| {
            theme::at_right(ui, |ui| {
                if progress.ending.is_none() {
                    if theme::button(ui, "Stop", "Starting the same sweep again carries on") {
                        self.background.stop();
                    }
                } else {
                    if theme::button(ui, "Back", "Set up another sweep; these files stay") {
                        flow = ControlFlow::Break(());
                    }
                    if theme::button(ui, "Report", "Open it in a browser")
                        && let Err(error) = open::that_detached(sweep.report_path())
                    {
                        watcher.fail(format!("cannot start a browser: {error}"));
                    }
                }
                let folder = sweep.folder.display().to_string();
                if theme::button(ui, "Copy folder", format!("The plan and tables are in {folder}")) {
                    ui.ctx().copy_text(folder);
                }
                ui.add(egui::ProgressBar::new(done as f32 / runs as f32).text(text).corner_radius(5));
            });
        });
        if let Some(Err(error)) = &progress.ending {
            ui.label(theme::warning(error.to_string()));
        }
        flow
    }

    fn show_runs(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher) {
        let (sweep, list) = (self.background.sweep(), egui::ScrollArea::vertical().auto_shrink([false, true]));
        list.max_height(150.0).min_scrolled_height(150.0).show_rows(ui, ROW_HEIGHT, sweep.plan.runs(), |ui, rows| {
            self.in_view.retain(|run, _| rows.contains(run));
            for run in rows.map(|number| sweep.plan.run(number)) {
                if !self.in_view.contains_key(&run.number) {
                    self.in_view.extend(sweep.read(run.number, |_| {}).map(|outcome| (run.number, outcome)));
                }
                let result = match self.in_view.get(&run.number) {
                    None => theme::note("to come"),
                    Some(RunResult { ending: Ending::Failed, .. }) => theme::warning("failed"),
                    Some(RunResult { last, .. }) => RichText::new(format!(
                        "{} at tick {}",
                        last.values[self.metric].map_or_else(|| "no value".to_owned(), |value| figures(value, 3)),
                        grouped(last.tick)
                    )),
                };
                let name = format!("{}, seed {}", sweep.plan.label(run.combination), run.seed);
                let (_, opened) = egui::Sides::new().shrink_left().truncate().height(ROW_HEIGHT).show(
                    ui,
                    |ui| ui.label(name),
                    |ui| {
                        let open = ui.small_button("Replay").on_hover_text("Play this run from its start");
                        ui.label(result);
                        open.clicked()
                    },
                );
                match opened.then(|| sweep.plan.scene(run)) {
                    Some(Ok(scene)) => watcher.send(Command::Start(Box::new(scene))),
                    Some(Err(error)) => watcher.fail(error),
                    None => {}
                }
            }
        });
    }
}

fn show_means(ui: &mut egui::Ui, plan: &Plan, summary: &Summary, metric: usize) {
    let plot = Plot::new("sweep")
        .height(220.0)
        .grid_spacing(20.0..=200.0)
        .y_axis_min_width(36.0)
        .y_axis_formatter(|mark, _| chart::abbreviated(mark.value))
        .set_margin_fraction(egui::vec2(0.0, 0.06))
        .sense(egui::Sense::hover())
        .allow_zoom(false)
        .allow_scroll(false);
    let [first, last] = [plan.first_tick, plan.first_tick + plan.ticks].map(|tick| tick as f64);
    plot.include_x(first).include_x(last).show(ui, |plot| {
        for curve in &summary.curves {
            let course = summary.course(curve, metric);
            for intervals in stretches(&course, Estimate::interval) {
                let ticks: Vec<_> = intervals.iter().map(|(tick, _)| *tick).collect();
                let [low, high] = [0, 1].map(|side| intervals.iter().map(|(_, ends)| ends[side]).collect::<Vec<_>>());
                let band = FilledArea::new("", &ticks, &low, &high).allow_hover(false);
                plot.add(band.fill_color(theme::colour(curve.colour.with_opacity(0.16))));
            }
            for means in stretches(&course, Estimate::value) {
                let (name, colour) = (plan.label(curve.combination), theme::colour(curve.colour));
                match means.into_iter().map(<[f64; 2]>::from).collect::<Vec<_>>() {
                    lone if lone.len() == 1 => plot.points(Points::new(name, lone).color(colour).radius(2.0)),
                    means => plot.line(Line::new(name, means).color(colour).width(1.8)),
                }
            }
        }
    });
    legend::show_swatches(ui, summary.curves.iter().map(|curve| (curve.colour, plan.label(curve.combination))));
}
