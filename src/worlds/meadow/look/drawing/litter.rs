//! What lies on the ground: pheromone marks, plants, carrion and eggs.

use std::f32::consts::TAU;

use super::{shapes::*, *};
use crate::worlds::meadow::look::views::{self, body_pigment};

const PLANT_COLOURS: [Rgba; 4] = [Rgba::hex(0x2FA887), Rgba::hex(0x4DBD5C), Rgba::hex(0x93CF4E), Rgba::hex(0xD9C94F)];
const LEAF: Rgba = Rgba::hex(0x2A7547);
/// In pixels to a unit. Further out, the glow of a cluster stands for its plants.
const PLANTS_FROM: f32 = 0.07;
const LITTER_FROM: f32 = 0.3;
const DETAIL_FROM: f32 = 0.6;
const MARGIN: f32 = 16.0;

pub fn draw_marks(scenery: &Scenery, sprites: &mut Vec<Sprite>) {
    let Scenery { world, params, viewport, pixel, .. } = *scenery;
    if viewport.scale < LITTER_FROM / 2.0 {
        return;
    }
    let taxonomy = world.resource::<Taxonomy<Genome>>();
    for (spot, mark) in ThingsRef::<Mark>::of(world).within(viewport.area.inflate(MARGIN)) {
        let colour = taxonomy.find(mark.species).map_or(Rgba::WHITE, |species| body_pigment(&species.reference));
        let colour = viewport.light(mark.species, colour.mix(Rgba::WHITE, 0.2));
        let strength = ramp(f32::from(mark.strength), 0.0, f32::from(params.mark_life));
        sprites.push(glow(spot.at, 9.0_f32.max(3.0 * pixel), colour.with_opacity(0.4 * strength)));
        if viewport.scale >= DETAIL_FROM {
            let way = (mark.food - spot.at).normalize_or(Vec2::X);
            sprites.push(aimed(Shape::Triangle, spot.at, way, [1.8, 1.2], colour.with_opacity(0.75 * strength)));
        }
    }
}

pub fn draw_plants(scenery: &Scenery, sprites: &mut Vec<Sprite>) {
    let Scenery { world, params, viewport, pixel, time, .. } = *scenery;
    if viewport.scale < PLANTS_FROM {
        return;
    }
    let dimming = if scenery.palette.is_natural() { 0.0 } else { 0.6 };
    let leafiness = if params.plain_bodies { 0.0 } else { ramp(viewport.scale, DETAIL_FROM, 1.0) };
    let opacity = ramp(viewport.scale, PLANTS_FROM, 2.5 * PLANTS_FROM) * 0.8 + 0.2 * ramp(viewport.scale, 0.2, 0.6);
    for (spot, Plant(energy)) in ThingsRef::<Plant>::of(world).within(viewport.area.inflate(MARGIN)) {
        let (at, [tint, tilt, build, _]) = (spot.at, quirks(spot.id.0));
        // Neighbours tend to share a colour, so that the field has drifts of each.
        let colour = PLANT_COLOURS[((noise(at / 260.0) * 4.4 + tint * 1.4 - 1.1) as usize).min(3)].mix(INK, dimming);
        let growth = ramp(energy.amount() / params.plant_energy, 0.15, 1.0);
        let radius = ((1.3 + 3.3 * growth) * (0.85 + 0.3 * build)).max(0.9 * pixel);
        if viewport.scale < DETAIL_FROM {
            let colour = colour.with_opacity(opacity);
            sprites.push(aimed(Shape::Diamond, at, Vec2::Y, [radius * 1.1, radius * 0.9], colour));
            continue;
        }
        let up = turned(Vec2::NEG_Y, 0.5 * (tilt - 0.5) + 0.14 * ops::sin(time * 0.035 - at.x * 0.012));
        if leafiness > 0.0 {
            let leaf = LEAF.mix(colour, 0.15).mix(INK, dimming).with_opacity(0.8 * leafiness);
            for side in [-1.0, 1.0] {
                let size = [1.75 * radius * growth, 0.7 * radius];
                sprites.push(sprig(Shape::Disc, at - up * radius * 0.85, turned(up, side * 1.05), size, leaf));
            }
        }
        sprites.push(aimed(Shape::Diamond, at, up, [radius, radius * 0.7], colour));
        if viewport.scale > 1.6 {
            // One facet in the light.
            let light = Rgba::WHITE.with_opacity(0.3 * (1.0 - dimming) * ramp(viewport.scale, 1.6, 2.4));
            sprites.push(aimed(Shape::Diamond, at + up * radius * 0.42, up, [radius * 0.5, radius * 0.35], light));
        }
    }
}

/// The plant that an animal holds.
pub fn carried_plant(at: Vec2, heading: Vec2) -> Sprite {
    aimed(Shape::Diamond, at, heading.perp(), [4.4, 3.1], PLANT_COLOURS[2])
}

pub fn draw_carrion_and_eggs(scenery: &Scenery, sprites: &mut Vec<Sprite>) {
    let Scenery { world, params, viewport, time, .. } = *scenery;
    if viewport.scale < LITTER_FROM {
        return;
    }
    let area = viewport.area.inflate(MARGIN);
    for (spot, Carrion(energy)) in ThingsRef::<Carrion>::of(world).within(area) {
        let bone = views::CARRION.with_opacity(0.2 + 0.55 * ramp(energy.amount(), 0.0, 50.0));
        let size = 3.0 + 2.0 * ramp(energy.amount(), 0.0, 150.0);
        let way = Vec2::from_angle(quirks(spot.id.0)[0] * TAU);
        sprites.push(disc(spot.at + way * size * 1.5, size * 0.55, bone));
        sprites.push(aimed(Shape::Disc, spot.at - way * size * 0.5, way, [size * 1.5, size * 0.12], bone));
        for (along, width) in [(0.45, 0.75), (-0.15, 0.7), (-0.75, 0.5)] {
            sprites.push(aimed(Shape::Disc, spot.at + way * size * along, way, [size * 0.13, size * width], bone));
        }
    }
    for (spot, egg) in ThingsRef::<Egg>::of(world).within(area) {
        let ripeness = 1.0 - ramp(f32::from(egg.hatches_in), 0.0, f32::from(params.hatching));
        let size = 2.4 + 2.6 * ramp(egg.energy.amount(), 0.0, 200.0);
        let up = turned(Vec2::Y, quirks(spot.id.0)[0] - 0.5 + 0.4 * ripeness * ripeness * ops::sin(time * 0.6));
        let [shell, yolk] = [views::EGG, body_pigment(&egg.genome)].map(|colour| viewport.light(egg.species, colour));
        sprites.extend([
            glow(spot.at, size * 3.5, shell.with_opacity(0.3)),
            aimed(Shape::Disc, spot.at, up, [size * 1.25, size], shell),
            disc(spot.at + up * size * 0.15, size * (0.3 + 0.4 * ripeness), yolk.with_opacity(0.85)),
        ]);
    }
}
