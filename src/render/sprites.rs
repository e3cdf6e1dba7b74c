//! How sprites reach `assets/sprites.wgsl`.

use bevy::{
    asset::uuid_handle,
    prelude::*,
    render::{render_resource::AsBindGroup, storage::ShaderBuffer},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d},
};
use bytemuck::{Pod, Zeroable};

use super::{SPRITE_DEPTH, batches::Batch};
use crate::view::{Canvas, Rgba, Sprite};

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct SpriteBatch {
    #[storage(0, read_only)]
    sprites: Handle<ShaderBuffer>,
}

impl Material2d for SpriteBatch {
    fn vertex_shader() -> ShaderRef {
        Self::SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SpriteInstance {
    at: Vec2,
    radii: Vec2,
    heading: Vec2,
    shape: u32,
    colour: Rgba,
}

impl Batch for SpriteBatch {
    type Shape = Sprite;
    type Instance = SpriteInstance;

    const SHADER: Handle<Shader> = uuid_handle!("5b0f6c1e-8d4a-4f39-9a57-2c7e1b6d03a8");
    const SOURCE: (&str, &str) = ("sprites.wgsl", include_str!("../../assets/sprites.wgsl"));
    const DEPTH: f32 = SPRITE_DEPTH;

    fn reading(sprites: Handle<ShaderBuffer>) -> Self {
        Self { sprites }
    }

    fn shapes(canvas: &Canvas) -> &[Sprite] {
        &canvas.sprites
    }

    fn instance(&Sprite { at, radii, heading, shape, colour }: &Sprite) -> SpriteInstance {
        SpriteInstance { at, radii, heading, shape: shape as u32, colour }
    }
}
