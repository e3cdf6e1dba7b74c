//! The calendar, where the sun is, and how much of its light reaches a place.

use strum::Display;

use super::*;

/// The light in the water during one tick, before any shade.
#[derive(Clone, Copy)]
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

    /// The share of the full strength at a column and row, 0 to 1.
    #[inline]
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

#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray)]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

impl Season {
    /// From -1 in winter to 1 in summer.
    pub fn warmth(self) -> f32 {
        match self {
            Self::Spring | Self::Autumn => 0.0,
            Self::Summer => 1.0,
            Self::Winter => -1.0,
        }
    }
}

/// Where a tick falls in the calendar. Everything counts from 0.
pub struct Date {
    pub tick_of_day: u32,
    /// Days since the start.
    pub day: u64,
    pub season: Season,
    pub year: u64,
}

impl Date {
    pub fn of(params: &Params, tick: Tick) -> Self {
        let day = tick / Tick::from(params.day_length);
        let seasons = day / u64::from(params.season_length);
        Self {
            tick_of_day: (tick % Tick::from(params.day_length)) as u32,
            day,
            season: if params.seasons { Season::VARIANTS[(seasons % 4) as usize] } else { Season::Winter },
            year: seasons / 4,
        }
    }
}
