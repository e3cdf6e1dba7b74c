//! The window's icon: three cells in a drop of water.

use bevy::{ecs::system::NonSendMarker, math::Rect, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

use crate::{
    picture,
    view::{Canvas, Rgba, Shape, Sprite},
};

const SIDE: u32 = 64;

/// Windows are only to be touched from the main thread, which the marker keeps it on.
pub fn set(mut created: MessageReader<WindowCreated>, _: NonSendMarker) {
    for WindowCreated { window } in created.read() {
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(*window).map(|window| window.set_window_icon(icon())));
    }
}

fn icon() -> Option<Icon> {
    let discs = [
        (0.0, 0.0, 1.0, 0x11607A),
        (-0.3, -0.3, 0.36, 0x6FE07A),
        (0.4, 0.0, 0.26, 0xFF4F5E),
        (-0.1, 0.48, 0.22, 0xF2D64B),
    ];
    let sprites = discs.map(|(x, y, radius, rgb)| Sprite::new(Shape::Disc, Vec2::new(x, y), radius, Rgba::hex(rgb)));
    let canvas = Canvas { sprites: sprites.into(), ..default() };
    let pixmap =
        picture::pixels(&canvas, &picture::viewport(Rect::new(-1.0, -1.0, 1.0, 1.0), SIDE), UVec2::splat(SIDE));
    Icon::from_rgba(pixmap.take_demultiplied(), SIDE, SIDE).ok()
}
