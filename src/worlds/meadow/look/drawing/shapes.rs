//! Short ways to make sprites, and the noise that varies them.

use super::*;

/// What rims and shadows are mixed with.
pub const INK: Rgba = Rgba::hex(0x06120F);

pub fn disc(at: Vec2, radius: f32, colour: Rgba) -> Sprite {
    Sprite::new(Shape::Disc, at, radius, colour)
}

pub fn glow(at: Vec2, radius: f32, colour: Rgba) -> Sprite {
    Sprite::new(Shape::Glow, at, radius, colour)
}

/// A shape that points along `heading`, with these radii along and across.
pub fn aimed(shape: Shape, at: Vec2, heading: Vec2, radii: [f32; 2], colour: Rgba) -> Sprite {
    Sprite { at, radii: radii.into(), heading, shape, colour }
}

/// A shape that reaches from `root` along `heading`, for this length and with this width.
pub fn sprig(shape: Shape, root: Vec2, heading: Vec2, [length, width]: [f32; 2], colour: Rgba) -> Sprite {
    aimed(shape, root + heading * length / 2.0, heading, [length / 2.0, width / 2.0], colour)
}

pub fn turned(heading: Vec2, angle: f32) -> Vec2 {
    Vec2::from_angle(angle).rotate(heading)
}

/// From 0 at `from` to 1 at `to`.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// Four unrelated numbers from 0 to 1, always the same for one key.
#[inline]
pub fn quirks(key: u64) -> [f32; 4] {
    let bits = xxhash_rust::xxh3::xxh3_64(&key.to_le_bytes());
    [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65_536.0)
}

#[inline]
pub fn quirks_at(cell: IVec2) -> [f32; 4] {
    quirks(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32))
}

/// Smooth noise from 0 to 1, with features about 1 across.
#[inline]
pub fn noise(at: Vec2) -> f32 {
    // Askew, so that the lattice does not show, and shifted, so that a cast rounds down.
    let at = at.rotate(Vec2::new(0.8, 0.6)) + 4096.0;
    let cell = at.as_ivec2();
    let part = at - cell.as_vec2();
    let ease = part * part * (3.0 - 2.0 * part);
    let along = |y| quirks_at(cell + IVec2::new(0, y))[0].lerp(quirks_at(cell + IVec2::new(1, y))[0], ease.x);
    along(0).lerp(along(1), ease.y)
}
