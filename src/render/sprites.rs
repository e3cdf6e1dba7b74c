//! Draws sprites in batches: one mesh of quads, whose shader reads each sprite from a buffer.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::{render_resource::AsBindGroup, storage::ShaderBuffer},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};
use bytemuck::{Pod, Zeroable};

use super::{Picture, SPRITE_DEPTH, depth, resize_pool};
use crate::view::{self, Rgba};

/// Every buffer holds this many sprites, so that the graphics card can keep it from frame to frame.
const BATCH: usize = 4096;
const SHADER: Handle<Shader> = uuid_handle!("5b0f6c1e-8d4a-4f39-9a57-2c7e1b6d03a8");

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<SpriteBatch>::default()).add_systems(Startup, add_assets);
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct SpriteBatch {
    #[storage(0, read_only)]
    sprites: Handle<ShaderBuffer>,
}

impl Material2d for SpriteBatch {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

/// A sprite as the shader reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SpriteInstance {
    at: Vec2,
    radii: Vec2,
    heading: Vec2,
    shape: u32,
    colour: Rgba,
}

#[derive(Resource)]
pub struct Quads(Handle<Mesh>);

#[derive(Component)]
pub struct Buffer(Handle<ShaderBuffer>);

fn add_assets(mut commands: Commands, mut shaders: ResMut<Assets<Shader>>, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    shaders.insert(&SHADER, Shader::from_wgsl(include_str!("../../assets/sprites.wgsl"), "sprites.wgsl"))?;
    let quad = |index| [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| [x, y, f32::from(index)]);
    let triangles = |index: u16| [0, 2, 1, 0, 3, 2].map(|corner| 4 * index + corner);
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, (0..BATCH as u16).flat_map(quad).collect::<Vec<_>>())
        .with_inserted_indices(Indices::U16((0..BATCH as u16).flat_map(triangles).collect()));
    commands.insert_resource(Quads(meshes.add(mesh)));
    Ok(())
}

pub fn draw(
    mut commands: Commands,
    (picture, quads): (Res<Picture>, Res<Quads>),
    mut buffers: ResMut<Assets<ShaderBuffer>>,
    mut materials: ResMut<Assets<SpriteBatch>>,
    batches: Query<&Buffer>,
    mut pool: Local<Vec<Entity>>,
) -> Result {
    // A new batch takes a frame to show, so an empty one stands ready.
    let needed = picture.sprites.len() / BATCH + 2;
    let count = pool.len().clamp(needed, 2 * needed);
    resize_pool(&mut pool, count, &mut commands);
    let chunks = picture.sprites.chunks(BATCH).chain(std::iter::repeat(&[][..]));
    for (index, (&entity, sprites)) in pool.iter().zip(chunks).enumerate() {
        if let Ok(Buffer(buffer)) = batches.get(entity) {
            buffers.insert(buffer, pack(sprites))?;
            continue;
        }
        let buffer = buffers.add(pack(sprites));
        commands.entity(entity).insert((
            Mesh2d(quads.0.clone()),
            MeshMaterial2d(materials.add(SpriteBatch { sprites: buffer.clone() })),
            Buffer(buffer),
            Transform::from_xyz(0.0, 0.0, depth(SPRITE_DEPTH, index)),
            NoFrustumCulling,
        ));
    }
    Ok(())
}

fn pack(sprites: &[view::Sprite]) -> ShaderBuffer {
    let mut bytes = Vec::with_capacity(BATCH * size_of::<SpriteInstance>());
    for &view::Sprite { at, radii, heading, shape, colour } in sprites {
        bytes.extend_from_slice(bytemuck::bytes_of(&SpriteInstance {
            at,
            radii,
            heading,
            shape: shape as u32,
            colour,
        }));
    }
    bytes.resize(BATCH * size_of::<SpriteInstance>(), 0);
    ShaderBuffer { data: Some(bytes), asset_usage: RenderAssetUsages::RENDER_WORLD, ..default() }
}
