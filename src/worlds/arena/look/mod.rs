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
        let (grid, creatures) = (world.resource::<Grid>(), CreatureColumns::of(world));
        let size = grid.size();
        // Creatures are small and quick, so one beside the pointer counts too.
        let nearby = size.sites_around(size.under(at), 1.5).filter(|&site| grid.occupant(site).is_some());
        let distance = |site| size.in_picture(site).distance_squared(at);
        let nearest = nearby.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
        Some(creatures.ids[grid.occupant(nearest)?])
    }

    fn inspect(&self, world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
        inspection::card(world, viewport, id)
    }
}
