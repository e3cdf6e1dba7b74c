//! How a window runs and draws at first, as the command line gives it.

use std::{num::NonZero, str::FromStr};

use super::Pace;
use crate::basics::Tick;

/// The window's options.
#[derive(clap::Args, Default)]
pub struct Opening {
    /// Open paused.
    #[arg(long)]
    pub paused: bool,
    /// Ticks a second, or `full` [default: the world's own].
    #[arg(long, value_name = "N|full")]
    pub speed: Option<Pace>,
    /// Draw every Nth tick at most, or none [default: 1].
    #[arg(long, value_name = "N|off")]
    pub draw: Option<Drawing>,
    /// Count ticks and frames for this long, print them as JSON, and close.
    #[arg(long, value_name = "SECONDS")]
    pub measure: Option<NonZero<u16>>,
}

/// Which ticks are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawing {
    /// Those that are multiples of this, if there is time.
    Every(Tick),
    /// None, until the run is paused.
    Off,
}

impl FromStr for Drawing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let every = text.parse().map(|ticks: NonZero<Tick>| Self::Every(ticks.get()));
        if text == "off" { Ok(Self::Off) } else { every.or(Err("it takes a whole number from 1 up, or `off`")) }
    }
}

impl FromStr for Pace {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rate = text.parse().map(|rate: NonZero<u32>| Self::Ticks(rate.get() as f32));
        if text == "full" { Ok(Self::Full) } else { rate.or(Err("it takes a whole number from 1 up, or `full`")) }
    }
}
