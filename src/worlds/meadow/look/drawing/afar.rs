//! A vast crowd as one image. It shows what a dot for each animal and a glow for each cluster would.

use rayon::prelude::*;

use super::*;

/// With more animals than this in sight, most dots would hide each other.
pub const FROM: usize = 150_000;

pub fn paint(scenery: &Scenery, lush: bool) -> Raster {
    let Scenery { animals, viewport, palette, params, world, .. } = scenery;
    let area = viewport.area.intersect(params.bounds());
    let size = (area.size() * viewport.scale).ceil().as_uvec2().clamp(UVec2::ONE, UVec2::splat(Raster::MAX_SIDE));
    let (scale, count) = (size.as_vec2() / area.size(), size.element_product() as usize);
    let pixel = |at: Vec2| {
        let place = ((at - area.min) * scale).as_ivec2().min(size.as_ivec2() - 1);
        area.contains(at).then(|| place.y as usize * size.x as usize + place.x as usize)
    };
    let paint_clusters = || {
        // A glow's light, were it all in one pixel.
        let (mut light, radius) = (vec![0.0; count], ground::GLOW * params.cluster_radius * viewport.scale);
        let whole = ground::glow_strength(scenery) * radius * radius * std::f32::consts::FRAC_PI_6;
        for cluster in world.resource::<Clusters>().0.iter().filter(|_| lush) {
            pixel(cluster.at.into()).into_iter().for_each(|pixel| light[pixel] += whole * ground::vigour(cluster));
        }
        light
    };
    // Rows change places, and which of two animals shows must not: a predator does, and then the younger.
    let find_animals = || {
        let mut shown = vec![(0, 0); count];
        for (row, (position, id)) in (0u32..).zip(animals.positions.iter().zip(animals.ids)) {
            let (Some(role), Some(pixel)) = (animals.vitals[row as usize].role, pixel(position.at)) else { continue };
            shown[pixel] = shown[pixel].max((1 << 31 | (role as u32) << 30 | id.0 as u32 >> 2, row));
        }
        shown
    };
    let (light, shown) = rayon::join(paint_clusters, find_animals);
    let colour = |(light, (rank, row)): (f32, (u32, u32))| match rank {
        0 => ground::LUSH.with_opacity(light.min(0.6)),
        _ => palette.body(Row::new(row as usize)).with_opacity(0.85),
    };
    let pixels: Vec<Rgba> = light.into_par_iter().zip(shown).with_min_len(4096).map(colour).collect();
    Raster { area, size, pixels, smooth: false }
}
