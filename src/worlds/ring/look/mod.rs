//! How the ring is shown. No rule reads any of it.

pub mod band;
pub mod charts;
pub mod drawing;
pub mod editor;
pub mod inspection;
pub mod layout;
pub mod stacks;
pub mod views;
mod words;

use super::{Ring, state::*};
use crate::prelude::*;

impl Look for Ring {
    fn views(&self) -> Vec<View> {
        views::all()
    }

    fn bounds(&self, world: &World) -> Rect {
        layout::Layout::of(world).bounds
    }

    fn draw(&self, world: &World, viewport: &Viewport, canvas: &mut Canvas) {
        drawing::draw(world, viewport, canvas);
    }

    fn aim(&self, world: &World, point: Vec2) -> Vec2 {
        let layout = layout::Layout::of(world);
        layout.foot(layout.position_at(point))
    }

    fn pick(&self, world: &World, viewport: &Viewport, at: Vec2) -> Option<OrganismId> {
        stacks::Stacks::new(world, viewport).pick(at)
    }

    fn inspect(&self, world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
        inspection::card(world, viewport, id)
    }
}
