//! Colours as worlds name and mix them.

use bevy::math::Vec4;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// An sRGB colour, with an opacity that is not multiplied in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    /// Nothing at all.
    pub const CLEAR: Self = Self([0; 4]);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xFFFFFF);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// The same colour with an opacity from 0 to 1.
    pub const fn with_opacity(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    /// Its channels from 0 to 1, with the opacity multiplied in.
    #[inline]
    pub fn premultiplied(self) -> Vec4 {
        let colour = Vec4::from(self.0.map(f32::from)) / 255.0;
        (colour * colour.w).with_w(colour.w)
    }

    /// The colour that is `share` (0 to 1) of the way to `other`.
    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let weight = ((share * 256.0) as u32).min(256);
        Self(std::array::from_fn(|channel| {
            ((u32::from(self.0[channel]) * (256 - weight) + u32::from(other.0[channel]) * weight) >> 8) as u8
        }))
    }

    /// The colour that is `turns` round a wheel of colours that all show on a dark ground.
    pub fn on_wheel(turns: f32) -> Self {
        const WHEEL: [u32; 9] =
            [0xFF6B6B, 0xFFA14F, 0xF2D64B, 0x8EDB5A, 0x35D6B0, 0x45B8F5, 0x8C8CFF, 0xE57BE8, 0xFF6B6B];
        Self::on_scale(&WHEEL.map(Self::hex), turns.rem_euclid(1.0))
    }

    /// The colour of a species with this hue. Neighbours differ in lightness too, so that they can be told apart.
    pub fn of_species(hue: u16) -> Self {
        let lightness = f32::from(hue % 5) / 4.0;
        let pure = Self::on_wheel(f32::from(hue) / 65_536.0);
        pure.mix(Self::BLACK, 0.25).mix(pure.mix(Self::WHITE, 0.35), lightness)
    }

    /// The colour at `position` (0 to 1) on a scale of two or more evenly spaced stops.
    #[inline]
    pub fn on_scale(stops: &[Self], position: f32) -> Self {
        let along = position.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let below = (along as usize).min(stops.len() - 2);
        stops[below].mix(stops[below + 1], along - below as f32)
    }
}
