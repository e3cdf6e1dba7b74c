//! Draws many shapes of one sort in batches: one mesh of quads, whose shader reads each shape from a buffer.

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::storage::ShaderBuffer,
    sprite_render::{Material2d, Material2dPlugin},
};
use bytemuck::Pod;

use super::{Picture, depth, resize_pool};
use crate::view::Canvas;

/// Every buffer holds this many shapes, so that the graphics card can keep it from frame to frame.
const BATCH: usize = 4096;

/// The material of one batch.
pub trait Batch: Material2d<Data = ()> {
    type Shape;
    /// A shape as the shader reads it. One that is all zeros must draw nothing.
    type Instance: Pod;

    const SHADER: Handle<Shader>;
    /// The name and the text of the shader.
    const SOURCE: (&str, &str);
    const DEPTH: f32;

    fn reading(buffer: Handle<ShaderBuffer>) -> Self;
    fn shapes(canvas: &Canvas) -> &[Self::Shape];
    fn instance(shape: &Self::Shape) -> Self::Instance;
}

pub fn plugin<B: Batch>(app: &mut App) {
    app.add_plugins(Material2dPlugin::<B>::default())
        .add_systems(Startup, add_shader::<B>)
        .add_systems(PostUpdate, draw::<B>.run_if(resource_changed::<Picture>).before(TransformSystems::Propagate));
}

#[derive(Component)]
struct Buffer(Handle<ShaderBuffer>);

fn add_shader<B: Batch>(mut shaders: ResMut<Assets<Shader>>) -> Result {
    Ok(shaders.insert(&B::SHADER, Shader::from_wgsl(B::SOURCE.1, B::SOURCE.0))?)
}

fn quads() -> Mesh {
    let quad = |index| [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| [x, y, f32::from(index)]);
    let triangles = |index: u16| [0, 2, 1, 0, 3, 2].map(|corner| 4 * index + corner);
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, (0..BATCH as u16).flat_map(quad).collect::<Vec<_>>())
        .with_inserted_indices(Indices::U16((0..BATCH as u16).flat_map(triangles).collect()))
}

fn draw<B: Batch>(
    mut commands: Commands,
    picture: Res<Picture>,
    (mut meshes, mut mesh): (ResMut<Assets<Mesh>>, Local<Option<Handle<Mesh>>>),
    mut buffers: ResMut<Assets<ShaderBuffer>>,
    mut materials: ResMut<Assets<B>>,
    batches: Query<&Buffer>,
    mut pool: Local<Vec<Entity>>,
) -> Result {
    let shapes = B::shapes(&picture);
    if shapes.is_empty() && pool.is_empty() {
        return Ok(());
    }
    // A new batch takes a frame to show, so an empty one stands ready.
    let needed = shapes.len() / BATCH + 2;
    let count = pool.len().clamp(needed, 2 * needed);
    resize_pool(&mut pool, count, &mut commands);
    let chunks = shapes.chunks(BATCH).chain(std::iter::repeat(&[][..]));
    for (index, (&entity, shapes)) in pool.iter().zip(chunks).enumerate() {
        if let Ok(Buffer(buffer)) = batches.get(entity) {
            buffers.insert(buffer, pack::<B>(shapes))?;
            continue;
        }
        let buffer = buffers.add(pack::<B>(shapes));
        commands.entity(entity).insert((
            Mesh2d(mesh.get_or_insert_with(|| meshes.add(quads())).clone()),
            MeshMaterial2d(materials.add(B::reading(buffer.clone()))),
            Buffer(buffer),
            Transform::from_xyz(0.0, 0.0, depth(B::DEPTH, index)),
            NoFrustumCulling,
        ));
    }
    Ok(())
}

fn pack<B: Batch>(shapes: &[B::Shape]) -> ShaderBuffer {
    let mut bytes = Vec::with_capacity(BATCH * size_of::<B::Instance>());
    for shape in shapes {
        bytes.extend_from_slice(bytemuck::bytes_of(&B::instance(shape)));
    }
    bytes.resize(BATCH * size_of::<B::Instance>(), 0);
    ShaderBuffer { data: Some(bytes), asset_usage: RenderAssetUsages::RENDER_WORLD, ..default() }
}
