//! A soft, translucent shape that can swell and bend: a body, a fin, a leaf, a thorn or a light.
//!
//! [`Membrane::shade`] says how it looks, and `assets/membranes.wgsl` says the same to the graphics card.

use bevy::math::{FloatExt, Vec2, Vec4, vec2};
use serde::{Deserialize, Serialize};

use super::Rgba;
use crate::basics::serde_with;

/// How a [`Membrane`] meets what lies behind it. `assets/membranes.wgsl` knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    /// It has a crisp edge, toward which it takes the colour of its rim, as a drop of jelly does.
    Jelly = 0,
    /// It fades out from its middle.
    Mist = 1,
    /// It fades out from its middle, and only adds light.
    Light = 2,
}

/// An ellipse from a root to a tip, whose width and midline vary along it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Membrane {
    /// Where it starts.
    #[serde(with = "serde_with::point")]
    pub root: Vec2,
    /// The way from the root to where the tip would be with no bend.
    #[serde(with = "serde_with::point")]
    pub axis: Vec2,
    /// Half its width, as a Bézier curve from root to tip. Three alike give an ellipse, and 0 a point at that end.
    pub girth: [f32; 3],
    /// How far its midline lies clockwise of the axis, as a Bézier curve that starts from 0 at the root.
    pub bend: [f32; 3],
    /// The ribs that are crossed from root to tip, and from midline to edge. Both at once give chevrons.
    pub ribs: [f32; 2],
    /// Its colour at the root and at the tip.
    pub fill: [Rgba; 2],
    /// The colour of its edge.
    pub rim: Rgba,
    /// The colour of its ribs.
    pub rib: Rgba,
    /// How it meets what lies behind it.
    pub finish: Finish,
}

impl Membrane {
    /// A straight shape of one colour.
    #[inline]
    pub fn new(root: Vec2, axis: Vec2, girth: [f32; 3], colour: Rgba) -> Self {
        let (fill, finish) = ([colour; 2], Finish::Jelly);
        Self { root, axis, girth, bend: [0.0; 3], ribs: [0.0; 2], fill, rim: colour, rib: Rgba::CLEAR, finish }
    }

    /// A circle of one colour.
    #[inline]
    pub fn round(centre: Vec2, radius: f32, colour: Rgba, finish: Finish) -> Self {
        Self { finish, ..Self::new(centre - Vec2::X * radius, Vec2::X * 2.0 * radius, [radius; 3], colour) }
    }

    /// The same shape, so many times as large about the origin.
    #[inline]
    pub fn scaled(self, by: f32) -> Self {
        let (girth, bend) = (self.girth.map(|girth| girth * by), self.bend.map(|bend| bend * by));
        Self { root: self.root * by, axis: self.axis * by, girth, bend, ..self }
    }

    /// The point that is `along` (0 to 1) from root to tip, and `across` (-1 to 1) from edge to edge.
    #[inline]
    pub fn point(&self, along: f32, across: f32) -> Vec2 {
        let aside = self.midline(along).0 + across * self.girth_at(along).0 * roundness(along);
        self.root + self.axis * along + self.axis.normalize_or_zero().perp() * aside
    }

    /// The least and the most that any of it lies clockwise of the axis.
    pub fn span(&self) -> [f32; 2] {
        let widest = self.girth.into_iter().fold(0.0, f32::max);
        [self.bend.into_iter().fold(0.0, f32::min) - widest, self.bend.into_iter().fold(0.0, f32::max) + widest]
    }

    /// With lengths in pixels: the colour, with its opacity multiplied in, of a pixel that is `at.x` along the axis
    /// and `at.y` clockwise of it.
    pub fn shade(&self, at: Vec2) -> Vec4 {
        let length = self.axis.length();
        // The very ends are too steep to measure from.
        let margin = (0.3 / length).min(0.5);
        let along = (at.x / length).max(margin).min(1.0 - margin);
        let ((girth, swelling), (midline, veer), round) = (self.girth_at(along), self.midline(along), roundness(along));
        let (half, aside) = ((girth * round).max(1e-4), at.y - midline);
        let slope = (swelling * round + girth * (2.0 - 4.0 * along) / round + veer * aside.signum()) / length;
        let past = |edge: f32| (0.5 - (aside.abs() - edge) / vec2(1.0, slope).length()).clamp(0.0, 1.0);
        let cover = (past(half) - past(-half)) * (0.5 + at.x.min(length - at.x)).clamp(0.0, 1.0);
        if cover <= 0.0 {
            return Vec4::ZERO;
        }

        let across = (aside.abs() / half).min(1.0);
        // As if it were a ball: 1 in the middle, and 0 at the edge.
        let depth = round * (1.0 - across * across).sqrt();
        let fill = self.fill[0].premultiplied().lerp(self.fill[1].premultiplied(), along);
        if self.finish != Finish::Jelly {
            let near = 1.0 - (1.0 - depth * depth).max(0.0).sqrt();
            let haze = fill * near * near;
            return if self.finish == Finish::Light { haze.with_w(0.0) } else { haze };
        }
        let wave = (2.0 * (self.ribs[0] * along + self.ribs[1] * across).rem_euclid(1.0) - 1.0).abs();
        // Ribs that are too fine for the pixels fade to their mean.
        let blur = (4.0 * vec2(self.ribs[0] / length, self.ribs[1] / half).length() - 1.0).clamp(0.0, 1.0);
        let rib = self.rib.premultiplied() * (wave * wave * wave).lerp(0.25, blur);
        let skin = fill.lerp(self.rim.premultiplied(), (1.0 - depth) * (1.0 - depth));
        (rib + skin * (1.0 - rib.w)) * cover
    }

    /// The girth, and how fast it changes.
    #[inline]
    fn girth_at(&self, along: f32) -> (f32, f32) {
        quadratic(self.girth, along)
    }

    /// How far the midline is from the axis, and how fast that changes.
    #[inline]
    fn midline(&self, along: f32) -> (f32, f32) {
        let [first, second, tip] = self.bend;
        let (early, late) = (quadratic([0.0, first, second], along).0, quadratic([first, second, tip], along).0);
        (early.lerp(late, along), 3.0 * (late - early))
    }
}

/// The width of a circle, from 0 at its ends to 1.
#[inline]
fn roundness(along: f32) -> f32 {
    2.0 * (along * (1.0 - along)).max(0.0).sqrt()
}

/// The value and the slope of a Bézier curve.
#[inline]
fn quadratic([start, middle, end]: [f32; 3], along: f32) -> (f32, f32) {
    let (early, late) = (start.lerp(middle, along), middle.lerp(end, along));
    (early.lerp(late, along), 2.0 * (late - early))
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    /// The sum of its pixels.
    fn total(membrane: &Membrane) -> Vec4 {
        let pixels = (-60..60i8).flat_map(|y| (-1..=membrane.axis.x as i8).map(move |x| vec2(x.into(), y.into())));
        pixels.map(|pixel| membrane.shade(pixel + 0.5)).sum()
    }

    #[test]
    fn it_covers_the_area_of_its_ellipse_however_thin_or_bent() {
        for (girth, bend) in [(20.0, [0.0; 3]), (0.2, [0.0; 3]), (6.0, [12.0, -9.0, 5.0])] {
            let membrane = Membrane { bend, ..Membrane::new(Vec2::ZERO, Vec2::X * 80.0, [girth; 3], Rgba::WHITE) };
            let share = total(&membrane).w / (PI * 40.0 * girth);
            assert!((0.97..1.03).contains(&share), "a girth of {girth} covers {share} of its area");
        }
    }

    #[test]
    fn a_light_hides_nothing_and_a_mist_does() {
        let [light, mist] = [Finish::Light, Finish::Mist]
            .map(|finish| total(&Membrane::round(Vec2::X * 20.0, 20.0, Rgba::WHITE, finish)));
        assert_eq!((light.truncate(), light.w), (mist.truncate(), 0.0));
        assert!(light.x > 100.0 && mist.w > 100.0);
    }
}
