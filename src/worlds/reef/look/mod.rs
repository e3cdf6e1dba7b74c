//! How the reef is shown.

pub mod colours;

use super::{Reef, state::*};
use crate::prelude::*;

pub const LAYERS: &[&str] = &[];

impl Look for Reef {
    fn bounds(&self, world: &World) -> Rect {
        world.resource::<Params>().bounds()
    }

    fn draw(&self, world: &World, viewport: &Viewport, canvas: &mut Canvas) {
        let all = AnimalColumns::living(world);
        canvas.backdrop = Rgba::hex(0x06202C);
        for row in all.within(viewport.area.inflate(20.0)) {
            let colour =
                [colours::GRAZER, colours::BASKER, colours::HUNTER, colours::SCAVENGER][all.way_of_life(row) as usize];
            let at = all.positions[row].blended(viewport.blend);
            canvas.sprites.push(Sprite::new(Shape::Disc, at, all.vitals[row].radius(), colour));
        }
    }
}

pub fn portrait(_: &Params, genome: &Genome, canvas: &mut Canvas) -> Rect {
    canvas.sprites.push(Sprite::new(Shape::Disc, Vec2::ZERO, radius_of(genome.size), colours::GRAZER));
    Rect::from_center_size(Vec2::ZERO, Vec2::splat(4.0 * radius_of(genome.size)))
}
