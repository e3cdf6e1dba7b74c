//! The reef's colours: one for each kind of part and each way of life, wherever it is shown.

use super::*;

/// What shadows are mixed with.
pub const INK: Rgba = Rgba::hex(0x06101E);
pub const IVORY: Rgba = Rgba::hex(0xFFF4E0);
pub const GRAZER: Rgba = Rgba::hex(0x6FE0F2);
pub const BASKER: Rgba = Rgba::hex(0xC2EE4E);
pub const HUNTER: Rgba = Rgba::hex(0xFF5A4C);
pub const SCAVENGER: Rgba = Rgba::hex(0xC58CFF);
pub const MEAT: Rgba = Rgba::hex(0xE8506A);
pub const ALGAE: Rgba = Rgba::hex(0x3FBF7A);
/// From a gut that suits plants to one that suits meat.
pub const GUT: &[Rgba] = &[Rgba::hex(0x4BE39A), Rgba::hex(0xFFC24D), Rgba::hex(0xFF3B3B)];
/// Dim water, which is behind a portrait too.
pub const WATER: Rgba = Rgba::hex(0x071A2E);

pub const fn of_part(kind: PartKind) -> Rgba {
    Rgba::hex(match kind {
        PartKind::Filter => 0xA6FFE6,
        PartKind::Frond => 0xB4E84A,
        PartKind::Jaw => 0xFF4438,
        PartKind::Tail => 0xB9C8FF,
        PartKind::Jet => 0xA974FF,
        PartKind::Fin => 0x52BDFF,
        PartKind::Shell => 0xF5B759,
        PartKind::Spine => 0xFF9FDC,
        PartKind::Eye => 0xF4FBFF,
        PartKind::Lantern => 0xFFEE7A,
    })
}

pub const fn of_way(way: WayOfLife) -> Rgba {
    [GRAZER, BASKER, HUNTER, SCAVENGER][way as usize]
}

pub const fn of_food(food: Food) -> Rgba {
    [ALGAE, Rgba::hex(0xFFE27A), HUNTER, Rgba::hex(0xC98A7A)][food as usize]
}

/// The colour that the colour genes give. Grey is pearl, and a little drift from it is already vivid.
#[inline]
pub fn pigment(genes: [f32; 3]) -> Rgba {
    const PEARL: Vec3 = Vec3::new(0.62, 0.76, 0.9);
    let genes = Vec3::from(genes);
    let drift = genes - genes.element_sum() / 3.0;
    let raw = (PEARL + drift * (4.0 / (1.0 + 5.0 * drift.length()))).max(Vec3::splat(0.15));
    let colour = raw * (0.85 + 0.05 * genes.element_sum()) / raw.max_element();
    Rgba((colour.extend(1.0) * 255.0).to_array().map(|channel| channel as u8))
}
