//! How membranes reach `assets/membranes.wgsl`.

use bevy::{
    asset::uuid_handle,
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::{
        render_resource::{AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError},
        storage::ShaderBuffer,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey},
};
use bytemuck::{Pod, Zeroable};

use super::{MEMBRANE_DEPTH, batches::Batch};
use crate::view::{Canvas, Membrane, Rgba};

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct MembraneBatch {
    #[storage(0, read_only)]
    membranes: Handle<ShaderBuffer>,
}

impl Material2d for MembraneBatch {
    fn vertex_shader() -> ShaderRef {
        Self::SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    /// With the opacity multiplied in, one pass both covers and adds light.
    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        for target in pipeline.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MembraneInstance {
    root: Vec2,
    axis: Vec2,
    span: [f32; 2],
    ribs: [f32; 2],
    girth: [f32; 3],
    finish: u32,
    bend: [f32; 3],
    length: f32,
    colours: [Rgba; 4],
}

impl Batch for MembraneBatch {
    type Shape = Membrane;
    type Instance = MembraneInstance;

    const SHADER: Handle<Shader> = uuid_handle!("c3a1e7d2-46b9-4c05-8f1a-7d92b5e40c67");
    const SOURCE: (&str, &str) = ("membranes.wgsl", include_str!("../../assets/membranes.wgsl"));
    const DEPTH: f32 = MEMBRANE_DEPTH;

    fn reading(membranes: Handle<ShaderBuffer>) -> Self {
        Self { membranes }
    }

    fn shapes(canvas: &Canvas) -> &[Membrane] {
        &canvas.membranes
    }

    fn instance(membrane: &Membrane) -> MembraneInstance {
        let Membrane { root, axis, girth, bend, ribs, fill, rim, rib, finish } = *membrane;
        let (span, length, colours) = (membrane.span(), axis.length(), [fill[0], fill[1], rim, rib]);
        MembraneInstance { root, axis, span, ribs, girth, finish: finish as u32, bend, length, colours }
    }
}
