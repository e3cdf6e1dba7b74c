//! Draws a [`Canvas`] into pixels or a PNG, with no display or graphics driver.

use std::io::{self, Write};

use bevy::math::{Rect, UVec2, Vec2, Vec4};
use tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LineCap, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, Point,
    RadialGradient, SpreadMode, Stroke, Transform,
};

use crate::{
    files::{AtomicFile, FileError},
    view::{Canvas, Membrane, Outline, Raster, Rgba, Shape, Sprite, Viewport},
};

/// What pictures and films say of their origin, ahead of their pixels.
pub(crate) const MAKER: &str = "Biotope";
/// The longest side of a picture, in pixels.
pub const MAX_SIDE: u32 = 8192;

/// The viewport that shows all of `area` with `longer_side` pixels along its longer side.
pub fn viewport(area: Rect, longer_side: u32) -> Viewport {
    Viewport::on(area, longer_side.clamp(1, MAX_SIDE) as f32 / area.size().max_element())
}

/// The width and height in pixels of what a viewport sees.
pub fn size(viewport: &Viewport) -> UVec2 {
    (viewport.area.size() * viewport.scale).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_SIDE))
}

/// Writes a PNG of what a viewport sees. A failure leaves any old file whole.
pub fn save(path: &std::path::Path, canvas: &Canvas, viewport: &Viewport) -> Result<(), FileError> {
    AtomicFile::write_whole(path, |out| write_png(pixels(canvas, viewport, size(viewport)), out))
}

/// Writes pixels as a PNG.
pub fn write_png(picture: Pixmap, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    // Any harder packing takes longer than the drawing.
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk("Software".to_owned(), MAKER.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.take_demultiplied())?;
    Ok(writer.finish()?)
}

/// Reads back an opaque picture that [`write_png`] wrote.
pub fn load(path: &std::path::Path) -> Option<Pixmap> {
    let mut reader = png::Decoder::new(io::Cursor::new(std::fs::read(path).ok()?)).read_info().ok()?;
    let (width, height) = Some(reader.info().size()).filter(|&(width, height)| width.max(height) <= MAX_SIDE)?;
    let mut picture = Pixmap::new(width, height)?;
    let frame = reader.next_frame(picture.data_mut()).ok()?;
    (frame.color_type == png::ColorType::Rgba).then_some(picture)
}

/// What a viewport sees, in a picture whose sides are 1 to [`MAX_SIDE`].
pub fn pixels(canvas: &Canvas, viewport: &Viewport, size: UVec2) -> Pixmap {
    let mut pixmap = Pixmap::new(size.x, size.y).expect("the size is within limits");
    let to_pixels =
        Transform::from_scale(viewport.scale, viewport.scale).pre_translate(-viewport.area.min.x, -viewport.area.min.y);
    pixmap.fill(colour(canvas.backdrop));
    for raster in &canvas.rasters {
        draw_raster(&mut pixmap, raster, to_pixels);
    }
    for sprite in &canvas.sprites {
        draw_sprite(&mut pixmap, sprite, to_pixels);
    }
    for membrane in &canvas.membranes {
        draw_membrane(&mut pixmap, membrane, viewport);
    }
    for outline in &canvas.outlines {
        draw_outline(&mut pixmap, outline, to_pixels);
    }
    pixmap
}

fn colour(Rgba([red, green, blue, opacity]): Rgba) -> Color {
    Color::from_rgba8(red, green, blue, opacity)
}

fn solid(rgba: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(rgba));
    paint
}

// These four give `None` for a shape with no extent, which has nothing to draw.

fn draw_raster(pixmap: &mut Pixmap, raster: &Raster, to_pixels: Transform) -> Option<()> {
    let mut image = Pixmap::new(raster.size.x, raster.size.y)?;
    for (pixel, &rgba) in image.pixels_mut().iter_mut().zip(&raster.pixels) {
        *pixel = colour(rgba).premultiply().to_color_u8();
    }
    let (Rect { min, max }, pixel) = (raster.area, raster.area.size() / raster.size.as_vec2());
    let quality = if raster.smooth { FilterQuality::Bilinear } else { FilterQuality::Nearest };
    let placement = Transform::from_row(pixel.x, 0.0, 0.0, pixel.y, min.x, min.y);
    let shader = Pattern::new(image.as_ref(), SpreadMode::Pad, quality, 1.0, placement);
    let paint = Paint { shader, anti_alias: false, ..Paint::default() };
    pixmap.fill_rect(tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y)?, &paint, to_pixels, None);
    Some(())
}

fn draw_sprite(pixmap: &mut Pixmap, sprite: &Sprite, to_pixels: Transform) -> Option<()> {
    let (along, across) = (sprite.heading * sprite.radii.x, sprite.heading.perp() * sprite.radii.y);
    let placement =
        to_pixels.pre_concat(Transform::from_row(along.x, along.y, across.x, across.y, sprite.at.x, sprite.at.y));
    let corners = |corners: &[(f32, f32)]| polyline(corners.iter().map(|&corner| corner.into()), true);
    let path = match sprite.shape {
        Shape::Disc | Shape::Glow => PathBuilder::from_circle(0.0, 0.0, 1.0),
        Shape::Block => corners(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]),
        Shape::Tile => rounded_square(0.5 * sprite.radii.min_element() / sprite.radii),
        Shape::Triangle => corners(&[(1.0, 0.0), (-1.0, 1.0), (-1.0, -1.0)]),
        Shape::Diamond => corners(&[(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]),
    }?;
    let mut paint = solid(sprite.colour);
    if sprite.shape == Shape::Glow {
        let opacity = f32::from(sprite.colour.0[3]) / 255.0;
        let stop = |out: f32| GradientStop::new(out, colour(sprite.colour.with_opacity(opacity * (1.0 - out).powi(2))));
        let (centre, stops) = (Point::zero(), [0.0, 0.25, 0.5, 0.75, 1.0].map(stop).into());
        paint.shader = RadialGradient::new(centre, 0.0, centre, 1.0, stops, SpreadMode::Pad, Transform::identity())?;
    }
    pixmap.fill_path(&path, &paint, FillRule::Winding, placement, None);
    Some(())
}

fn draw_membrane(pixmap: &mut Pixmap, membrane: &Membrane, viewport: &Viewport) -> Option<()> {
    let membrane = Membrane { root: membrane.root - viewport.area.min, ..*membrane }.scaled(viewport.scale);
    let (heading, [least, most]) = (membrane.axis.try_normalize()?, membrane.span());
    // With a margin for the smooth edge, as in the window.
    let own = Rect::new(0.0, least, membrane.axis.length(), most).inflate(0.75);
    let centre = membrane.root + heading.rotate(own.center());
    let reach = heading.abs() * own.half_size().x + heading.perp().abs() * own.half_size().y;
    let size = UVec2::new(pixmap.width(), pixmap.height());
    let (min, max) = ((centre - reach).as_uvec2(), (centre + reach).ceil().as_uvec2().min(size));
    let pixels: &mut [[u8; 4]] = pixmap.data_mut().as_chunks_mut().0;
    for place in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| UVec2::new(x, y))) {
        let offset = place.as_vec2() + 0.5 - membrane.root;
        let at = Vec2::new(heading.dot(offset), heading.perp_dot(offset));
        if own.contains(at) {
            let (pixel, over) = (&mut pixels[(place.y * size.x + place.x) as usize], membrane.shade(at));
            let blend = 255.0 * over + Vec4::from(pixel.map(f32::from)) * (1.0 - over.w) + 0.5;
            // Light on a clear ground must not be brighter than it is opaque.
            *pixel = blend.with_w(blend.max_element()).to_array().map(|channel| channel as u8);
        }
    }
    Some(())
}

fn draw_outline(pixmap: &mut Pixmap, outline: &Outline, to_pixels: Transform) -> Option<()> {
    let path = polyline(outline.points.iter().copied(), outline.closed)?.transform(to_pixels)?;
    let stroke =
        Stroke { width: outline.width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    pixmap.stroke_path(&path, &solid(outline.colour), &stroke, Transform::identity(), None);
    Some(())
}

fn polyline(mut points: impl Iterator<Item = Vec2>, closed: bool) -> Option<Path> {
    let (mut path, first) = (PathBuilder::new(), points.next()?);
    path.move_to(first.x, first.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    if closed {
        path.close();
    }
    path.finish()
}

/// The square from -1 to 1, with corners rounded by `rounding` along each axis.
fn rounded_square(rounding: Vec2) -> Option<Path> {
    let arc = |quarter: u8| {
        let centre = (Vec2::ONE - rounding)
            * Vec2::from_angle((f32::from(quarter) + 0.5) * std::f32::consts::FRAC_PI_2).signum();
        (0..=4u8).map(move |step| {
            centre
                + rounding
                    * Vec2::from_angle((f32::from(quarter) + f32::from(step) / 4.0) * std::f32::consts::FRAC_PI_2)
        })
    };
    polyline((0..4).flat_map(arc), true)
}
