//! The actions that a brain can drive.

use strum::{EnumCount, EnumMessage};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[derive(EnumCount, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// Step forward, or if negative, back.
    MoveFr,
    /// Step to the right, or if negative, to the left.
    MoveLr,
    /// Step east, or if negative, west.
    MoveEw,
    /// Step north, or if negative, south.
    MoveNs,
    /// Step at random.
    MoveRn,
    /// Set the oscillator's period.
    SetOsc,
    /// Add pheromone here.
    EmitPheromone,
    /// Set the reach of the probes.
    SetProbe,
    /// Set how readily the other actions fire.
    SetResponsiveness,
    /// Step east.
    MoveEast,
    /// Step west.
    MoveWest,
    /// Step north.
    MoveNorth,
    /// Step south.
    MoveSouth,
    /// Step to the left.
    MoveLeft,
    /// Step to the right.
    MoveRight,
    /// Step back.
    MoveReverse,
    /// Kill the creature just ahead.
    Kill,
}

impl Action {
    /// The actions of the simple model.
    pub const SIMPLE: &[Self] = Self::VARIANTS.split_at(Self::EmitPheromone as usize + 1).0;

    #[inline]
    pub fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// Its place among the outputs of a network.
impl From<Action> for usize {
    #[inline]
    fn from(action: Action) -> Self {
        action as Self
    }
}
