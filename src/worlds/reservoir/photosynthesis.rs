//! Light: where the sun is, how much of it reaches a site, and what a cell gains from it.

use bevy::prelude::*;

use super::{
    calendar::Date,
    cell::Slot,
    grid::Site,
    params::{Params, Sun},
    pond::Pond,
};
use crate::sim::{Clock, Tick};

/// The light in the water during one tick, before any shade.
#[derive(Resource, Clone, Copy)]
pub struct Sunlight {
    /// The energy at the surface, under the sun.
    pub strength: f32,
    /// The depth at which light runs out, in rows.
    pub reach: f32,
    /// The daylight, unless it is always day.
    pub day: Option<Day>,
}

#[derive(Clone, Copy)]
pub struct Day {
    /// The column under the sun.
    pub noon: f32,
    /// The columns from there to the edge of night.
    pub half_width: f32,
    last_column: f32,
    form: Sun,
    night: f32,
}

impl Sunlight {
    pub fn new(params: &Params, tick: Tick) -> Self {
        let date = Date::of(params, tick);
        let warmth = date.season.warmth();
        let day = params.daytime.then(|| {
            let last_column = f32::from(params.columns - 1);
            let (summer, winter) = (params.summer_daylight, 1.0 - params.summer_daylight);
            let daylight = if params.seasons { winter + (summer - winter) * (warmth + 1.0) / 2.0 } else { winter };
            Day {
                noon: (last_column * date.tick_of_day as f32 / (params.day_length - 1).max(1) as f32).trunc(),
                half_width: last_column * 0.5 * daylight,
                last_column,
                form: params.sun,
                night: params.night_light,
            }
        });
        let swing = if params.seasons { params.seasonal_light * warmth } else { 0.0 };
        Self {
            strength: params.surface_light as f32 * (1.0 + swing),
            // With no reach at all, light still falls on the top row.
            reach: (f32::from(params.rows) * params.light_depth).trunc().max(1.0),
            day,
        }
    }

    #[inline(always)]
    fn at(&self, column: f32, row: f32) -> f32 {
        self.strength * self.brightness(column, row)
    }

    /// The share of the full strength at a column and row, 0 to 1.
    #[inline(always)]
    pub fn brightness(&self, column: f32, row: f32) -> f32 {
        let depth = row / self.reach;
        let under_sun = (1.0 - depth).max(0.0);
        let Some(day) = &self.day else { return under_sun };
        let away = (day.noon - column).abs();
        let away = away.min(day.last_column - away);
        let daylight = match day.form {
            _ if away >= day.half_width => 0.0,
            Sun::Band => under_sun,
            Sun::Ellipse => 1.0 - Vec2::new(away / day.half_width, depth).length(),
        };
        daylight.max(day.night * under_sun)
    }
}

/// The light on each row, where that is all that it depends on: with no night and no shade.
#[derive(Resource, Default)]
pub struct SteadyLight {
    by_row: Vec<i32>,
    strength: f32,
}

pub fn move_sun(
    mut sunlight: ResMut<Sunlight>,
    mut steady: ResMut<SteadyLight>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    *sunlight = Sunlight::new(&params, clock.tick);
    if !params.daytime && params.shading == 0.0 && steady.strength != sunlight.strength {
        let by_row = (0..params.rows).map(|row| sunlight.at(0.0, row.into()) as i32).collect();
        *steady = SteadyLight { by_row, strength: sunlight.strength };
    }
}

impl Pond<'_> {
    /// The energy in the light that reaches a cell.
    #[inline(always)]
    pub fn light_on(&self, site: Site) -> i32 {
        self.steady_light.by_row.get(site.1 as usize).copied().unwrap_or_else(|| self.changing_light_on(site))
    }

    #[inline(never)]
    fn changing_light_on(&self, site: Site) -> i32 {
        let light = self.sunlight.at(site.0.into(), site.1.into());
        if self.params.shading > 0.0 {
            (light * (1.0 - self.params.shading * f32::from(self.grid.crowding(site)) / 8.0)) as i32
        } else {
            light as i32
        }
    }

    #[inline(always)]
    pub fn photosynthesise(&mut self, slot: Slot) {
        let gain = self.light_on(self.bodies[slot.index()].site);
        self.body(slot).energy += gain;
        let diet = &mut self.diets[slot.index()];
        diet.light = diet.light.saturating_add((gain > 0).into());
        self.ledger.from_light += i64::from(gain);
    }
}
