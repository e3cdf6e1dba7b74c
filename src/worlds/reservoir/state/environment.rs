//! The light and the minerals at each site.

use super::*;

#[derive(Resource)]
pub struct Environment {
    pub sunlight: Sunlight,
    shading: f32,
    /// The light on each row, where that is all that it depends on: with no night and no shade. Otherwise empty.
    steady_light: Vec<i32>,
    /// The minerals that a cell gains in a tick, for each row.
    minerals: Vec<u16>,
}

impl Environment {
    pub fn new(params: &Params, tick: Tick) -> Self {
        let sunlight = Sunlight::new(params, tick);
        let steady_rows = if params.daytime || params.shading > 0.0 { 0 } else { params.rows };
        let light_on = |row: u16| (sunlight.strength * sunlight.brightness(0.0, row.into())) as i32;
        Self {
            sunlight,
            shading: params.shading,
            steady_light: (0..steady_rows).map(light_on).collect(),
            minerals: (0..params.rows).rev().map(|height| minerals_at_height(params, height.into()) as u16).collect(),
        }
    }

    /// The energy in the light that reaches a cell.
    #[inline]
    pub fn light_on(&self, site: Site, grid: &Grid) -> i32 {
        self.steady_light.get(site.1 as usize).copied().unwrap_or_else(|| self.changing_light_on(site, grid))
    }

    #[inline(never)]
    fn changing_light_on(&self, site: Site, grid: &Grid) -> i32 {
        let light = self.sunlight.strength * self.sunlight.brightness(site.0.into(), site.1.into());
        if self.shading > 0.0 {
            (light * (1.0 - self.shading * f32::from(grid.crowding(site)) / 8.0)) as i32
        } else {
            light as i32
        }
    }

    #[inline]
    pub fn minerals_at(&self, site: Site) -> u16 {
        self.minerals[site.1 as usize]
    }
}

/// The height above the lowest row at which minerals run out, in rows.
pub fn mineral_reach(params: &Params) -> f32 {
    (f32::from(params.rows) * params.mineral_height).trunc()
}

/// The minerals at a height above the lowest row, before rounding down.
pub fn minerals_at_height(params: &Params, height: f32) -> f32 {
    let most = f32::from(params.floor_minerals);
    if height <= 0.0 { most } else { (most - most * height / mineral_reach(params)).max(0.0) }
}
