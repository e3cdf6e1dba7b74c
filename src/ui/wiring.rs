//! A network with every node in sight, wired by dragging from one to another.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Stroke, epaint::CubicBezierShape, pos2, vec2};

use super::{graph, theme};
use crate::view::{Graph, WiringChange};

const ROW: f32 = 15.0;
const RADIUS: f32 = 4.5;
/// The room for the names of the first column, and of the last.
const NAMES: (f32, f32) = (104.0, 48.0);

fn line(from: Pos2, to: Pos2, stroke: Stroke) -> CubicBezierShape {
    CubicBezierShape::from_points_stroke(graph::curve(from, to), false, Color32::TRANSPARENT, stroke)
}

/// The source and the target of an edge between two nodes, whichever way round they can be joined.
fn ends(graph: &Graph, one: usize, other: usize) -> Option<(usize, usize)> {
    let column = |node: usize| graph.nodes[node].column;
    [(one, other), (other, one)]
        .into_iter()
        .find(|&(from, to)| column(from) + 1 < graph.columns.len() && column(to) > 0)
}

pub fn show(ui: &mut egui::Ui, graph: &Graph) -> Option<WiringChange> {
    let last = graph.columns.len() - 1;
    let count =
        |column: usize, before: usize| graph.nodes[..before].iter().filter(|node| node.column == column).count();
    let rows = (0..=last).map(|column| count(column, graph.nodes.len())).max().unwrap_or(0);
    let (rect, board) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW * rows as f32 + 8.0), egui::Sense::click());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 6.0, theme::WELL);

    let place = |(index, node): (usize, &crate::view::GraphNode)| {
        let down = (count(node.column, index) as f32 + 0.5) / count(node.column, graph.nodes.len()) as f32;
        let x = egui::lerp(rect.left() + NAMES.0..=rect.right() - NAMES.1, node.column as f32 / last as f32);
        pos2(x, egui::lerp(rect.y_range().shrink(4.0), down))
    };
    let places: Vec<_> = graph.nodes.iter().enumerate().map(place).collect();
    // A name is as good to take hold of as its dot.
    let grip = |node: usize| {
        let dot = egui::Rect::from_center_size(places[node], vec2(18.0, ROW));
        match graph.nodes[node].column {
            0 => dot.with_min_x(rect.left()),
            column if column == last => dot.with_max_x(rect.right()).expand2(vec2(0.0, 6.0)),
            _ => dot.expand(3.0),
        }
    };
    let pointer = ui.input(|input| input.pointer.interact_pos()).filter(|&point| rect.contains(point));
    let pointed = pointer.and_then(|point| (0..places.len()).find(|&node| grip(node).contains(point)));
    let gaps = |point| {
        graph
            .edges
            .iter()
            .map(|it| graph::gap(&line(places[it.from], places[it.to], Stroke::NONE), point))
            .zip(0..)
            .collect::<Vec<_>>()
    };
    let near =
        pointer.filter(|_| pointed.is_none()).map(gaps).unwrap_or_default().into_iter().filter(|&(gap, _)| gap < 6.0);
    let pointed_edge = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index);

    for (index, edge) in graph.edges.iter().enumerate() {
        let (from, to) = (places[edge.from], places[edge.to]);
        if graph.marked == Some(index) {
            painter.add(line(from, to, Stroke::new(8.0, theme::TEXT.gamma_multiply(0.3))));
        }
        let is_lit =
            [graph.marked, pointed_edge].contains(&Some(index)) || [Some(edge.from), Some(edge.to)].contains(&pointed);
        let colour = graph::colour_of(edge.weight).gamma_multiply(if is_lit { 1.0 } else { 0.55 });
        painter.add(line(from, to, Stroke::new(0.8 + 2.8 * edge.weight.abs(), colour)));
    }
    let mut change = pointed_edge.filter(|_| board.clicked()).map(WiringChange::Choose);
    for (index, node) in graph.nodes.iter().enumerate() {
        let is_wired = graph.edges.iter().any(|edge| edge.from == index || edge.to == index);
        let ink = if pointed == Some(index) {
            theme::ACCENT
        } else if is_wired {
            theme::TEXT
        } else {
            theme::MUTED
        };
        painter.circle(places[index], RADIUS, if is_wired { ink } else { theme::WELL }, (1.0, ink));
        let (anchor, offset) = match node.column {
            0 => (Align2::RIGHT_CENTER, vec2(-9.0, 0.0)),
            column if column == last => (Align2::LEFT_CENTER, vec2(9.0, 0.0)),
            _ => (Align2::CENTER_BOTTOM, vec2(0.0, -6.0)),
        };
        painter.text(places[index] + offset, anchor, &node.name, FontId::proportional(11.0), ink);

        let handle = ui.interact(grip(index), ui.id().with(("node", index)), egui::Sense::drag());
        handle
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Node: {}", node.name)));
        let joined = pointed.filter(|&other| other != index).and_then(|other| ends(graph, index, other));
        if let Some(point) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let (from, to) = joined.map_or((places[index], point), |(from, to)| (places[from], places[to]));
            painter.add(line(from, to, Stroke::new(2.0, theme::ACCENT)));
        }
        if let Some((from, to)) = joined.filter(|_| handle.drag_stopped()) {
            change = Some(WiringChange::Connect(from, to));
        }
        handle.on_hover_cursor(egui::CursorIcon::Grab).on_hover_text(node.help);
    }
    change
}
