//! One animal, drawn from its genes: a soft trunk, and each part at its angle and size in a shape of its kind.
//!
//! Lengths here are in radii of the trunk, with the nose toward `x`.

mod armour;
mod feeding;
mod senses;
mod swimming;
mod trunk;

use super::{
    colours::{INK, IVORY, MEAT},
    *,
};

/// No part reaches further than this from the middle, nor does the glow of a lantern show there.
pub const REACH: f32 = 7.0;

/// What an animal is doing, and how it is seen. Shares are from 0 to 1.
#[derive(Clone, Copy)]
pub struct Pose {
    pub at: Vec2,
    pub heading: Vec2,
    /// Of the trunk, in the world's units.
    pub radius: f32,
    /// The radius in pixels, which decides how much is worth drawing.
    pub pixels: f32,
    /// The phase of its stroke, in radians.
    pub phase: f32,
    /// How hard it swims.
    pub effort: f32,
    /// How hard it turns, from -1 to 1.
    pub turn: f32,
    /// How hard its jets blow.
    pub burst: f32,
    /// How wide its jaws are.
    pub gape: f32,
    /// How far the cloud from its last bite has spread. At 1 it is gone.
    pub splash: f32,
    pub stunned: bool,
    /// The share of its store that is full.
    pub energy: f32,
    /// The share of its stomach that is full.
    pub meal: f32,
    /// The colour of its trunk.
    pub coat: Rgba,
    /// The share of the coat's colour that all else takes.
    pub tint: f32,
}

impl Pose {
    /// A healthy animal at the origin, swimming to the right, in every detail.
    pub fn model(radius: f32, coat: Rgba) -> Self {
        Self {
            at: Vec2::ZERO,
            heading: Vec2::X,
            radius,
            pixels: f32::MAX,
            phase: 0.6,
            effort: 0.6,
            turn: 0.0,
            burst: 0.0,
            gape: 0.7,
            splash: 1.0,
            stunned: false,
            energy: 0.6,
            meal: 0.0,
            coat,
            tint: 0.0,
        }
    }
}

/// How much of an animal is drawn.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    /// Only what shapes its outline.
    Sketch,
    Plain,
    Fine,
}

pub fn draw(genome: &Genome, pose: &Pose, membranes: &mut Vec<Membrane>) {
    use PartKind::*;
    let detail = match pose.pixels {
        ..3.2 => Detail::Sketch,
        ..8.0 => Detail::Plain,
        _ => Detail::Fine,
    };
    let mut figure = Figure { genome, pose, detail, trunk: trunk::outline(genome, pose), membranes };
    // From below to above.
    figure.each(Lantern, senses::halo);
    figure.each(Frond, feeding::frond);
    figure.each(Tail, swimming::tail);
    figure.each(Fin, swimming::fin);
    figure.each(Filter, feeding::filter);
    figure.each(Jet, swimming::jet);
    figure.each(Spine, armour::spines);
    trunk::draw(&mut figure);
    figure.each(Jaw, feeding::splash);
    figure.each(Shell, armour::shell);
    figure.each(Jaw, feeding::jaw);
    figure.each(Eye, senses::eye);
    figure.each(Lantern, senses::lantern);
    if pose.stunned && detail > Detail::Sketch {
        trunk::daze(&mut figure);
    }
}

/// An animal that is being drawn.
struct Figure<'a> {
    genome: &'a Genome,
    pose: &'a Pose,
    detail: Detail,
    /// From nose to rear.
    trunk: Membrane,
    membranes: &'a mut Vec<Membrane>,
}

/// One of the two halves of a part.
#[derive(Clone, Copy)]
struct Limb<'a> {
    part: &'a Part,
    /// From the nose, in radians.
    angle: f32,
    /// 1 or -1.
    side: f32,
    /// How many parts of its kind come before it, so that those at one angle need not hide each other.
    rank: f32,
}

impl Figure<'_> {
    fn each(&mut self, kind: PartKind, draw: fn(&mut Self, Limb)) {
        for (part, rank) in self.genome.parts_of(kind).zip(0u8..) {
            for side in [-1.0, 1.0] {
                draw(self, Limb { part, angle: part.angle.to_radians(), side, rank: rank.into() });
            }
        }
    }

    /// The place at an angle from the nose, and a share of the way `out` from the midline to the skin.
    fn place(&self, angle: f32, side: f32, out: f32) -> Vec2 {
        let ahead = 0.5 * ops::cos(angle);
        let (middle, skin) = (self.trunk.point(0.5 - ahead, 0.0), self.trunk.point(0.5 - ahead, -side));
        self.trunk.point(0.5 - out.min(1.0) * ahead, 0.0) + (skin - middle) * out
    }

    /// From -1 to 1: a wave at `pace` times the stroke's, which comes `lag` radians late.
    fn wave(&self, pace: f32, lag: f32) -> f32 {
        ops::sin(self.pose.phase * pace - lag)
    }

    /// The colour of a kind of part, in this view.
    fn colour(&self, kind: PartKind) -> Rgba {
        self.tinted(colours::of_part(kind))
    }

    fn tinted(&self, colour: Rgba) -> Rgba {
        colour.mix(self.pose.coat, self.pose.tint)
    }

    fn add(&mut self, membrane: Membrane) {
        let (Pose { at, heading, .. }, own) = (*self.pose, membrane.scaled(self.pose.radius));
        self.membranes.push(Membrane { root: at + heading.rotate(own.root), axis: heading.rotate(own.axis), ..own });
    }

    fn add_round(&mut self, centre: Vec2, radius: f32, colour: Rgba, finish: Finish) {
        self.add(Membrane::round(centre, radius, colour, finish));
    }
}

impl Limb<'_> {
    /// Its length against that of a part of size 1.
    fn scale(&self) -> f32 {
        self.part.size.sqrt()
    }

    /// The angles at which its arc starts and ends.
    fn arc(&self) -> [f32; 2] {
        self.part.span().map(f32::to_radians)
    }

    /// Its angle, kept `gap` from the nose and the rear so that the two halves stand apart.
    fn splayed(&self, gap: f32) -> f32 {
        gap.lerp(PI - gap, self.angle / PI)
    }

    /// The way at an angle from the nose, on its side.
    fn way(&self, angle: f32) -> Vec2 {
        Vec2::from_angle(angle) * vec2(1.0, self.side)
    }

    /// A shape that grows from `root` at an angle. Its girth and its bend toward the rear are shares of its length.
    fn shoot(&self, root: Vec2, angle: f32, length: f32, girth: [f32; 3], bend: [f32; 3]) -> Membrane {
        Membrane {
            bend: bend.map(|bend| bend * length * self.side),
            ..Membrane::new(root, self.way(angle) * length, girth.map(|girth| girth * length), Rgba::CLEAR)
        }
    }
}
