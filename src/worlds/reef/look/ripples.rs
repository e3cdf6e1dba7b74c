//! The patterns in the water: the net of light that waves cast, and the clouds that algae drift in.

use std::sync::LazyLock;

use super::*;

/// The side of a tile, in its own pixels.
const SIDE: usize = 256;
/// The meshes of the net along the side of a tile.
const MESHES: i32 = 10;
/// The width of a mesh, in the world's units.
pub const MESH: f32 = 46.0;

static NET: LazyLock<Tile> = LazyLock::new(|| Tile::paint(net));
static CLOUDS: LazyLock<Tile> = LazyLock::new(|| Tile::paint(clouds));

/// The water at one moment.
pub struct Ripples {
    /// In ticks.
    time: f32,
    net: &'static Tile,
    clouds: &'static Tile,
}

impl Ripples {
    pub fn at(time: f32) -> Self {
        Self { time, net: &NET, clouds: &CLOUDS }
    }

    /// How bright the net of light is at a place, and how thick the clouds are: each from 0 to about 1.
    #[inline]
    pub fn sample(&self, at: Vec2) -> (f32, f32) {
        let (at, time) = (at / MESH, self.time);
        let swell =
            vec2(swing(0.31 * at.y + 0.13 * at.x + time / 410.0), swing(0.27 * at.x - 0.1 * at.y - time / 530.0));
        let first = self.net.sample(at + 0.16 * swell + time * vec2(0.0011, 0.0006));
        let second = self.net.sample(at.rotate(vec2(0.58, 0.44)) - 0.13 * swell + time * vec2(-0.0009, 0.0005));
        (0.3 * (first + second) + 0.9 * first * second, self.clouds.sample(0.8 * at + 0.04 * swell))
    }
}

/// Nearly a sine, with a period of 1.
#[inline]
pub fn swing(turns: f32) -> f32 {
    // Shifted, so that a cast rounds down.
    let turns = turns + 4096.0;
    let part = 2.0 * (turns - turns as i32 as f32) - 1.0;
    4.0 * part * (1.0 - part.abs())
}

/// A square of values that repeats without a seam. Places on it are in meshes.
struct Tile(Vec<u8>);

impl Tile {
    fn paint(value: fn(Vec2) -> f32) -> Self {
        let place = |index: usize| vec2((index % SIDE) as f32, (index / SIDE) as f32) * MESHES as f32 / SIDE as f32;
        Self((0..SIDE * SIDE).map(|index| (255.0 * value(place(index))) as u8).collect())
    }

    #[inline]
    fn sample(&self, at: Vec2) -> f32 {
        let at = at * (SIDE as f32 / MESHES as f32) + (64 * SIDE) as f32;
        let (corner, part) = (at.as_ivec2(), at - at.as_ivec2().as_vec2());
        let value = |x: i32, y: i32| f32::from(self.0[y as usize % SIDE * SIDE + x as usize % SIDE]);
        let along = |y| value(corner.x, y).lerp(value(corner.x + 1, y), part.x);
        along(corner.y).lerp(along(corner.y + 1), part.y) / 255.0
    }
}

/// Bright where two or more of some scattered points are about as near as each other.
fn net(at: Vec2) -> f32 {
    // Warped by whole waves to a tile, so that the meshes curve and still meet at its edges.
    let warp = |waves: Vec2| swing(at.dot(waves) / MESHES as f32);
    let at = at
        + 1.0
        + 0.085 * vec2(warp(vec2(3.0, 7.0)) + warp(vec2(-6.0, 5.0)), warp(vec2(8.0, -2.0)) + warp(vec2(5.0, 6.0)));
    let (mut sum, mut most) = (0.0, 0.0f32);
    for cell in (-2..=2).flat_map(|y| (-2..=2).map(move |x| at.as_ivec2() + ivec2(x, y))) {
        let [x, y, ..] = quirks_at(cell.rem_euclid(IVec2::splat(MESHES)));
        let pull = (0.05 + at.distance_squared(cell.as_vec2() + 0.1 + 0.8 * vec2(x, y))).powi(-4);
        (sum, most) = (sum + pull, most.max(pull));
    }
    (1.55 * (1.0 - most / sum)).powi(2).min(1.0)
}

fn clouds(at: Vec2) -> f32 {
    let octave = |fineness: i32| {
        let at = at * fineness as f32;
        let (cell, part) = (at.as_ivec2(), at.fract());
        let ease = part * part * (3.0 - 2.0 * part);
        let value = |x, y| quirks_at((cell + ivec2(x, y)) % (MESHES * fineness) + 100 * fineness)[0];
        let along = |y| value(0, y).lerp(value(1, y), ease.x);
        along(0).lerp(along(1), ease.y)
    };
    0.4 * octave(2) + 0.35 * octave(3) + 0.25 * octave(7)
}
