//! How the arena is drawn, inspected, edited and charted.

pub mod charts;
pub mod drawing;
pub mod editor;
pub mod inspection;
pub mod views;

use super::{Arena, state::*};
use crate::prelude::*;

impl Look for Arena {
    fn views(&self) -> Vec<View> {
        views::all()
    }

    fn bounds(&self, world: &World) -> Rect {
        world.resource::<Grid>().size().bounds()
    }

    fn draw(&self, world: &World, viewport: &Viewport, canvas: &mut Canvas) {
        drawing::draw(world, viewport, canvas);
    }

    fn pick(&self, world: &World, _: &Viewport, at: Vec2) -> Option<OrganismId> {
        inspection::pick(world, at)
    }

    fn inspect(&self, world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
        inspection::card(world, viewport, id)
    }
}
