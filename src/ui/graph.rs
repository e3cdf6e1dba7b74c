//! Draws a network: weights as thickness and colour, and values as light.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Stroke, epaint::CubicBezierShape, pos2, vec2};

use super::{legend, theme};
use crate::view::{Graph, GraphEdge, GraphNode, Rgba};

const POSITIVE: Rgba = Rgba::hex(0x56C8FF);
const NEGATIVE: Rgba = Rgba::hex(0xFF9447);
const ROW_HEIGHT: f32 = 30.0;
const HEADING_HEIGHT: f32 = 18.0;
const RADIUS: f32 = 7.0;

pub fn colour_of(signed: f32) -> Color32 {
    theme::colour(if signed < 0.0 { NEGATIVE } else { POSITIVE })
}

/// Gives the index of the edge that is under the pointer.
pub fn show(ui: &mut egui::Ui, graph: &Graph) -> Option<usize> {
    if graph.nodes.is_empty() {
        ui.label(theme::note("Nothing is wired."));
        return None;
    }
    let mut counts = vec![0.0; graph.columns.len()];
    graph.nodes.iter().for_each(|node| counts[node.column] += 1.0);
    let height = HEADING_HEIGHT + ROW_HEIGHT * counts.iter().copied().fold(3.0, f32::max) + 10.0;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), egui::Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 6.0, theme::WELL);

    let last = graph.columns.len() - 1;
    let x_of = |column: usize| egui::lerp(rect.x_range().shrink(RADIUS + 8.0), column as f32 / last as f32);
    // Text at either side stays within the frame.
    let anchored = |column: usize, y: f32| match column {
        0 => (pos2(rect.left() + 6.0, y), Align2::LEFT_BOTTOM),
        _ if column == last => (pos2(rect.right() - 6.0, y), Align2::RIGHT_BOTTOM),
        _ => (pos2(x_of(column), y), Align2::CENTER_BOTTOM),
    };
    for (column, heading) in graph.columns.iter().enumerate() {
        let (at, anchor) = anchored(column, rect.top() + HEADING_HEIGHT - 2.0);
        painter.text(at, anchor, heading.to_uppercase(), FontId::proportional(9.5), theme::MUTED);
    }
    let (mut placed, rows) = (vec![0.0; counts.len()], rect.top() + HEADING_HEIGHT + 8.0..=rect.bottom() - 2.0);
    let place = |node: &GraphNode| {
        placed[node.column] += 1.0;
        pos2(x_of(node.column), egui::lerp(rows.clone(), (placed[node.column] - 0.5) / counts[node.column]))
    };
    let places: Vec<_> = graph.nodes.iter().map(place).collect();
    let hovered = response.hover_pos().and_then(|at| places.iter().position(|place| place.distance(at) < 2.0 * RADIUS));

    let line = |edge: &GraphEdge, stroke: Stroke| {
        CubicBezierShape::from_points_stroke(
            curve(places[edge.from], places[edge.to]),
            false,
            Color32::TRANSPARENT,
            stroke,
        )
    };
    let pointed = response.hover_pos().and_then(|at| {
        let gaps = graph.edges.iter().map(|edge| gap(&line(edge, Stroke::NONE), at)).zip(0..);
        gaps.filter(|&(gap, _)| gap < RADIUS).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    });

    for (index, edge) in graph.edges.iter().enumerate() {
        if graph.marked == Some(index) {
            painter.add(line(edge, Stroke::new(8.0, theme::TEXT.gamma_multiply(0.3))));
        }
        let lit = match hovered {
            _ if graph.marked == Some(index) || hovered.is_none() && pointed == Some(index) => 1.0,
            Some(node) if edge.from == node || edge.to == node => 1.0,
            Some(_) => 0.08,
            None if graph.marked.is_some() => 0.55,
            None => 0.25 + 0.65 * graph.nodes[edge.from].value.abs(),
        };
        let stroke = Stroke::new(0.7 + 2.8 * edge.weight.abs(), colour_of(edge.weight).gamma_multiply(lit));
        painter.add(line(edge, stroke));
    }
    for (node, &at) in graph.nodes.iter().zip(&places) {
        let (colour, strength) = (colour_of(node.value), node.value.abs().min(1.0));
        painter.circle_filled(at, RADIUS + 3.0 * strength, colour.gamma_multiply(0.25 * strength));
        painter.circle(at, RADIUS - 1.0, theme::WELL.lerp_to_gamma(colour, strength), Stroke::new(1.0, theme::MUTED));
        let (corner, anchor) = anchored(node.column, at.y - RADIUS - 1.0);
        let name = painter.layout_no_wrap(node.name.clone(), FontId::proportional(11.0), theme::TEXT);
        let frame = anchor.anchor_size(corner, name.size());
        painter.rect_filled(frame.expand2(vec2(2.0, 0.0)), 3.0, theme::WELL.gamma_multiply(0.75));
        painter.galley(frame.min, name, theme::TEXT);
    }
    if let Some(GraphNode { name, help, value, .. }) = hovered.map(|index| &graph.nodes[index]) {
        response.on_hover_text_at_pointer(format!("{name}: {value:+.2}\n{help}"));
    }
    legend::show_swatches(ui, [(POSITIVE, "positive".to_owned()), (NEGATIVE, "negative".to_owned())]);
    pointed
}

/// About how far a point is from a line.
pub fn gap(line: &CubicBezierShape, point: Pos2) -> f32 {
    (0..=48u8).map(|step| line.sample(f32::from(step) / 48.0).distance(point)).fold(f32::INFINITY, f32::min)
}

/// An edge leaves a node on its right and enters one on its left, so its shape shows its direction.
pub fn curve(from: Pos2, to: Pos2) -> [Pos2; 4] {
    let (out, into) = if from == to {
        (vec2(34.0, 24.0), vec2(-34.0, 24.0))
    } else {
        let reach = (0.45 * (to.x - from.x)).max(48.0);
        (vec2(reach, 0.0), vec2(-reach, 0.0))
    };
    [from, from + out, to + into, to]
}
