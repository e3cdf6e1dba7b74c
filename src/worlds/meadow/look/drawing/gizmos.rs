//! What an animal can see and what it wants, as rings and lines.

use super::{shapes::*, *};

const FOOD: Rgba = Rgba::hex(0x7DF08A);
const DANGER: Rgba = Rgba::hex(0xFF6B5E);
const ATTACK: Rgba = Rgba::hex(0xFFB14A);
const SIGHT: Rgba = Rgba::hex(0xDFF3FF);
const HUNGER: Rgba = Rgba::hex(0xE58CFF);
/// More than this many are a tangle, so those nearest the middle of the picture get them.
const MOST: usize = 100;
/// The length of an attraction's line for each unit of weight.
const LINE_FOR_WEIGHT: f32 = 14.0;

/// The hovered and the selected animal always have gizmos, and with gizmos switched on and none selected, all have.
pub fn draw(scenery: &Scenery, mut rows: Vec<Row<Animal>>, canvas: &mut Canvas) {
    let Scenery { animals, viewport, .. } = *scenery;
    let is_singled_out = |row: &Row<Animal>| [viewport.hovered, viewport.selected].contains(&Some(animals.ids[*row]));
    let singled_out: Vec<_> = rows.extract_if(.., |row| is_singled_out(row)).collect();
    if viewport.gizmos && singled_out.iter().all(|&row| Some(animals.ids[row]) != viewport.selected) {
        rows.retain(|&row| viewport.area.contains(animals.positions[row].at));
        let off_centre =
            |&row: &Row<Animal>| animals.positions[row].at.distance_squared(viewport.area.center()).to_bits();
        if rows.len() > MOST {
            rows.select_nth_unstable_by_key(MOST, off_centre);
        }
        // The more there are, the fainter each.
        let strength = 1.0 - 0.72 * ramp(rows.len() as f32, 0.0, 25.0);
        for &row in rows.iter().take(MOST) {
            draw_one(scenery, row, strength, false, canvas);
        }
    }
    for row in singled_out {
        draw_one(scenery, row, 1.0, viewport.gizmos && viewport.scale > 0.9, canvas);
    }
}

fn draw_one(scenery: &Scenery, row: Row<Animal>, strength: f32, labelled: bool, canvas: &mut Canvas) {
    let Scenery { animals, viewport, pixel, .. } = *scenery;
    let (phenotype, vitals, role) = (&animals.phenotypes[row], &animals.vitals[row], animals.genomes[row].role);
    let (at, ahead) = (animals.positions[row].blended(viewport.blend), animals.velocities[row].0.normalize_or(Vec2::X));
    let tint = |colour: Rgba, opacity: f32| colour.with_opacity(opacity * strength);

    let (food, alert, alert_colour) = match role {
        Role::Prey => ("food vision", "predator vision", DANGER),
        Role::Predator => ("vision", "attack distance", ATTACK),
    };
    let rings = [(phenotype.food_vision, FOOD, food, -1.0), (phenotype.alert_range, alert_colour, alert, 1.0)];
    for (radius, colour, text, side) in rings {
        canvas.outlines.push(Outline::circle(at, radius, 1.2, tint(colour, 0.6)));
        canvas.labels.extend(labelled.then(|| Label { at: at + Vec2::Y * side * radius, text: text.into(), colour }));
    }

    // The gaze changes every tick, so it is shown only when ticks can be told apart.
    let shows_gaze = viewport.ticks_per_frame < 0.2 && vitals.rest == 0;
    let gaze = if shows_gaze { f32::from(animals.percepts[row].gaze) * std::f32::consts::FRAC_PI_2 } else { 0.0 };
    let (half, range) =
        (half_view(&animals.genomes[row]), phenotype.food_vision.max(phenotype.alert_range) + 3.0 * pixel);
    let arc = (-16..=16i8).map(|step| at + turned(ahead, gaze + half * f32::from(step) / 16.0) * range);
    let points = arc.chain([at]).collect();
    canvas.outlines.push(Outline { points, closed: true, width: 1.2, colour: tint(SIGHT, 0.55) });

    canvas.outlines.push(Outline::circle(at, 2.3 * phenotype.size, 2.5, tint(HUNGER, 1.0 - vitals.fullness())));
    let attractions = [(phenotype.to_food, FOOD, -1.0), (phenotype.to_predators, DANGER, 1.0)];
    for (weight, colour, side) in attractions.into_iter().filter(|(weight, ..)| *weight != 0.0) {
        let way = ahead * weight.signum();
        let root = at + ahead.perp() * side * 1.5 * pixel + way * 1.6 * phenotype.size;
        let (tip, colour) = (root + ahead * weight * LINE_FOR_WEIGHT, colour.with_opacity(strength.sqrt()));
        canvas.outlines.push(Outline::line(root, tip, 2.0, colour));
        canvas.sprites.push(aimed(Shape::Triangle, tip + way * 3.0 * pixel, way, [4.0 * pixel; 2], colour));
    }
    if let Some(prey) = animals.quarry(row) {
        let (target, colour) = (animals.positions[prey].blended(viewport.blend), ATTACK.with_opacity(strength.sqrt()));
        canvas.outlines.push(Outline::line(at, target, 2.0, colour));
        canvas.outlines.push(Outline::circle(target, 1.8 * animals.phenotypes[prey].size, 2.0, colour));
    }
}
