//! The picture of the reservoir: one image from afar, and shapes close up.

use super::{views::Palette, *};

pub const LAYERS: &[&str] = &["Light and minerals"];
const ZONES: usize = 0;

const BACKDROP: Rgba = Rgba::hex(0x040B12);
/// Pixels to a site from which cells are shapes, and from which those have an inside.
const SHAPES_FROM: f32 = 4.0;
const DETAIL_FROM: f32 = 14.0;
const ORGANIC_OPACITY: f32 = 0.6;

pub fn draw(world: &World, viewport: &Viewport, canvas: &mut Canvas) {
    let (params, grid, tick) = (world.resource::<Params>(), world.resource::<Grid>(), world.resource::<Clock>().tick);
    canvas.backdrop = BACKDROP;
    let area = Rect { min: viewport.area.min.floor(), max: viewport.area.max.ceil() }.intersect(grid.bounds());
    if area.is_empty() {
        return;
    }
    canvas.rasters.push(match viewport.shows(ZONES) {
        true => water::paint(params, tick, viewport, area),
        false => Raster::paint(area, UVec2::ONE, false, |_| water::DEEP),
    });

    let palette = Palette::new(world, viewport);
    let thing_at = |point: Vec2| {
        let row = grid.entry(Site(point.x as i16, point.y as i16)).thing()?;
        Some((&palette.things.bodies[row], palette.colour(row)))
    };
    if viewport.scale < SHAPES_FROM {
        let size = (area.size() * viewport.scale.min(1.0)).ceil().as_uvec2();
        canvas.rasters.push(Raster::paint(area, size, false, |point| match thing_at(point) {
            Some((body, colour)) if body.phase == Phase::Living => colour,
            Some((_, colour)) => colour.with_opacity(ORGANIC_OPACITY * 0.8),
            None => Rgba::CLEAR,
        }));
    } else {
        let IRect { min, max } = area.as_irect();
        let points = (min.y..max.y).flat_map(|row| (min.x..max.x).map(move |column| IVec2::new(column, row).as_vec2()));
        for (body, colour) in points.filter_map(thing_at) {
            draw_thing(body, colour, params, viewport, &mut canvas.sprites);
        }
    }
    if viewport.gizmos {
        draw_zone_edges(params, &Sunlight::new(params, tick), canvas);
    }
}

fn draw_thing(body: &Body, colour: Rgba, params: &Params, viewport: &Viewport, sprites: &mut Vec<Sprite>) {
    let at = body.site.centre();
    let fullness = (body.energy as f32 / params.max_energy as f32).clamp(0.0, 1.0).sqrt();
    if body.phase != Phase::Living {
        let radius = 0.26 + 0.12 * fullness;
        return sprites.push(Sprite::new(Shape::Tile, at, radius, colour.with_opacity(ORGANIC_OPACITY)));
    }
    let radius = 0.38 + 0.13 * fullness;
    let (right, down) = body.facing.step();
    let heading = Vec2::new(right.into(), down.into()).normalize();
    if viewport.scale < DETAIL_FROM {
        sprites.push(Sprite::new(Shape::Disc, at, radius, colour));
    } else {
        sprites.extend([
            Sprite::new(Shape::Disc, at, radius, colour),
            Sprite::new(Shape::Disc, at, radius - 0.06, colour.mix(water::DEEP, 0.4)),
            Sprite::new(Shape::Glow, at, radius, colour),
            Sprite::new(Shape::Disc, at + heading * radius * 0.4, 0.11, colour.mix(Rgba::WHITE, 0.65)),
        ]);
    }
    if viewport.gizmos {
        let (at, radii) = (at + heading * 0.12, Vec2::new(0.3, 0.14));
        sprites.push(Sprite { at, radii, heading, shape: Shape::Triangle, colour: Rgba::WHITE });
    }
}

/// Marks where light and minerals run out.
fn draw_zone_edges(params: &Params, sunlight: &Sunlight, canvas: &mut Canvas) {
    let (width, depth) = (f32::from(params.columns), f32::from(params.rows));
    let edges = [
        (sunlight.reach, "light ends", Rgba::hex(0xFFF3B0)),
        (depth - 1.0 - mineral_reach(params), "minerals begin", views::MINERALS.mix(Rgba::WHITE, 0.5)),
    ];
    for (y, text, colour) in edges.into_iter().filter(|(y, ..)| (0.0..depth).contains(y)) {
        canvas.outlines.push(Outline::line(Vec2::new(0.0, y), Vec2::new(width, y), 1.5, colour));
        canvas.labels.push(Label { at: Vec2::new(width / 2.0, y), text: text.into(), colour });
    }
}
