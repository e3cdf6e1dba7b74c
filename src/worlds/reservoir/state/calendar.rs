//! Days, seasons and years.

use strum::{Display, VariantArray};

use super::Params;
use crate::prelude::*;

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
