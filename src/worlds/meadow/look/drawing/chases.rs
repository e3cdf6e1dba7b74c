//! What makes a hunt easy to spot: the predator's glare, a line to its quarry, and the burst of an attack.

use std::f32::consts::TAU;

use super::{shapes::*, *};

const HEAT: Rgba = Rgba::hex(0xFF5A36);
const SPARK: Rgba = Rgba::hex(0xFFD9A0);
const DUST: Rgba = Rgba::hex(0xD8EFE4);
/// At more ticks to a frame than this, a chase is over too soon to be anything but flicker.
const FASTEST: f32 = 12.0;

pub fn draw_pursuits(scenery: &Scenery, rows: &[Row<Animal>], sprites: &mut Vec<Sprite>) {
    const DOT_GAP: f32 = 7.0;
    let Scenery { animals, viewport, pixel, time, .. } = *scenery;
    if viewport.ticks_per_frame > FASTEST {
        return;
    }
    for (predator, prey) in rows.iter().filter_map(|&row| Some((row, animals.quarry(row)?))) {
        let [from, to] = [predator, prey].map(|row| animals.positions[row].blended(viewport.blend));
        sprites.push(glow(from, 5.5 * animals.phenotypes[predator].size, HEAT.with_opacity(0.5)));
        sprites.push(glow(to, 4.0 * animals.phenotypes[prey].size, SPARK.with_opacity(0.4)));
        let (way, length) = (to - from).normalize_and_length();
        let gap = DOT_GAP.max(4.0 * pixel);
        // The dots run towards the prey.
        for dot in 0..(length / gap) as usize {
            let along = (dot as f32 + (time * 0.12).fract()) * gap;
            let colour = HEAT.mix(SPARK, along / length).with_opacity(0.75);
            sprites.push(aimed(Shape::Disc, from + way * along, way, [gap * 0.24, 0.7_f32.max(0.6 * pixel)], colour));
        }
    }
}

pub fn draw_strikes(scenery: &Scenery, sprites: &mut Vec<Sprite>) {
    let Scenery { world, viewport, pixel, .. } = *scenery;
    if viewport.ticks_per_frame > FASTEST {
        return;
    }
    let now = world.resource::<Clock>().tick;
    for strike in world.resource::<Strikes>().0.iter().filter(|strike| viewport.sees(strike.at, 50.0)) {
        let left = 1.0 - (((now - strike.tick) as f32 + viewport.blend) / Strike::SHOWS_FOR as f32).min(1.0);
        let flown = 1.0 - left * left * left;
        let (count, range, colour) = if strike.killed { (12, 34.0, HEAT.mix(SPARK, left)) } else { (6, 16.0, DUST) };
        if strike.killed {
            sprites.push(glow(strike.at, 22.0 + 26.0 * flown, colour.with_opacity(0.85 * left * left)));
        }
        for spark in 0..count {
            let [turn, speed, size, _] = quirks(u64::from(strike.at.x.to_bits()) << 8 | spark);
            let at = strike.at
                + Vec2::from_angle((spark as f32 + turn) / count as f32 * TAU) * range * flown * (0.45 + 0.55 * speed);
            let radius = ((0.9 + 1.3 * size) * left.sqrt()).max(0.5 * pixel);
            sprites.push(disc(at, radius, colour.with_opacity(left.sqrt())));
        }
    }
}
