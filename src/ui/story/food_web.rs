//! The food web: arrows from the eaten to the eaters, each as wide as its energy.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Stroke, epaint::CubicBezierShape, vec2};

use super::{super::portraits::Portraits, theme};
use crate::{
    table::Table,
    view::{FoodWeb, WebFlow, WebNode, grouped},
};

/// The width of the arrow with the most energy.
const WIDEST: f32 = 26.0;
/// An arrow is left out if it is less than this share of its eater's energy, or of the greatest flow.
const LEAST: (f32, f32) = (0.03, 0.001);

fn intake(web: &FoodWeb, node: usize) -> f32 {
    web.flows.iter().filter(|flow| flow.to == node).map(|flow| flow.energy).sum()
}

fn rate(energy: f32) -> String {
    if energy < 10.0 { format!("{energy:.1}") } else { grouped(energy.round() as u64) }
}

pub fn show(ui: &mut egui::Ui, web: &FoodWeb, portraits: &mut Portraits) {
    let greatest = web.flows.iter().map(|flow| flow.energy).fold(0.0, f32::max);
    if greatest == 0.0 {
        ui.label(theme::note("Nothing has been eaten lately."));
        return;
    }
    let ticks = grouped(web.ticks);
    ui.label(theme::note(format!("The energy that the eaters took in, each tick, over the last {ticks} ticks.")));
    let shows = |flow: &&WebFlow| flow.energy >= (LEAST.0 * intake(web, flow.to)).max(LEAST.1 * greatest);
    let flows: Vec<_> = web.flows.iter().filter(shows).collect();

    let room = ui.available_rect_before_wrap();
    let radius = (room.height() / 8.0).clamp(16.0, 48.0).floor();
    let field = egui::Rect::from_center_size(room.center(), vec2(room.width().min(1000.0), room.height()));
    let field = field.shrink2(vec2(radius + 80.0, radius + 4.0));
    let places: Vec<_> = web.nodes.iter().map(|node| field.lerp_inside(node.place)).collect();
    let is_shown = |&node: &usize| flows.iter().any(|flow| flow.from == node || flow.to == node);
    let sense = |node: usize| {
        let square = egui::Rect::from_center_size(places[node], egui::Vec2::splat(2.0 * radius));
        let response = ui.interact(square, ui.id().with(node), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &web.nodes[node].name));
        (node, response)
    };
    let nodes: Vec<_> = (0..web.nodes.len()).filter(is_shown).map(sense).collect();
    let pointed = nodes.iter().find(|(_, response)| response.hovered()).map(|&(node, _)| node);

    let is_lit = |flow: &WebFlow| pointed.is_none_or(|node| flow.from == node || flow.to == node);
    let course = |flow: &WebFlow| course(places[flow.from], places[flow.to], radius);
    for flow in &flows {
        let colour = theme::colour(web.nodes[flow.from].colour);
        let colour = theme::PANEL.lerp_to_gamma(colour, if is_lit(flow) { 0.75 } else { 0.12 });
        paint_arrow(ui.painter(), course(flow), (WIDEST * flow.energy / greatest).max(1.2), colour);
    }
    for flow in flows.iter().filter(|flow| is_lit(flow)) {
        let words = ui.painter().layout_no_wrap(rate(flow.energy), FontId::proportional(12.0), theme::TEXT);
        let frame = Align2::CENTER_CENTER.anchor_size(course(flow).sample(0.45), words.size());
        ui.painter().rect_filled(frame.expand2(vec2(4.0, 1.0)), 5.0, theme::WELL);
        ui.painter().galley(frame.min, words, theme::TEXT);
    }
    for (node, response) in nodes {
        paint_node(ui, &web.nodes[node], response.rect, portraits);
        response.on_hover_ui(|ui| show_tip(ui, web, node));
    }
}

/// From the rim of one node to the rim of another. It bows a little, so that the way back is another way.
fn course(from: Pos2, to: Pos2, radius: f32) -> CubicBezierShape {
    let points = if from == to {
        [vec2(-0.5, -1.0), vec2(-1.2, -2.6), vec2(1.2, -2.6), vec2(0.55, -1.05)].map(|offset| from + radius * offset)
    } else {
        let along = (to - from).normalized();
        let (start, end) = (from + along * radius, to - along * (radius + 3.0));
        let bow = along.rot90() * 0.05 * start.distance(end);
        [start, start.lerp(end, 0.33) + bow, start.lerp(end, 0.67) + bow, end]
    };
    CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE)
}

fn paint_arrow(painter: &egui::Painter, mut line: CubicBezierShape, width: f32, colour: Color32) {
    let ([.., before, tip], length) = (line.points, 8.0 + 0.7 * width);
    let along = (tip - before).normalized();
    let (base, wing) = (tip - along * length, along.rot90() * (4.0 + 0.7 * width));
    (line.points[3], line.stroke) = (base + along, Stroke::new(width, colour).into());
    painter.add(line);
    painter.add(egui::Shape::convex_polygon(vec![tip, base - wing, base + wing], colour, Stroke::NONE));
}

fn paint_node(ui: &egui::Ui, node: &WebNode, square: egui::Rect, portraits: &mut Portraits) {
    let (painter, colour, radius) = (ui.painter(), theme::colour(node.colour), square.width() / 2.0);
    painter.circle_filled(square.center(), radius, theme::PANEL.lerp_to_gamma(colour, 0.25));
    match &node.genome {
        Some(genome) => portraits.paint(ui, square, radius, genome),
        None => drop(painter.circle_filled(square.center(), 0.55 * radius, colour)),
    }
    painter.circle_stroke(square.center(), radius, (2.0, colour));
    let words = node.members.map_or(node.name.clone(), |members| format!("{}\n{}", node.name, grouped(members)));
    let words = painter.layout_no_wrap(words, FontId::proportional(13.5), theme::TEXT);
    // Arrows come and go along the middle, so a name stands outside that or, between them, off a corner.
    let frame = match (node.members, node.place) {
        (None, _) => Align2::RIGHT_CENTER.anchor_size(square.left_center() - vec2(8.0, 0.0), words.size()),
        (_, [1.0, _] | [_, 1.0]) => {
            Align2::LEFT_CENTER.anchor_size(square.right_center() + vec2(8.0, 0.0), words.size())
        }
        _ => Align2::RIGHT_TOP.anchor_size(square.left_center() + vec2(-2.0, 0.45 * radius), words.size()),
    };
    painter.rect_filled(frame.expand2(vec2(3.0, 0.0)), 4.0, theme::PANEL.gamma_multiply(0.8));
    painter.galley(frame.min, words, theme::TEXT);
}

fn show_tip(ui: &mut egui::Ui, web: &FoodWeb, node: usize) {
    for flow in web.flows.iter().filter(|flow| flow.energy > 0.0 && (flow.to == node || flow.from == node)) {
        let (eater, food) = (&web.nodes[flow.to].name, web.nodes[flow.from].name.to_lowercase());
        let share = 100.0 * flow.energy / intake(web, flow.to);
        if share >= 0.5 {
            ui.label(format!("{eater} get {share:.0}% from {food}: {} a tick", rate(flow.energy)));
        }
    }
}

pub fn table(web: &FoodWeb) -> Table {
    let mut table = Table::new(["food", "eater", "energy a tick"].map(String::from));
    for flow in &web.flows {
        table.add([
            (*web.nodes[flow.from].name).into(),
            (*web.nodes[flow.to].name).into(),
            f64::from(flow.energy).into(),
        ]);
    }
    table
}
