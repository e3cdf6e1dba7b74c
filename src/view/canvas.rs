//! What a world draws onto. The window and the PNG writer both show it.
//!
//! Lengths are in the world's own units unless they say otherwise. `y` grows downward, so a
//! positive angle turns clockwise.

use bevy::math::{Rect, UVec2, Vec2};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Membrane, Rgba};
use crate::basics::serde_with;

/// One picture of a world, painted in the order of its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Canvas {
    /// The colour behind everything.
    pub backdrop: Rgba,
    /// A few images: grids and fields.
    pub rasters: Vec<Raster>,
    /// Any number of small shapes: organisms.
    pub sprites: Vec<Sprite>,
    /// Up to some tens of thousands of soft shapes: bodies, seen from close by.
    pub membranes: Vec<Membrane>,
    /// Up to some hundreds of lines: gizmos and borders.
    pub outlines: Vec<Outline>,
    /// A few words. Only the window shows them.
    pub labels: Vec<Label>,
}

/// An image stretched over a rectangle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Raster {
    /// The part of the world that it covers.
    #[serde(with = "serde_with::rect")]
    pub area: Rect,
    /// Its width and height in pixels, each 1 to [`Self::MAX_SIDE`].
    #[serde(with = "serde_with::size")]
    pub size: UVec2,
    /// Its pixels, row by row from the top left.
    pub pixels: Vec<Rgba>,
    /// Whether pixels blend into each other when enlarged.
    pub smooth: bool,
}

impl Raster {
    /// The longest side that every graphics driver takes.
    pub const MAX_SIDE: u32 = 4096;

    /// An image whose pixels come from `colour`, which is given the place of each pixel's centre.
    pub fn paint(area: Rect, size: UVec2, smooth: bool, colour: impl Fn(Vec2) -> Rgba + Sync) -> Self {
        /// The fewest pixels that repay waking another thread.
        const LEAST_SHARE: usize = 1 << 15;
        let size = size.clamp(UVec2::ONE, UVec2::splat(Self::MAX_SIDE));
        let (pixel, width) = (area.size() / size.as_vec2(), size.x as usize);
        let mut pixels = vec![Rgba::CLEAR; size.element_product() as usize];
        pixels.par_chunks_mut(width).with_min_len(LEAST_SHARE / width).enumerate().for_each(|(y, row)| {
            for (own, x) in row.iter_mut().zip(0..) {
                *own = colour(area.min + (UVec2::new(x, y as u32).as_vec2() + 0.5) * pixel);
            }
        });
        Self { area, size, pixels, smooth }
    }
}

/// The form of a [`Sprite`]. `assets/sprites.wgsl` knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// An ellipse.
    Disc = 0,
    /// A rectangle.
    Block = 1,
    /// A rectangle with round corners, whose radius is half the smaller of the sprite's radii.
    Tile = 2,
    /// A triangle that points along the sprite's heading.
    Triangle = 3,
    /// A rhombus.
    Diamond = 4,
    /// An ellipse that fades out from its centre.
    Glow = 5,
}

/// A small filled shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    /// Its centre.
    #[serde(with = "serde_with::point")]
    pub at: Vec2,
    /// Half its size along its heading, and across it.
    #[serde(with = "serde_with::point")]
    pub radii: Vec2,
    /// The way that it points, as a unit vector.
    #[serde(with = "serde_with::point")]
    pub heading: Vec2,
    /// Its form.
    pub shape: Shape,
    /// Its colour.
    pub colour: Rgba,
}

impl Sprite {
    /// A shape as wide as it is long, pointing right.
    #[inline]
    pub fn new(shape: Shape, at: Vec2, radius: f32, colour: Rgba) -> Self {
        Self { at, radii: Vec2::splat(radius), heading: Vec2::X, shape, colour }
    }
}

/// A line through some points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// The points.
    #[serde(with = "serde_with::points")]
    pub points: Vec<Vec2>,
    /// Whether the last point joins the first.
    pub closed: bool,
    /// Its width in pixels.
    pub width: f32,
    /// Its colour.
    pub colour: Rgba,
}

impl Outline {
    /// A straight line.
    pub fn line(from: Vec2, to: Vec2, width: f32, colour: Rgba) -> Self {
        Self { points: vec![from, to], closed: false, width, colour }
    }

    /// A circle.
    pub fn circle(centre: Vec2, radius: f32, width: f32, colour: Rgba) -> Self {
        const SIDES: u8 = 48;
        let corner =
            |index| centre + radius * Vec2::from_angle(f32::from(index) / f32::from(SIDES) * std::f32::consts::TAU);
        Self { points: (0..SIDES).map(corner).collect(), closed: true, width, colour }
    }

    /// The edge of a rectangle.
    pub fn rectangle(Rect { min, max }: Rect, width: f32, colour: Rgba) -> Self {
        Self { points: vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], closed: true, width, colour }
    }
}

/// Text at a place in the world, of a fixed size on screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The centre of the text.
    #[serde(with = "serde_with::point")]
    pub at: Vec2,
    /// The text.
    pub text: String,
    /// Its colour.
    pub colour: Rgba,
}
