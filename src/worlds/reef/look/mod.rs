//! How the reef is shown: its picture, its views, and what there is to read about an animal.

mod body;
pub mod brain;
pub mod colours;
mod drawing;
mod gizmos;
mod inspection;
mod meat;
mod opening;
mod portrait;
mod posing;
mod ripples;
#[cfg(test)]
mod tests;
mod views;
mod water;

use std::f32::consts::{PI, TAU};

pub use self::{drawing::LAYERS, portrait::portrait};
use super::{Reef, state::*};
use crate::{
    prelude::*,
    view::{Finish, Membrane, quirks, quirks_at, ramp, turned},
};

impl Look for Reef {
    fn views(&self) -> Vec<View> {
        views::all()
    }

    fn bounds(&self, world: &World) -> Rect {
        world.resource::<Params>().bounds()
    }

    fn opening_area(&self, world: &World) -> Rect {
        opening::brightest_area(world)
    }

    fn draw(&self, world: &World, viewport: &Viewport, canvas: &mut Canvas) {
        drawing::draw(&Scenery::new(world, viewport), canvas);
    }

    fn pick(&self, world: &World, viewport: &Viewport, at: Vec2) -> Option<OrganismId> {
        inspection::pick(&Scenery::new(world, viewport), at)
    }

    fn inspect(&self, world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
        inspection::inspect(&Scenery::new(world, viewport), id)
    }
}

/// What every part of the picture draws from.
struct Scenery<'w> {
    world: &'w World,
    params: &'w Params,
    viewport: &'w Viewport,
    animals: AnimalColumns<'w>,
    palette: views::Palette<'w>,
    /// In ticks. It wraps round, so that it stays precise.
    time: f32,
    /// The ticks since the last beat began, from 0 to a whole beat.
    into_beat: f32,
}

impl<'w> Scenery<'w> {
    fn new(world: &'w World, viewport: &'w Viewport) -> Self {
        let (tick, beat) = (world.resource::<Clock>().tick, Tick::from(BEAT));
        Self {
            world,
            params: world.resource(),
            viewport,
            animals: AnimalColumns::living(world),
            palette: views::Palette::new(world, viewport),
            time: (tick % (1 << 16)) as f32 + viewport.blend,
            into_beat: ((tick % beat + beat - 1) % beat) as f32 + viewport.blend,
        }
    }

    /// Where an animal is drawn.
    #[inline]
    fn place(&self, row: Row<Animal>) -> Vec2 {
        self.animals.positions[row].blended(self.viewport.blend)
    }

    /// The ticks that have passed, to a fraction, by a count that moves on a whole beat ahead of time.
    fn elapsed(&self, count: f32) -> f32 {
        count - f32::from(BEAT) + self.into_beat
    }
}
