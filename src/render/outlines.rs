//! Draws outlines with lyon: one shape for all that have the same width and colour.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};
use bevy_prototype_lyon::prelude::*;

use super::{Framing, OUTLINE_DEPTH, Picture, colour, depth, resize_pool, upright};
use crate::sim::Outline;

/// A faint, wider stroke under each line stands in for smoothing, which would cost the whole frame.
const HALO: (f32, f32) = (1.0, 0.35);

pub fn draw(
    mut commands: Commands,
    picture: Res<Picture>,
    framing: Res<Framing>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut blending: Local<Option<Handle<ColorMaterial>>>,
    mut pool: Local<Vec<Entity>>,
) {
    let material = blending.get_or_insert_with(|| materials.add(ColorMaterial::default()));
    let style = |outline: &Outline| (outline.width.to_bits(), outline.colour.0);
    let mut outlines: Vec<_> = picture.outlines.iter().filter(|outline| is_drawable(outline)).collect();
    outlines.sort_by_key(|outline| style(outline));
    let mut shapes = Vec::new();
    for alike in outlines.chunk_by(|a, b| style(a) == style(b)) {
        // In pixels from the centre of the window, which is what lyon's tolerances suit.
        let path = alike.iter().fold(ShapePath::new(), |path, outline| {
            let mut points = outline.points.iter().map(|&point| upright(point - framing.centre) * framing.scale);
            let path = points.next().into_iter().fold(path, ShapePath::move_to);
            let path = points.fold(path, ShapePath::line_to);
            if outline.closed { path.close() } else { path }
        });
        let (width, colour) = (alike[0].width, colour(alike[0].colour));
        for (width, opacity) in [(width + HALO.0 / 2.0, HALO.1), ((width - HALO.0 / 2.0).max(1.0), 0.9)] {
            shapes.push(ShapeBuilder::with(&path).stroke((colour.with_alpha(colour.alpha() * opacity), width)).build());
        }
    }
    resize_pool(&mut pool, shapes.len(), &mut commands);
    for (index, (shape, &entity)) in shapes.into_iter().zip(&*pool).enumerate() {
        let transform = Transform::from_translation(upright(framing.centre).extend(depth(OUTLINE_DEPTH, index)));
        commands.entity(entity).insert((
            shape,
            MeshMaterial2d(material.clone()),
            transform.with_scale(Vec2::splat(framing.scale.recip()).extend(1.0)),
            NoFrustumCulling,
        ));
    }
}

fn is_drawable(outline: &Outline) -> bool {
    outline.points.iter().all(|point| point.is_finite())
        && outline.points.iter().any(|&point| point != outline.points[0])
}
