//! The shapes in which scenes give safe areas and walls.

use serde::{Deserialize, Serialize};

use super::{Site, Size};
use crate::prelude::*;

/// A part of the grid, in shares of its width and height, so that it suits a grid of any size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Area {
    /// Its west, south, east and north sides.
    Rectangle(f32, f32, f32, f32),
    /// Its centre, and its radius as a share of the shorter side.
    Circle(f32, f32, f32),
}

impl Area {
    /// The rectangle around it, in sites.
    fn frame(self, size: Size) -> Rect {
        let extent = size.bounds().max;
        match self {
            Self::Rectangle(west, south, east, north) => {
                Rect::from_corners(Vec2::new(west, south) * extent, Vec2::new(east, north) * extent)
            }
            Self::Circle(x, y, radius) => {
                Rect::from_center_half_size(Vec2::new(x, y) * extent, Vec2::splat(radius * extent.min_element()))
            }
        }
    }

    /// Whether the middle of a site is in it.
    #[inline]
    pub fn holds(self, size: Size, site: Site) -> bool {
        let (frame, middle) = (self.frame(size), site.point().as_vec2() + 0.5);
        match self {
            Self::Rectangle(..) => frame.contains(middle),
            Self::Circle(..) => middle.distance_squared(frame.center()) <= frame.half_size().x * frame.half_size().x,
        }
    }

    pub fn sites(self, size: Size) -> impl Iterator<Item = Site> {
        size.sites_in(self.frame(size).as_irect()).filter(move |&site| self.holds(size, site))
    }

    /// No fewer than the number of its sites.
    pub fn most_sites(self, size: Size) -> usize {
        (self.frame(size).size() + 2.0).element_product() as usize
    }
}
