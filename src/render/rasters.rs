//! Draws each raster as one textured quad.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{Picture, RASTER_DEPTH, depth, resize_pool, upright};
use crate::view::Raster;

pub fn draw(
    mut commands: Commands,
    picture: Res<Picture>,
    mut images: ResMut<Assets<Image>>,
    quads: Query<&Sprite>,
    mut pool: Local<Vec<Entity>>,
) -> Result {
    resize_pool(&mut pool, picture.rasters.len(), &mut commands);
    for (index, (raster, &entity)) in picture.rasters.iter().zip(&*pool).enumerate() {
        let handle = quads.get(entity).map_or_else(|_| images.reserve_handle(), |quad| quad.image.clone());
        images.insert(&handle, image(raster))?;
        commands.entity(entity).insert((
            Sprite { image: handle, custom_size: Some(raster.area.size()), ..default() },
            Transform::from_translation(upright(raster.area.center()).extend(depth(RASTER_DEPTH, index))),
        ));
    }
    Ok(())
}

fn image(raster: &Raster) -> Image {
    let size = Extent3d { width: raster.size.x, height: raster.size.y, depth_or_array_layers: 1 };
    let bytes = bytemuck::cast_slice(&raster.pixels).to_vec();
    let mut image =
        Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    image.sampler = if raster.smooth { ImageSampler::linear() } else { ImageSampler::nearest() };
    image
}
