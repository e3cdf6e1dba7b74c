//! The sensors that a brain can read. All give 0 to 1.

use strum::{EnumCount, EnumMessage};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[derive(EnumCount, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Sensor {
    /// How far east it is.
    XLoc,
    /// How far north it is.
    YLoc,
    /// Its distance from the north edge.
    DstNorth,
    /// Its distance from the south edge.
    DstSouth,
    /// Its distance from the west edge.
    DstWest,
    /// Its distance from the east edge.
    DstEast,
    /// How many of the eight sites around it are taken.
    DensityAround,
    /// Whether a creature is within three sites ahead.
    ViewForward,
    /// The pheromone in the 5 by 5 sites around it.
    PheromonesAround,
    /// How much of the round has passed.
    Age,
    /// Its own sine wave.
    Oscillator,
    /// Its distance from the nearer of the west and east edges.
    EdgeEw,
    /// Its distance from the nearest edge.
    Edge,
    /// Its distance from the nearer of the south and north edges.
    EdgeNs,
    /// How like its own the genome of the creature just ahead is.
    KinForward,
    /// Whether its last step went west, neither way, or east.
    HeadingEw,
    /// Whether its last step went south, neither way, or north.
    HeadingNs,
    /// How far ahead the next creature is.
    ProbeCreature,
    /// How far ahead the next wall is.
    ProbeWall,
    /// How crowded it is nearby.
    Crowd,
    /// Whether it is more crowded ahead than behind.
    CrowdFr,
    /// Whether it is more crowded to the right than to the left.
    CrowdLr,
    /// Whether there is more room before a wall ahead than behind.
    WallFr,
    /// Whether there is more room before a wall to the right than to the left.
    WallLr,
    /// A random number, drawn anew for each synapse.
    Random,
    /// The pheromone nearby.
    Scent,
    /// Whether there is more pheromone ahead than behind.
    ScentFr,
    /// Whether there is more pheromone to the right than to the left.
    ScentLr,
}

impl Sensor {
    /// The sensors of the simple model.
    pub const SIMPLE: &[Self] = Self::VARIANTS.split_at(Self::Oscillator as usize + 1).0;

    #[inline]
    pub fn bit(self) -> u32 {
        1 << self as u32
    }
}
