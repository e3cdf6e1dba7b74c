//! The picture of the reef, from the water up. The further out, the less of each animal is drawn.

use rayon::prelude::*;

use super::{colours::INK, *};

pub const LAYERS: &[&str] = &["Water", "Ripples", "Meat"];
const WATER: usize = 0;
const RIPPLES: usize = 1;
const MEAT: usize = 2;

const BACKDROP: Rgba = Rgba::hex(0x02060E);
const WALL: Rgba = Rgba::hex(0x1D4660);
/// Below so many pixels to a unit, or with more than so many in sight, an animal is one dot.
const DOTS_BELOW: f32 = 0.25;
const MOST_BODIES: usize = 5000;
/// More dots than this would hide each other, so a fair sample is drawn.
const MOST_DOTS: usize = 200_000;

pub fn draw(scenery: &Scenery, canvas: &mut Canvas) {
    let Scenery { viewport, animals, params, .. } = *scenery;
    canvas.backdrop = BACKDROP;
    canvas.outlines.push(Outline::rectangle(params.bounds(), 1.5, WALL));
    if viewport.shows(WATER) {
        water::draw(scenery, viewport.shows(RIPPLES), canvas);
    }
    let mut rows = Vec::from_iter(animals.within(viewport.area.inflate(body::REACH * radius_of(*SIZES.end()))));
    let is_close = viewport.scale >= DOTS_BELOW;
    if is_close {
        rows.retain(|&row| viewport.sees(scenery.place(row), body::REACH * animals.vitals[row].radius()));
        if viewport.shows(MEAT) {
            meat::draw(scenery, canvas);
        }
    }
    if is_close && rows.len() <= MOST_BODIES {
        draw_bodies(scenery, &mut rows, canvas);
    } else {
        draw_dots(scenery, &rows, &mut canvas.sprites);
    }
    gizmos::draw(scenery, rows, canvas);
}

fn draw_bodies(scenery: &Scenery, rows: &mut [Row<Animal>], canvas: &mut Canvas) {
    let animals = scenery.animals;
    // Rows change places, and which of two animals is on top must not. Baskers lie low, and hunters swim over all.
    rows.sort_by_cached_key(|&row| (animals.bodies[row].jaw > 0.0, animals.bodies[row].frond == 0.0, animals.ids[row]));
    let shadow = INK.with_opacity(0.75 * ramp(scenery.viewport.scale, 0.7, 1.5));
    for &row in &*rows {
        let pose = posing::pose(scenery, row);
        if shadow.0[3] > 0 {
            let (at, radii) = (pose.at + vec2(0.5, 0.7) * pose.radius, vec2(3.3, 2.6) * pose.radius);
            canvas.sprites.push(Sprite { at, radii, heading: pose.heading, shape: Shape::Glow, colour: shadow });
        }
        body::draw(&animals.genomes[row], &pose, &mut canvas.membranes);
    }
}

fn draw_dots(scenery: &Scenery, rows: &[Row<Animal>], sprites: &mut Vec<Sprite>) {
    let Scenery { viewport, animals, palette, .. } = scenery;
    let one_in = rows.len().div_ceil(MOST_DOTS).next_power_of_two() as u64;
    // In a very wide view there are more animals than pixels, and smaller dots keep the pattern.
    let least = (0.45 + 0.55 * ramp(viewport.scale, 0.04, 0.2)) / viewport.scale;
    let dot = |&row: &Row<Animal>| {
        let (vitals, way) = (&animals.vitals[row], animals.way_of_life(row));
        let radius = (least * if way == WayOfLife::Hunter { 1.6 } else { 1.0 }).max(1.15 * vitals.radius());
        Sprite::new(Shape::Disc, scenery.place(row), radius, palette.dot(row, way))
    };
    sprites
        .par_extend(rows.par_iter().with_min_len(8192).filter(|&&row| animals.ids[row].0 & (one_in - 1) == 0).map(dot));
}
