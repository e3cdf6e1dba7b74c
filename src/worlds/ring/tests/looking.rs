//! Clicking, picking and reading.

use super::*;
use crate::{Edit, picture, prelude::*, worlds::ring::look::layout::Layout};

#[test]
fn a_click_on_the_circle_or_the_band_spawns_at_that_position() {
    let mut pen = Pen::plain();
    let layout = Layout::of(pen.0.world());
    for (tool, at) in [(0, Vec2::X), (1, -Vec2::X), (2, layout.band.center() + 0.1)] {
        pen.0.apply(&Edit::Use { tool, at }).unwrap();
    }
    let things = pen.things();
    let animals: Vec<_> = things.bodies.iter().map(|body| (body.position, body.look.eats_meat())).collect();
    assert_eq!((animals, things.foods[0].position), (vec![(5, false), (15, true)], 10));
}

#[test]
fn each_thing_of_a_stack_is_drawn_and_picked_where_its_card_says() {
    for position in [0, 7, 999] {
        let mut pen = Pen::new(|params| params.positions = 1000);
        let ids = [pen.plant(position, 9), pen.animal(position, IDLER, 9), pen.animal(position, EATER, 9)];
        let afar = picture::viewport(pen.0.bounds(), 1000);
        let middle = pen.0.inspect(&Viewport::on(afar.area, 40.0), ids[1]).unwrap().at;
        for viewport in [afar, Viewport::on(Rect::from_center_size(middle, Vec2::splat(10.0)), 40.0)] {
            let sprites = pen.0.frame(&viewport).canvas.sprites;
            for id in ids {
                let at = pen.0.inspect(&viewport, id).unwrap().at;
                assert_eq!(pen.0.pick(&viewport, at), Some(id));
                assert!(sprites.iter().any(|sprite| sprite.at.distance(at) < 0.01));
            }
        }
    }
}

#[test]
fn the_card_reads_tracts_out_strongest_first_and_lights_the_last_to_act() {
    let mut pen = Pen::plain();
    let animal = pen.animal(0, "size 0 shape 0 type 2 | f000:0:3 2201:16:20 | a:9:7", 70);
    pen.food(1, Appearance { size: 1, ..default() }, 30);
    let viewport = picture::viewport(pen.run(2).0.bounds(), 500);
    let reflexes = pen.0.inspect(&viewport, animal).unwrap().full.into_iter().flat_map(|section| match section {
        Section::Reflexes(reflexes) => reflexes,
        _ => Vec::new(),
    });
    let lines: Vec<_> =
        reflexes.map(|it| format!("{}: {}, {}, {}", it.cause, it.effect, it.strength, it.marked)).collect();
    let expected = [
        "a small plant just ahead: eat, 22 (born 20), true",
        "anything in sight: step forward, 3, false",
        "fed and gaining: like the last act 2 more, 7, true",
    ];
    assert_eq!(lines, expected);
}
