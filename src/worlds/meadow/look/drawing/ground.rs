//! The ground: dappled moss, lusher under clusters, with grass and flowers close up, and the wall round it.

use super::{shapes::*, *};

const MOSS: &[Rgba] = &[Rgba::hex(0x0A1A1C), Rgba::hex(0x0E2421), Rgba::hex(0x132E25), Rgba::hex(0x1C3927)];
pub const LUSH: Rgba = Rgba::hex(0x3E8F45);
const GRASS: Rgba = Rgba::hex(0x4F9A62);
const PETALS: [Rgba; 2] = [Rgba::hex(0xB9D4FF), Rgba::hex(0xF0C4E6)];
const PEBBLE: Rgba = Rgba::hex(0x7F9C94);
const WALL: Rgba = Rgba::hex(0x3D6350);

pub fn draw(scenery: &Scenery, dressed: bool, canvas: &mut Canvas) {
    let field = scenery.params.bounds();
    let seen = scenery.viewport.area.intersect(field);
    if seen.is_empty() {
        return;
    }
    canvas.outlines.push(Outline::rectangle(field, 2.0, WALL));
    if !dressed {
        return canvas.rasters.push(Raster::paint(seen, UVec2::ONE, false, |_| MOSS[1]));
    }
    canvas.rasters.push(moss(scenery, seen));
}

pub fn dress(scenery: &Scenery, sprites: &mut Vec<Sprite>) {
    let seen = scenery.viewport.area.intersect(scenery.params.bounds());
    if !seen.is_empty() {
        draw_clusters(scenery, sprites);
        draw_grass(scenery, seen, sprites);
    }
}

fn moss(scenery: &Scenery, seen: Rect) -> Raster {
    // The image's pixels divide the field evenly, so that the pattern holds still while the view moves.
    let field = scenery.params.field();
    let wanted = (8.0 * scenery.pixel).max(6.0);
    let grain = field / (field / wanted).map(|count| (count as u32 / 2).next_power_of_two() as f32);
    let (min, max) = ((seen.min / grain - 1.0).floor() * grain, (seen.max / grain + 1.0).ceil() * grain);
    let area = Rect { min, max }.intersect(scenery.params.bounds());
    // Detail that is too fine for the image fades to its mean.
    let octaves = [(700.0, 0.45), (190.0, 0.35), (55.0, 0.25)]
        .map(|(size, weight)| (size, weight * ramp(size / wanted, 2.0, 5.0)));
    Raster::paint(area, (area.size() / grain).round().as_uvec2(), true, |at| {
        let dapple: f32 = octaves.iter().map(|&(size, weight)| weight * (noise(at / size) - 0.5)).sum();
        Rgba::on_scale(MOSS, 0.45 + 1.25 * dapple)
    })
}

/// The radius of a cluster's glow, in radii of the cluster.
pub const GLOW: f32 = 2.1;

/// From afar the glow stands for the plants. Close up it would only drown them.
pub fn glow_strength(scenery: &Scenery) -> f32 {
    if scenery.palette.is_natural() { 0.42 - 0.16 * ramp(scenery.viewport.scale, 0.4, 2.0) } else { 0.14 }
}

/// From 0 when a cluster is new or nearly spent, to 1.
pub fn vigour(cluster: &Cluster) -> f32 {
    ramp(cluster.age.min(cluster.life - cluster.age) as f32, 0.0, 300.0)
}

fn draw_clusters(scenery: &Scenery, sprites: &mut Vec<Sprite>) {
    let (radius, strength) = (GLOW * scenery.params.cluster_radius, glow_strength(scenery));
    for cluster in &scenery.world.resource::<Clusters>().0 {
        let at = Vec2::from(cluster.at);
        if scenery.viewport.sees(at, radius) {
            // It shrinks near a wall, so that little of it spills over.
            let room = at.min(scenery.params.field() - at).min_element();
            sprites.push(glow(at, radius.min(1.4 * room), LUSH.with_opacity(strength * vigour(cluster))));
        }
    }
}

fn draw_grass(scenery: &Scenery, seen: Rect, sprites: &mut Vec<Sprite>) {
    const PLOT: f32 = 30.0;
    let presence = ramp(scenery.viewport.scale, 0.55, 1.3);
    if presence == 0.0 {
        return;
    }
    let IRect { min, max } = Rect { min: seen.min / PLOT - 1.0, max: seen.max / PLOT + 1.0 }.as_irect();
    for plot in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y))) {
        let [x, y, kind, size] = quirks_at(plot);
        let at = (plot.as_vec2() + Vec2::new(x, y)) * PLOT;
        if !scenery.params.bounds().inflate(-10.0).contains(at) {
            continue;
        }
        if kind < 1.2 * noise(at / 190.0) - 0.02 {
            // Gusts cross the field from the left.
            let wind = 0.2 * ops::sin(scenery.time * 0.035 - at.x * 0.012 + y);
            let colour = GRASS.with_opacity(presence * (0.2 + 0.2 * x));
            for (lean, height) in [(-0.55, 0.7), (0.0, 1.0), (0.5, 0.8)] {
                let blade = [(6.0 + 5.0 * size) * height, 1.5];
                let (root, way) = (at + Vec2::X * lean * 2.0, turned(Vec2::NEG_Y, lean + wind));
                sprites.push(sprig(Shape::Triangle, root, way, blade, colour));
            }
        } else if kind > 0.965 {
            let petal = PETALS[usize::from(x < 0.5)].with_opacity(0.3 * presence);
            let ways = (0..5u8).map(|number| Vec2::from_angle((f32::from(number) + y) / 5.0 * std::f32::consts::TAU));
            sprites.extend(ways.map(|way| sprig(Shape::Disc, at + way * 0.5, way, [1.8 + size, 1.5], petal)));
        } else if kind > 0.8 {
            sprites.push(disc(at, 0.6 + size, PEBBLE.with_opacity(0.13 * presence)));
        }
    }
}
