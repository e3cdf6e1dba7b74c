//! The kinds of part that bodies are built from.

use bevy::math::ops;
use strum::EnumCount;

use super::*;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumCount,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum PartKind {
    /// Grazes while the animal swims.
    Filter,
    /// Feeds on light while it keeps still.
    Frond,
    /// Bites, and eats meat. It spoils filters and fronds.
    Jaw,
    Tail,
    /// Gives a burst of speed, away from where it sits.
    Jet,
    Fin,
    /// Blunts bites.
    Shell,
    /// Turns bites away, and hurts the biter.
    Spine,
    Eye,
    /// To the eyes of others, its glow looks like algae.
    Lantern,
}

impl PartKind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// `tail`, or `3 filters`.
    pub fn counted(self, count: u8) -> String {
        if count == 1 { self.name().to_owned() } else { format!("{count} {}s", self.name()) }
    }

    /// The tissue in each unit of its size, as a share of the trunk's.
    pub fn mass(self) -> f32 {
        match self {
            Self::Shell => 0.3,
            Self::Frond | Self::Jaw => 0.2,
            Self::Filter | Self::Tail | Self::Jet | Self::Spine => 0.1,
            Self::Fin | Self::Eye | Self::Lantern => 0.05,
        }
    }

    /// The degrees that it covers on each side of the body, if it faces a way.
    pub fn arc(self) -> Option<f32> {
        match self {
            Self::Jaw => Some(50.0),
            Self::Eye => Some(90.0),
            Self::Shell | Self::Spine => Some(120.0),
            _ => None,
        }
    }
}

/// A mirrored pair, so that bodies are symmetric.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub kind: PartKind,
    /// In degrees, from the nose at 0 to the rear at 180.
    pub angle: f32,
    pub size: f32,
    /// Which of the brain's eyes it feeds, if it is an eye. Otherwise 0.
    pub eye: u8,
}

impl Part {
    pub fn new(kind: PartKind, angle: f32, size: f32) -> Self {
        Self { kind, angle, size, eye: 0 }
    }

    /// How well it works where it sits: at best 1. A jet on the nose has -1, and drives the body backward.
    pub fn fit(&self) -> f32 {
        let angle = self.angle.to_radians();
        match self.kind {
            PartKind::Filter => 0.75 + 0.25 * ops::cos(angle),
            PartKind::Tail => 0.5 - 0.5 * ops::cos(angle),
            PartKind::Jet => -ops::cos(angle),
            PartKind::Fin => ops::sin(angle).abs(),
            _ => 1.0,
        }
    }

    /// The degrees from the nose at which its arc starts and ends: about its angle, and slid to fit on one side.
    pub fn span(&self) -> [f32; 2] {
        let width = self.kind.arc().unwrap_or(0.0);
        let start = (self.angle - width / 2.0).clamp(0.0, 180.0 - width);
        [start, start + width]
    }
}

/// The bearings that a part covers, as the cosines of their ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cover {
    least: f32,
    most: f32,
}

impl Cover {
    pub fn of(part: &Part) -> Self {
        /// So that rounding cannot open a gap straight ahead or behind.
        const MARGIN: f32 = 1e-3;
        let [start, end] = part.span().map(|angle| ops::cos(angle.to_radians()));
        Self { least: end - MARGIN, most: start + MARGIN }
    }

    /// Whether it covers the bearing with this cosine.
    #[inline(always)]
    pub fn holds(self, ahead: f32) -> bool {
        (ahead >= self.least) & (ahead <= self.most)
    }
}
