//! The arcs that an animal's eyes, jaws and armour cover.

use super::*;

/// More than this many are a tangle, so those nearest the middle of the picture get them.
const MOST: usize = 60;
const MOST_WITH_EYES: usize = 6;

/// The hovered and the selected animal always have gizmos. With the switch on and none selected, all have.
pub fn draw(scenery: &Scenery, mut rows: Vec<Row<Animal>>, canvas: &mut Canvas) {
    let Scenery { animals, viewport, .. } = *scenery;
    let is_singled_out =
        |row: &mut Row<Animal>| [viewport.hovered, viewport.selected].contains(&Some(animals.ids[*row]));
    let singled_out = Vec::from_iter(rows.extract_if(.., is_singled_out));
    if viewport.gizmos && singled_out.iter().all(|&row| Some(animals.ids[row]) != viewport.selected) {
        let off_centre = |&row: &Row<Animal>| scenery.place(row).distance_squared(viewport.area.center()).to_bits();
        if rows.len() > MOST {
            rows.select_nth_unstable_by_key(MOST, off_centre);
            rows.truncate(MOST);
        }
        rows.sort_unstable_by_key(off_centre);
        for (rank, &row) in rows.iter().enumerate() {
            draw_arcs(scenery, row, if rank < MOST_WITH_EYES { Arcs::All } else { Arcs::Arms }, canvas);
        }
    }
    for row in singled_out {
        draw_arcs(scenery, row, if viewport.scale > 0.9 { Arcs::Labelled } else { Arcs::All }, canvas);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Arcs {
    /// Those of jaws and armour.
    Arms,
    All,
    Labelled,
}

fn draw_arcs(scenery: &Scenery, row: Row<Animal>, arcs: Arcs, canvas: &mut Canvas) {
    let Scenery { animals, params, viewport, .. } = *scenery;
    let (at, heading, vitals) = (scenery.place(row), posing::heading(scenery, row), &animals.vitals[row]);
    let point = |degrees: f32, radius: f32| at + turned(heading, degrees.to_radians()) * radius;
    // Armour goes in rings, outside the reach of the jaws and the ring of a selected animal.
    let mut ring = (vitals.radius() + params.reach).max(2.2 * vitals.radius() + 8.0 / viewport.scale);
    for part in &animals.genomes[row].parts {
        let (radius, width, opacity) = match part.kind {
            PartKind::Eye if arcs != Arcs::Arms => (Eye::of(part, params).range * stature_of(vitals.trunk), 1.2, 0.45),
            PartKind::Jaw => (vitals.radius() + params.reach, 2.5, 0.9),
            PartKind::Shell | PartKind::Spine => {
                ring += 4.0 / viewport.scale;
                (ring, 2.0, 0.85)
            }
            _ => continue,
        };
        let ([start, end], colour) = (part.span(), colours::of_part(part.kind).with_opacity(opacity));
        for side in [-1.0, 1.0] {
            let arc = (0..=16u8).map(|step| point(side * start.lerp(end, f32::from(step) / 16.0), radius));
            let mut points = Vec::from_iter(arc);
            if part.kind == PartKind::Eye {
                points.insert(0, point(side * start, vitals.radius()));
                points.push(point(side * end, vitals.radius()));
            }
            canvas.outlines.push(Outline { points, closed: false, width, colour });
        }
        if arcs == Arcs::Labelled && part.kind == PartKind::Eye {
            let (at, text) = (point(start.midpoint(end), radius), format!("eye{}", part.eye + 1));
            canvas.labels.push(Label { at, text, colour: colours::of_part(part.kind) });
        }
    }
}
