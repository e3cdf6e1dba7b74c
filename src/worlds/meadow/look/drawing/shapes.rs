//! Short ways to make sprites, and the noise that varies them.

use super::*;
pub use crate::view::{quirks, quirks_at, ramp, turned};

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
