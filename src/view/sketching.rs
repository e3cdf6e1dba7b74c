//! Small sums that drawings are made with.

use bevy::math::{IVec2, Vec2};

/// A heading, turned clockwise by so many radians.
#[inline]
pub fn turned(heading: Vec2, angle: f32) -> Vec2 {
    Vec2::from_angle(angle).rotate(heading)
}

/// From 0 at `from` to 1 at `to`.
#[inline]
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// Four unrelated numbers from 0 to 1, always the same for one key.
#[inline]
pub fn quirks(key: u64) -> [f32; 4] {
    let bits = xxhash_rust::xxh3::xxh3_64(&key.to_le_bytes());
    [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65_536.0)
}

/// The [`quirks`] of one cell of a grid.
#[inline]
pub fn quirks_at(cell: IVec2) -> [f32; 4] {
    quirks(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32))
}
