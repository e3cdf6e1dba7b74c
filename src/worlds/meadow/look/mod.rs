//! How the meadow is shown: its picture, views, cards, portrait and charts.

pub mod charts;
pub mod drawing;
pub mod inspection;
pub mod portrait;
pub mod views;

use super::{Meadow, state::*};
use crate::prelude::*;

impl Look for Meadow {
    fn views(&self) -> Vec<View> {
        views::all()
    }

    fn bounds(&self, world: &World) -> Rect {
        world.resource::<Params>().bounds()
    }

    fn opening_area(&self, world: &World) -> Rect {
        drawing::busiest_area(world)
    }

    fn draw(&self, world: &World, viewport: &Viewport, canvas: &mut Canvas) {
        drawing::draw(world, viewport, canvas);
    }

    fn pick(&self, world: &World, viewport: &Viewport, at: Vec2) -> Option<OrganismId> {
        inspection::pick(world, viewport, at)
    }

    fn inspect(&self, world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
        inspection::card(world, viewport, id)
    }
}
