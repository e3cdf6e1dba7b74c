//! The bar at each position: where each of its things stands, for drawing and for picking.

use super::{layout::Layout, *};

/// From afar a thing is drawn this many pixels tall, whatever its width, so that bars have a height.
const LEAST_RISE: f32 = 7.0;
/// Where bars would be narrower than this many pixels, only some positions are drawn.
const LEAST_WIDTH: f32 = 1.0;
/// A bar holds this many things before they are squeezed.
const ROOM: f32 = 12.0;

pub struct Stacks<'w> {
    pub layout: Layout,
    pub things: Occupants<'w>,
    places: &'w Places,
    /// Every position that is a multiple of this is drawn.
    stride: u32,
    /// The width of a bar.
    pub width: f32,
    rise: f32,
}

/// Where a thing stands.
#[derive(Clone, Copy)]
pub struct Placement {
    /// From the centre of the circle.
    pub distance: f32,
    pub height: f32,
}

impl<'w> Stacks<'w> {
    pub fn new(world: &'w World, viewport: &Viewport) -> Self {
        let layout = Layout::of(world);
        let stride = ((LEAST_WIDTH / (layout.pitch * viewport.scale)).ceil() as u32).clamp(1, layout.positions);
        let width = (layout.pitch * stride as f32).min(layout.headroom / ROOM);
        let rise = (LEAST_RISE / viewport.scale).max(width).min(layout.headroom / ROOM);
        Self { layout, things: Occupants::of(world), places: world.resource(), stride, width, rise }
    }

    /// The positions that are drawn, of those whose bars may reach into an area.
    pub fn positions_in(&self, area: Rect) -> impl Iterator<Item = u32> + use<> {
        let (span, positions, stride) = (self.layout.positions_in(area), self.layout.positions, self.stride);
        let first = span.start.rem_euclid(positions as i32) as u32;
        let end = first + span.len() as u32;
        let before_seam = (first.next_multiple_of(stride)..end.min(positions)).step_by(stride as usize);
        before_seam.chain((0..end.saturating_sub(positions)).step_by(stride as usize))
    }

    /// The things at a position from the ground up: plants, corpses, and then animals by type.
    pub fn at(&self, position: u32) -> impl ExactSizeIterator<Item = (Occupant, Placement)> + use<> {
        let mut sights: Vec<_> = self.places.at(position).collect();
        sights.sort_unstable_by_key(|sight| (sight.glimpse.kind(), self.things.id(sight.thing())));
        let (ground, height) = (self.layout.radius, self.rise.min(self.layout.headroom / sights.len() as f32));
        let placement = move |level: usize| Placement { distance: ground + (level as f32 + 0.5) * height, height };
        sights.into_iter().enumerate().map(move |(level, sight)| (sight.thing(), placement(level)))
    }

    pub fn pick(&self, at: Vec2) -> Option<OrganismId> {
        let nearest = (self.layout.position_toward(at) + self.stride / 2) / self.stride * self.stride;
        let mut stack = self.at(if nearest < self.layout.positions { nearest } else { 0 });
        let (thing, _) =
            stack.find(|(_, placement)| (placement.distance - at.length()).abs() <= placement.height / 2.0)?;
        Some(self.things.id(thing))
    }

    /// The way from the centre to a thing, which lags behind its position while it steps.
    pub fn outward(&self, thing: Occupant, viewport: &Viewport) -> Vec2 {
        let lag = match thing {
            Occupant::Animal(row) => f32::from(self.things.bodies[row].stepped) * (1.0 - viewport.blend),
            Occupant::Food(_) => 0.0,
        };
        self.layout.outward(self.things.position(thing) as f32 - lag)
    }
}
