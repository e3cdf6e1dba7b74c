//! The picture of the water: light from above, and minerals from below.

use super::*;

pub const DEEP: Rgba = Rgba::hex(0x061523);
const LIT: &[Rgba] = &[DEEP, Rgba::hex(0x0A3450), Rgba::hex(0x11607A), Rgba::hex(0x2A93A0), Rgba::hex(0x86D0C4)];
const MINERAL_GLOW: Rgba = Rgba::hex(0x2B2262);
/// The water is smooth, so a small image does for any zoom.
const RESOLUTION: UVec2 = UVec2::new(224, 128);
/// Sunbeams fan out from a point this many depths above the surface.
const SUN_HEIGHT: f32 = 1.6;

pub fn paint(params: &Params, tick: Tick, viewport: &Viewport, area: Rect) -> Raster {
    let mut sunlight = Sunlight::new(params, tick);
    // When days pass in a few frames the sun would strobe, so show an even light instead.
    let hurried = viewport.ticks_per_frame > params.day_length as f32 / 20.0;
    let dimming = if hurried && sunlight.day.take().is_some() { 0.6 } else { 1.0 };
    let strength = dimming * (sunlight.strength / 10.0).sqrt().min(1.0);
    let beams = Beams::new(if viewport.ticks_per_frame > 8.0 { 0 } else { tick });
    let size = Vec2::new(params.columns.into(), params.rows.into());
    let richest = f32::from(params.floor_minerals.max(1));
    Raster::paint(area, RESOLUTION, true, |at| {
        let light = strength * sunlight.brightness((at.x - 0.5).clamp(0.0, size.x - 1.0), (at.y - 0.5).max(0.0));
        let across = (at.x / size.x - 0.5) / (1.0 + at.y / size.y / SUN_HEIGHT) + 0.5;
        let minerals = minerals_at_height(params, size.y - 0.5 - at.y) / richest;
        let lit = Rgba::on_scale(LIT, light * (1.3 / (light + 0.3)) * (0.72 + 0.22 * beams.at(across)));
        lit.mix(MINERAL_GLOW, 0.75 * minerals * minerals * (1.0 - light))
    })
}

/// The strength of the sunbeams from left to right, 0 to 1. They sway as ticks pass.
struct Beams([f32; 512]);

impl Beams {
    fn new(tick: Tick) -> Self {
        let time = (tick % 100_000) as f32 / 90.0;
        Self(std::array::from_fn(|index| {
            let across = index as f32 / 512.0;
            let wave = |waves: f32, speed: f32| libm::sinf(across * waves + time * speed);
            let swell = 0.5 + 0.22 * wave(37.0, 0.7) + 0.18 * wave(71.0, -1.1) + 0.1 * wave(149.0, 1.7);
            swell * swell
        }))
    }

    fn at(&self, across: f32) -> f32 {
        self.0[((across * 512.0) as usize).min(511)]
    }
}
