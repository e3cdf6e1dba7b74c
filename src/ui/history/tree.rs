//! The family tree: a row for each notable species, which swells where the species throve.

use bevy_egui::egui::{self, Color32, FontId, Pos2, Rect, Stroke, epaint::CubicBezierShape, pos2, vec2};

use super::{
    super::numbers,
    Cached, Stage,
    axis::{self, PlotArea},
    species, theme,
};
use crate::{
    basics::SpeciesId,
    history::{Branch, Flow, Span},
};

/// The height that a row with a name needs.
const ROW: f32 = 12.0;
/// The room after the present, for the names of the living.
const NAME_ROOM: f32 = 185.0;

#[derive(Default)]
pub struct Tree {
    /// The number of species that the user has asked for.
    asked: Option<usize>,
    /// The number that fit with their names.
    fitting: usize,
    layout: Cached<(Span, usize, Option<SpeciesId>), TreeLayout>,
}

struct TreeLayout {
    flow: Flow,
    labels: Vec<String>,
    /// The branch in each row, and the row of each branch.
    branches: Vec<usize>,
    rows: Vec<usize>,
    /// Each branch's share of the living, at the times when it had any and just before and after.
    shares: Vec<Vec<(f64, f32)>>,
    /// The last tick at which each branch lived, had a share or gave off another.
    ends: Vec<f64>,
}

impl TreeLayout {
    fn new(flow: Flow, now: f64) -> Self {
        let (branches, mut rows) = (flow.rows(), vec![0; flow.branches.len()]);
        branches.iter().enumerate().for_each(|(row, &branch)| rows[branch] = row);
        let mut shares = vec![Vec::<(f64, f32)>::new(); rows.len()];
        for (index, column) in flow.columns.iter().enumerate() {
            for &(branch, size) in &column.sizes {
                let (points, born) = (&mut shares[branch], flow.branches[branch].record.born as f64);
                let before = flow.columns[index.saturating_sub(1)].tick.max(born).min(column.tick);
                points.pop_if(|last| last.0 == column.tick);
                if points.last().is_none_or(|last| last.0 < before) {
                    points.push((before, 0.0));
                }
                points.push((column.tick, size / column.population.max(1.0)));
                points.extend(flow.columns.get(index + 1).map(|after| (after.tick, 0.0)));
            }
        }
        let mut ends: Vec<_> =
            flow.branches.iter().map(|branch| branch.record.ended.map_or(now, |end| end as f64)).collect();
        for (index, branch) in flow.branches.iter().enumerate() {
            ends[index] = shares[index].last().map_or(ends[index], |last| last.0.max(ends[index]));
            if let Some(parent) = branch.parent {
                ends[parent] = ends[parent].max(branch.split as f64);
            }
        }
        Self { labels: flow.labels(), flow, branches, rows, shares, ends }
    }
}

impl Tree {
    /// The number of notable species that are shown. The ancestors that join them come on top.
    pub fn species(&self) -> usize {
        self.asked.unwrap_or(self.fitting)
    }

    pub fn show(&mut self, ui: &mut egui::Ui, stage: &mut Stage) {
        self.fitting = ((0.7 * (ui.available_height() - 50.0) / ROW) as usize).max(5);
        ui.horizontal(|ui| {
            let mut species = self.species();
            ui.label(theme::note("Species shown"));
            if ui.add(numbers::slider(ui, "The number of species", &mut species, 5..=5000).logarithmic(true)).changed()
            {
                self.asked = Some(species);
            }
            stage.axis.show_help(
                ui,
                "The most notable ones, thick where they throve. Click one; scroll to zoom in and see others.",
            );
        });
        let (history, span, chosen, most) = (stage.history(), stage.span(), *stage.chosen, self.species());
        let margin = f64::from(NAME_ROOM / (ui.available_width() - NAME_ROOM).max(NAME_ROOM));
        let plot = axis::plain("tree").show_axes([true, false]).show_grid([true, false]);
        let mut area = stage.axis.show(ui, history, plot, (0.0..=1.0, margin), |_| {});
        let layout = self.layout.get(stage.survey, (span.clone(), most, chosen), || {
            TreeLayout::new(history.flow(&span, most, chosen, 300), *history.span().end())
        });

        let frame = *area.transform.frame();
        let rows = frame.shrink2(vec2(0.0, 10.0_f32.min(frame.height() / 4.0)));
        let drawing =
            TreeDrawing { layout, top: rows.top(), pitch: rows.height() / layout.rows.len().max(1) as f32, span };
        let hovered = area.pointer.and_then(|pointer| drawing.branch_at(&area, pointer));
        let chosen = layout.flow.branches.iter().position(|branch| Some(branch.record.id) == chosen);
        let mut is_lit = vec![chosen.is_none(); layout.rows.len()];
        for start in [chosen, hovered] {
            std::iter::successors(start, |&index| layout.flow.branches[index].parent)
                .for_each(|index| is_lit[index] = true);
        }
        area.painter.set_clip_rect(frame.with_max_x(area.x(*drawing.span.end()) + 4.0).intersect(ui.clip_rect()));
        for (index, &is_lit) in is_lit.iter().enumerate() {
            drawing.draw_branch(&area, index, is_lit, [chosen, hovered].contains(&Some(index)));
        }
        area.painter.set_clip_rect(frame.intersect(ui.clip_rect()));
        drawing.draw_names(&area, &is_lit, chosen);
        stage.axis.show_marks(history, &area);

        let record = hovered.map(|index| &layout.flow.branches[index].record);
        if let Some(record) = record {
            area.tip(|ui| species::show_brief(ui, record));
        }
        if area.response.clicked() {
            stage.choose(record.map(|record| record.id));
        }
    }
}

/// A layout, placed on the screen.
struct TreeDrawing<'a> {
    layout: &'a TreeLayout,
    top: f32,
    /// The height of a row.
    pitch: f32,
    span: Span,
}

impl TreeDrawing<'_> {
    fn y(&self, branch: usize) -> f32 {
        self.top + self.pitch * (self.layout.rows[branch] as f32 + 0.5)
    }

    /// The place of a tick, kept near the span so that no line is of enormous length.
    fn x(&self, area: &PlotArea, tick: f64) -> f32 {
        area.x(tick).clamp(area.x(*self.span.start()) - 50.0, area.x(*self.span.end()) + 50.0)
    }

    /// The nearest branch whose line or name is by the pointer.
    fn branch_at(&self, area: &PlotArea, pointer: Pos2) -> Option<usize> {
        let distance = |&index: &usize| {
            let (from, to) =
                (self.layout.flow.branches[index].split as f64, self.layout.ends[index].min(*self.span.end()));
            let beyond = (pointer.x - area.x(to) - if self.pitch > 6.0 { NAME_ROOM } else { 0.0 }).max(0.0);
            vec2((area.x(from) - pointer.x).max(beyond), pointer.y - self.y(index)).length()
        };
        let nearest = self.layout.branches.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|index| distance(index) < self.pitch.max(8.0))
    }

    fn draw_branch(&self, area: &PlotArea, index: usize, is_lit: bool, stands_out: bool) {
        let Branch { record, parent, split, .. } = &self.layout.flow.branches[index];
        let colour = theme::colour(record.colour()).gamma_multiply(if is_lit { 1.0 } else { 0.3 });
        let (x, y) = (|tick| self.x(area, tick), self.y(index));
        let thin = Stroke::new((self.pitch / 5.0).clamp(0.6, 1.2), colour.gamma_multiply(0.7));
        let (mut start, end) = (x(*split as f64), x(self.layout.ends[index]));
        if let Some(parent) = *parent {
            let (from, bend) = (pos2(start, self.y(parent)), (end - start).clamp(0.0, 9.0));
            let points = [from, pos2(start, y), pos2(start, y), pos2(start + bend, y)];
            area.painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, thin));
            start += bend;
        }
        area.painter.hline(start..=end.max(start), y, thin);

        let reach = (0.62 * self.pitch).clamp(3.5, 14.0);
        let edge = |side: f32| {
            self.layout.shares[index].iter().map(move |&(tick, share)| pos2(x(tick), y + side * reach * share.sqrt()))
        };
        let mut mesh = egui::Mesh::default();
        for point in edge(-1.0).zip(edge(1.0)).flat_map(<[Pos2; 2]>::from) {
            mesh.colored_vertex(point, colour.gamma_multiply(0.8));
        }
        (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
        area.painter.add(mesh);
        let outline = Stroke::new(1.0, if stands_out { Color32::WHITE } else { colour.gamma_multiply(0.8) });
        for side in [-1.0, 1.0] {
            area.painter.line(edge(side).collect(), outline);
        }
        let life = x(record.born as f64).max(start)..=record.ended.map_or(end, |tick| x(tick as f64)).max(start);
        area.painter.hline(life, y, Stroke::new(1.6 * thin.width, if stands_out { Color32::WHITE } else { colour }));
        if record.ended.is_none() {
            area.painter.circle_filled(
                pos2(end, y),
                (self.pitch / 3.0).clamp(1.0, 3.0),
                colour.lerp_to_gamma(Color32::WHITE, 0.4),
            );
        }
    }

    /// Names as many branches as there is room for, the most notable first.
    fn draw_names(&self, area: &PlotArea, is_lit: &[bool], chosen: Option<usize>) {
        // Among rows as fine as hair, every name hides some.
        let most = if self.pitch < ROW / 3.0 { 20 } else { 200 };
        let branches = &self.layout.flow.branches;
        let mut order: Vec<_> =
            (0..branches.len()).filter(|&index| self.layout.ends[index] >= *self.span.start()).collect();
        order.sort_by(|&a, &b| {
            (Some(b) == chosen).cmp(&(Some(a) == chosen)).then(branches[b].weight.total_cmp(&branches[a].weight))
        });
        let mut taken = Vec::<Rect>::new();
        for index in order.into_iter().take(most) {
            let record = &branches[index].record;
            let ink = if record.ended.is_none() { theme::TEXT } else { theme::MUTED };
            let ink = ink.gamma_multiply(if is_lit[index] { 1.0 } else { 0.45 });
            let text = area.painter.layout_no_wrap(self.layout.labels[index].clone(), FontId::proportional(11.0), ink);
            let at = pos2(area.x(self.layout.ends[index].min(*self.span.end())) + 8.0, self.y(index));
            let rect = egui::Align2::LEFT_CENTER.anchor_size(at, text.size());
            let room = rect.shrink2(vec2(0.0, 2.0));
            if !taken.iter().any(|other| other.intersects(room)) {
                area.painter.rect_filled(room.expand2(vec2(2.0, 0.0)), 2.0, theme::WELL.gamma_multiply(0.92));
                area.painter.galley(rect.min, text, ink);
                taken.push(room);
            }
        }
    }
}
