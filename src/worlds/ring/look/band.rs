//! The ring's recent past: a band of position against time, and the same as a wake inside the circle.
//!
//! No rule reads it, so it is not saved.

use std::{collections::VecDeque, hint::select_unpredictable};

use super::{layout::*, views::*, *};

/// The moments that are kept.
const LENGTH: usize = 320;

const BARE: Rgba = Rgba::hex(0x081426);

/// One position at one moment.
#[derive(Clone, Copy, Default)]
struct Patch {
    /// Of the oldest animal there, so that a herd keeps its colour as it moves.
    summary: Sketch,
    animals: u8,
    /// The energy in plants, in sixteenths of a full one.
    greenery: u8,
}

/// The moments kept, newest first, each with its tick.
#[derive(Resource, Default)]
pub struct Band(VecDeque<(Tick, Vec<Patch>)>);

pub fn record(
    (animals, foods, places): (Pool<Animal>, Pool<FoodItem>, Res<Places>),
    (params, energies, clock): (Res<Params>, Res<EnergyParams>, Res<Clock>),
    mut band: ResMut<Band>,
) {
    let (things, tick) = (Occupants::in_pools(&animals, &foods), clock.tick);
    if !tick.is_multiple_of(params.band_interval.into()) {
        return;
    }
    let (_, mut spots) = if band.0.len() == LENGTH { band.0.pop_back().unwrap_or_default() } else { default() };
    spots.clear();
    spots.resize(band_breadth(params.positions) as usize, default());
    let sixteenths = 16.0 / energies.ripe as f32;
    let (animals, foods) = places.rows_by_kind(spots.len() as u32);
    let mut oldest = vec![(u64::MAX, Row::new(0)); spots.len()];
    for row in animals {
        let (position, id) = (things.bodies[row].position as usize, things.ids[row].0);
        oldest[position] = select_unpredictable(id < oldest[position].0, (id, row), oldest[position]);
        spots[position].animals = spots[position].animals.saturating_add(1);
    }
    for (spot, (_, row)) in spots.iter_mut().zip(oldest).filter(|(spot, _)| spot.animals > 0) {
        spot.summary = Sketch::of(&things, row, &energies, tick);
    }
    for food in foods.into_iter().map(|row| &things.foods[row]) {
        let (spot, greenery) = (&mut spots[food.position as usize], (food.energy as f32 * sixteenths) as u8);
        spot.greenery = spot.greenery.saturating_add(u8::from(food.is_plant()) * greenery);
    }
    band.0.push_front((tick, spots));
}

impl Band {
    /// The tick of the oldest moment kept, and how far across the band it lies, from 0 to 1.
    pub fn start(&self) -> Option<(Tick, f32)> {
        self.0.back().map(|&(tick, _)| (tick, 1.0 - self.0.len() as f32 / LENGTH as f32))
    }

    /// The band, with the present at its right edge.
    pub fn paint(&self, layout: &Layout, palette: &Palette) -> Raster {
        let breadth = band_breadth(layout.positions);
        let ground: [_; 256] =
            std::array::from_fn(|greenery| BARE.mix(palette.plant, 0.62 * greenery as f32 / (greenery as f32 + 16.0)));
        let mut pixels = vec![BARE; LENGTH * breadth as usize];
        for ((_, spots), column) in self.0.iter().zip((0..LENGTH).rev()) {
            // Brightness goes by the usual size of a group, so that herds stand out however full the ring is.
            let sum = |power| spots.iter().map(|spot| u32::from(spot.animals).pow(power)).sum::<u32>() as f32;
            let per_animal = 0.66 * sum(1) / sum(2).max(1.0);
            for (spot, row) in spots.iter().zip(pixels.chunks_exact_mut(LENGTH)) {
                let ground = ground[usize::from(spot.greenery)];
                row[column] = match spot.animals {
                    0 => ground,
                    count => ground.mix(palette.animal(&spot.summary), 0.07 + (per_animal * f32::from(count)).powi(2)),
                };
            }
        }
        Raster { area: layout.band, size: uvec2(LENGTH as u32, breadth), pixels, smooth: true }
    }
}

/// A painted band bent into the circle: the present at the rim, and the past fading toward the centre.
pub fn wake(band: &Raster, layout: &Layout, viewport: &Viewport) -> Option<Raster> {
    const MOST_PIXELS: f32 = 480.0;
    const RIM: f32 = 0.975;
    const DEPTH: f32 = 0.8;
    let rim = RIM * layout.radius;
    let area = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(rim)).intersect(viewport.area);
    if area.is_empty() || band.size.y < layout.positions {
        return None;
    }
    let size = area.size() * viewport.scale.min(MOST_PIXELS / area.size().max_element());
    let edge = rim * size.x / area.width();
    // Close up it would be a wall of blocks, so it fades.
    let strength = 0.8 * (MOST_PIXELS / (rim * viewport.scale)).min(1.0);
    Some(Raster::paint(area, size.ceil().as_uvec2(), true, |point| {
        let inward = 1.0 - point.length() / rim;
        let age = inward / DEPTH;
        if !(0.0..1.0).contains(&age) {
            return BARE.with_opacity(0.0);
        }
        let position = ((Layout::turns(point) + 1.0) * band.size.y as f32 + 0.5) as u32 % band.size.y;
        let column = LENGTH - 1 - (age * (LENGTH / 2) as f32) as usize;
        band.pixels[position as usize * LENGTH + column].with_opacity((strength * (1.0 - age)).min(inward * edge))
    }))
}
