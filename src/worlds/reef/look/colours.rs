//! The colours that the picture, the charts and the tools share.

use crate::view::Rgba;

pub const GRAZER: Rgba = Rgba::hex(0x6FD3F2);
pub const BASKER: Rgba = Rgba::hex(0xC6E86B);
pub const HUNTER: Rgba = Rgba::hex(0xFF6B5E);
pub const SCAVENGER: Rgba = Rgba::hex(0xC9A2F2);
pub const ALGAE: Rgba = Rgba::hex(0x3FB984);
pub const MEAT: Rgba = Rgba::hex(0xC98A7A);
