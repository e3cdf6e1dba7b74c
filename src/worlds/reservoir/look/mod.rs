//! How the reservoir is shown. Nothing here changes it.

pub mod charts;
pub mod commands;
pub mod drawing;
pub mod editor;
pub mod inspection;
pub mod views;
mod water;

use super::{Reservoir, state::*};
use crate::prelude::*;

impl Look for Reservoir {
    fn views(&self) -> Vec<View> {
        views::all()
    }

    fn bounds(&self, world: &World) -> Rect {
        world.resource::<Grid>().bounds()
    }

    fn draw(&self, world: &World, viewport: &Viewport, canvas: &mut Canvas) {
        drawing::draw(world, viewport, canvas);
    }

    fn pick(&self, world: &World, _: &Viewport, at: Vec2) -> Option<OrganismId> {
        let grid = world.resource::<Grid>();
        Some(Pieces::of(world).ids[grid.entry(grid.site_at(at)?).thing()?])
    }

    fn inspect(&self, world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
        inspection::card(world, viewport, id)
    }
}
