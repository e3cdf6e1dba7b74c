//! Draws a [`Canvas`] in the window. It holds no rule of any world.

mod batches;
mod membranes;
mod outlines;
mod rasters;
mod sprites;

use bevy::{
    camera::{CameraUpdateSystems, CompositingSpace},
    core_pipeline::tonemapping::Tonemapping,
    prelude::*,
};

use crate::view::{Canvas, Rgba};

/// The canvas to show.
#[derive(Resource, Default, Deref)]
pub struct Picture(pub Canvas);

/// Which part of the canvas the window shows.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Framing {
    /// The place in the world that is at the centre of the window.
    pub centre: Vec2,
    /// Logical pixels to one unit of the world.
    pub scale: f32,
}

#[derive(Component)]
struct WorldCamera;

/// The depth at which each part of a canvas starts. Later items of a part lie in front.
const RASTER_DEPTH: f32 = -900.0;
const SPRITE_DEPTH: f32 = -600.0;
const MEMBRANE_DEPTH: f32 = -300.0;
const OUTLINE_DEPTH: f32 = 0.0;

fn depth(start: f32, index: usize) -> f32 {
    start + index as f32 * 0.01
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Picture>()
        .insert_resource(Framing { centre: Vec2::ZERO, scale: 1.0 })
        .add_plugins((
            outlines::plugin,
            batches::plugin::<sprites::SpriteBatch>,
            batches::plugin::<membranes::MembraneBatch>,
        ))
        .add_systems(Startup, spawn_camera)
        .add_systems(
            PostUpdate,
            (aim_camera, (rasters::draw, outlines::draw).run_if(resource_changed::<Picture>))
                .before(CameraUpdateSystems)
                .before(TransformSystems::Propagate),
        );
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((WorldCamera, Camera2d, CompositingSpace::Srgb, Tonemapping::None, Msaa::Off));
}

fn aim_camera(
    framing: Res<Framing>,
    picture: Res<Picture>,
    camera: Single<(&mut Camera, &mut Transform, &mut Projection), With<WorldCamera>>,
) {
    let (mut camera, mut transform, mut projection) = camera.into_inner();
    camera.clear_color = colour(picture.backdrop).into();
    transform.translation = upright(framing.centre).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = framing.scale.recip();
    }
}

/// A canvas's `y` grows downward, and Bevy's upward.
fn upright(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}

fn colour(Rgba([red, green, blue, opacity]): Rgba) -> Color {
    Color::srgba_u8(red, green, blue, opacity)
}

/// Makes `pool` hold `count` entities, keeping those that it has.
fn resize_pool(pool: &mut Vec<Entity>, count: usize, commands: &mut Commands) {
    pool.drain(count.min(pool.len())..).for_each(|spare| commands.entity(spare).despawn());
    pool.resize_with(count, || commands.spawn_empty().id());
}
