//! What the picture has to show, checked in its pixels and shapes.

use super::*;
use crate::{Scene, Simulation, picture};

const HUNTER: &str = "jaw@10=1 eye1@40=1 tail@180=1 shell@120=1 bias>thrust=1 bias>turn=0.5";

fn reef(changes: &[(&str, &str)]) -> Simulation {
    let mut scene = Scene::open("reef/default").unwrap();
    scene.seed = 1;
    scene.set(changes).unwrap();
    Simulation::new(scene)
}

/// A reef with one hunter that has got under way, and a close look at it.
fn lone_hunter() -> (Simulation, Viewport) {
    let genomes = ron::to_string(&[(1, HUNTER)][..]).unwrap();
    let mut simulation = reef(&[("founders", "1"), ("founder_genomes", &genomes)]);
    simulation.run(12).unwrap();
    let area = Rect::from_center_size(simulation.living()[0].at, Vec2::splat(200.0));
    (simulation, picture::viewport(area, 800))
}

fn with_part(part: Option<Part>) -> Genome {
    Genome { parts: Vec::from_iter(part), links: Vec::new(), ..Genome::ancestor() }
}

#[test]
fn each_kind_of_part_shows_where_it_sits_and_grows_with_its_size() {
    let viewport = picture::viewport(Rect::new(-40.0, -40.0, 40.0, 40.0), 160);
    let pixels = |part| {
        let mut canvas = Canvas::default();
        portrait(&Params::default(), &with_part(part), &mut canvas);
        // Glows and auras spread over the whole body.
        canvas.sprites.clear();
        canvas.membranes.retain(|membrane| membrane.finish == Finish::Jelly);
        picture::pixels(&canvas, &viewport, picture::size(&viewport)).pixels().to_vec()
    };
    let bare = pixels(None);
    for &kind in PartKind::VARIANTS {
        // How many pixels the part changes, and the mean of their columns.
        let mark = |angle, size| {
            let own = pixels(Some(Part::new(kind, angle, size)));
            let columns = Vec::from_iter((0..own.len()).filter(|&at| own[at] != bare[at]).map(|at| at % 160));
            (columns.len(), columns.iter().sum::<usize>() / columns.len().max(1))
        };
        let (front, rear, small) = (mark(30.0, 1.5), mark(150.0, 1.5), mark(150.0, 0.8));
        assert!(front.1 > rear.1, "a {} is drawn at columns {} and {}", kind.name(), front.1, rear.1);
        assert!(rear.0 > small.0 && small.0 > 10, "a {} covers {} and {} pixels", kind.name(), rear.0, small.0);
    }
}

#[test]
fn a_portrait_holds_the_largest_of_every_part() {
    for (&kind, angle) in PartKind::VARIANTS.iter().flat_map(|kind| [0.0, 90.0, 180.0].map(|angle| (kind, angle))) {
        let (genome, mut canvas) = (with_part(Some(Part::new(kind, angle, 2.0))), Canvas::default());
        let area = portrait(&Params::default(), &genome, &mut canvas);
        assert!(area.center() == Vec2::ZERO && area.max.x <= body::REACH * radius_of(genome.size));
        for membrane in canvas.membranes.iter().filter(|membrane| membrane.finish == Finish::Jelly) {
            let mut edge =
                (0..=20u8).flat_map(|step| [-1.0, 1.0].map(|side| membrane.point(f32::from(step) / 20.0, side)));
            assert!(edge.all(|point| area.contains(point)), "a {} at {angle}° is cut off", kind.name());
        }
    }
}

#[test]
fn one_tick_ends_where_the_next_begins_across_beats_too() {
    let (mut simulation, viewport) = lone_hunter();
    let tips = |simulation: &Simulation, blend| {
        let canvas = simulation.frame(&Viewport { blend, ..viewport.clone() }).canvas;
        Vec::from_iter(canvas.membranes.iter().map(|membrane| membrane.point(1.0, 0.0)))
    };
    let furthest = |a: &[Vec2], b: &[Vec2]| a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
    for _ in 0..2 * BEAT {
        let end = tips(&simulation, 1.0);
        simulation.run(1).unwrap();
        let (jump, stride) = (furthest(&end, &tips(&simulation, 0.0)), furthest(&end, &tips(&simulation, 1.0)));
        assert!(jump < 0.1 && stride > 1.0, "it jumps by {jump} and moves by {stride} in a tick");
    }
}

#[test]
fn an_animal_is_picked_where_it_is_drawn_and_shows_its_arcs_and_its_brain() {
    let (simulation, viewport) = lone_hunter();
    let animal = simulation.living()[0];
    assert_eq!(simulation.pick(&viewport, animal.at + 5.0), Some(animal.id));
    assert_eq!(simulation.pick(&viewport, animal.at + 30.0), None);
    let frame = simulation.frame(&Viewport { selected: Some(animal.id), ..viewport });
    for kind in [PartKind::Eye, PartKind::Jaw, PartKind::Shell] {
        let is_its_arc = |outline: &&Outline| outline.colour.with_opacity(1.0) == colours::of_part(kind);
        assert_eq!(frame.canvas.outlines.iter().filter(is_its_arc).count(), 2, "{}", kind.name());
    }
    let graph = |section| if let Section::Graph(graph) = section { Some(graph) } else { None };
    let graph = frame.selected.unwrap().full.into_iter().find_map(graph).unwrap();
    let nodes = Vec::from_iter(graph.nodes.iter().map(|node| (&*node.name, node.value)));
    assert_eq!(nodes, [("bias", 1.0), ("thrust", 1.0), ("turn", 0.5)]);
    assert_eq!(Vec::from_iter(graph.edges.iter().map(|edge| (edge.from, edge.to))), [(0, 1), (0, 2)]);
}

#[test]
fn it_opens_close_on_bright_water_and_far_out_an_animal_is_one_dot() {
    let simulation = reef(&[]);
    let (opening, bounds) = (simulation.opening_area(), simulation.bounds());
    let look = |area, pixels| simulation.frame(&picture::viewport(area, pixels)).canvas;
    let green = |canvas: &Canvas| {
        let pixels = &canvas.rasters[0].pixels;
        pixels.iter().map(|pixel| usize::from(pixel.0[1])).sum::<usize>() / pixels.len()
    };
    let (close, whole, far) = (look(opening, 1000), look(bounds, 1000), look(bounds, 300));
    assert!(green(&close) > green(&whole) + 15, "{} against {}", green(&close), green(&whole));
    assert!(opening.width() < bounds.width() / 4.0 && close.membranes.len() < whole.membranes.len());
    assert_eq!((far.sprites.len(), far.membranes.len()), (simulation.population(), 0));
}
