//! Draws outlines with lyon: one shape for all that have the same width and colour.

use bevy::{
    asset::AssetEventSystems,
    camera::visibility::NoFrustumCulling,
    prelude::*,
    render::render_resource::AsBindGroup,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};
use bevy_prototype_lyon::{plugin::BuildShapes, prelude::*};

use super::{Framing, OUTLINE_DEPTH, Picture, colour, depth, resize_pool, upright};
use crate::view::Outline;

/// A faint, wider stroke under each line stands in for smoothing, which would cost the whole frame.
const HALO: (f32, f32) = (1.0, 0.35);

pub fn plugin(app: &mut App) {
    app.add_plugins((ShapePlugin, Material2dPlugin::<Ink>::default()))
        .add_systems(PostUpdate, hand_meshes_down.after(BuildShapes).before(AssetEventSystems));
}

/// The colours of a mesh's corners, and no more.
///
/// A shape's own `ColorMaterial` branches on a uniform. Mesa 22.3's software driver compiles such a shader again for
/// every frame, and never frees it. So a shape is hidden, and its child shows its mesh in this.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Ink {}

impl Material2d for Ink {
    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

fn hand_meshes_down(shapes: Query<&Mesh2d, With<Shape>>, mut inked: Query<(&mut Mesh2d, &ChildOf), Without<Shape>>) {
    for (mut mesh, child_of) in &mut inked {
        if let Ok(built) = shapes.get(child_of.parent()) {
            mesh.set_if_neq(built.clone());
        }
    }
}

pub fn draw(
    mut commands: Commands,
    picture: Res<Picture>,
    framing: Res<Framing>,
    mut materials: ResMut<Assets<Ink>>,
    mut ink: Local<Option<Handle<Ink>>>,
    mut pool: Local<Vec<Entity>>,
) {
    let ink = ink.get_or_insert_with(|| materials.add(Ink {}));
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
    let known = pool.len();
    resize_pool(&mut pool, shapes.len(), &mut commands);
    for &new in pool.iter().skip(known) {
        let inked = (Mesh2d::default(), MeshMaterial2d(ink.clone()), Visibility::Visible, NoFrustumCulling);
        commands.entity(new).insert((Transform::default(), Visibility::Hidden)).with_child(inked);
    }
    for (index, (shape, &entity)) in shapes.into_iter().zip(&*pool).enumerate() {
        let transform = Transform::from_translation(upright(framing.centre).extend(depth(OUTLINE_DEPTH, index)));
        commands.entity(entity).insert((shape, transform.with_scale(Vec2::splat(framing.scale.recip()).extend(1.0))));
    }
}

fn is_drawable(outline: &Outline) -> bool {
    outline.points.iter().all(|point| point.is_finite())
        && outline.points.iter().any(|&point| point != outline.points[0])
}
