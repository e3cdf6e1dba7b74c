//! Where the circle and the band lie in the picture.
//!
//! The circle is about the origin, with position 0 at the top. Positions are one unit apart, or more on a short ring.

use std::{f32::consts::TAU, ops::Range};

use super::*;

const LEAST_CIRCUMFERENCE: f32 = 160.0;
/// A longer ring is followed only this far by the band, since a streak would be too thin to see.
const MAX_BREADTH: u32 = 1500;

/// The number of positions, from 0, that the band follows.
pub fn band_breadth(positions: u32) -> u32 {
    positions.min(MAX_BREADTH)
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub positions: u32,
    pub radius: f32,
    /// The distance between two positions.
    pub pitch: f32,
    /// The height that a bar may reach.
    pub headroom: f32,
    /// Time runs to the right in it, and positions downward.
    pub band: Rect,
    pub bounds: Rect,
}

impl Layout {
    pub fn of(world: &World) -> Self {
        let positions = world.resource::<Params>().positions;
        let circumference = LEAST_CIRCUMFERENCE.max(positions as f32);
        let radius = circumference / TAU;
        let in_radii =
            |left, top, right, bottom| Rect::from_corners(vec2(left, top) * radius, vec2(right, bottom) * radius);
        Self {
            positions,
            radius,
            pitch: circumference / positions as f32,
            headroom: 0.36 * radius,
            band: in_radii(1.56, -1.4, 2.96, 1.4),
            bounds: in_radii(-1.42, -1.62, 3.02, 1.62),
        }
    }

    /// The foot of a position's bar.
    pub fn foot(&self, position: u32) -> Vec2 {
        self.outward(position as f32) * self.radius
    }

    /// The unit vector from the centre toward a position, which may have a fraction.
    pub fn outward(&self, position: f32) -> Vec2 {
        -Vec2::from_angle(position / self.positions as f32 * TAU).perp()
    }

    /// How far round the circle a point lies, from -0.5 to 0.5.
    pub fn turns(point: Vec2) -> f32 {
        point.perp().to_angle() / TAU
    }

    /// The position whose bar is nearest to a point.
    pub fn position_toward(&self, point: Vec2) -> u32 {
        // Through `libm`, since it decides where a click spawns.
        let turns = libm::atan2f(point.x, -point.y) / TAU;
        ((turns * self.positions as f32).round() as i32).rem_euclid(self.positions as i32) as u32
    }

    /// The position that a point stands for, in the band or round the circle.
    pub fn position_at(&self, point: Vec2) -> u32 {
        if !self.band.contains(point) {
            return self.position_toward(point);
        }
        let rows = band_breadth(self.positions);
        (((point.y - self.band.min.y) / self.band.height() * rows as f32) as u32).min(rows - 1)
    }

    /// The positions, some of them perhaps a lap out, whose bars may reach into an area.
    pub fn positions_in(&self, area: Rect) -> Range<i32> {
        let area = area.inflate(self.pitch.min(self.radius / 8.0));
        let corners = [area.min, area.max, vec2(area.min.x, area.max.y), vec2(area.max.x, area.min.y)];
        let nearest = Vec2::ZERO.clamp(area.min, area.max).length();
        if nearest > self.radius + self.headroom || corners.iter().all(|corner| corner.length() < self.radius) {
            return 0..0;
        }
        if nearest == 0.0 {
            return 0..self.positions as i32;
        }
        let turns = corners.map(|corner| Self::turns(area.center()) + area.center().angle_to(corner) / TAU);
        let [first, last] =
            [f32::min, f32::max].map(|most| turns.into_iter().fold(turns[0], most) * self.positions as f32);
        first.floor() as i32..(last.ceil() as i32 + 1).min(first.floor() as i32 + self.positions as i32)
    }
}
