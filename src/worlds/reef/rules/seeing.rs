//! What one eye takes in: the nearest of each kind in its arc, and the algae on each side.

use super::*;
use crate::spatial::{Tally, from_steps, in_steps};

/// One eye of one animal.
#[derive(Clone, Copy)]
pub struct Gaze {
    pub eye: Eye,
    pub at: Vec2,
    pub heading: Vec2,
    /// In units, for its trunk.
    pub range: f32,
    /// How the viewer looks to others.
    pub own: Seen,
}

impl Gaze {
    /// Fills the eye's inputs.
    #[inline]
    pub fn look(self, sightings: &Sightings, plots: &Plots, params: &Params, inputs: &mut Activity) {
        let kinship = params.kinship;
        let Tally { peaks: nearest, sums: glows } = sightings.survey(
            self.at,
            self.range,
            #[inline(always)]
            move |way, other| self.glimpse(way, other, kinship),
        );
        let algae = |axis: Vec2| plots.thickness(self.at + self.heading.rotate(axis) * (0.5 * self.range), params);
        let left = algae(self.eye.axis) + from_steps(glows[0]).abs();
        let right = algae(self.eye.axis * vec2(1.0, -1.0)) + from_steps(glows[1]).abs();
        let algae = [0.5 * (left + right), (left - right) / (left + right + 0.05)];
        for &sight in &Sight::VARIANTS[..=Sight::Algae as usize] {
            let [near, side] = nearest.get(sight as usize).map_or(algae, |&peak| unpack(peak));
            inputs[Neuron::eye(self.eye.number, sight, Aspect::Near)] = near;
            inputs[Neuron::eye(self.eye.number, sight, Aspect::Side)] = side;
        }
    }

    /// Fills the eye's inputs for [`Sight::School`]. Nearer kin weigh more.
    pub fn watch_school(self, sightings: &Sightings, params: &Params, inputs: &mut Activity) {
        let kinship = params.kinship;
        let tally = sightings.survey(
            self.at,
            self.range,
            #[inline(always)]
            move |way, other| {
                let distance = way.length_squared().sqrt();
                let is_kin = self.own.is_easy_with(&other) & (unlikeness(self.own.colour, other.colour) <= kinship);
                let counts = i32::from(is_kin & self.eye.cover.holds(self.heading.dot(way) / distance));
                let near = 1.0 - distance * self.range.recip();
                let veer = near * self.heading.perp_dot(other.heading.into());
                Tally { peaks: [], sums: [counts * in_steps(near), counts * in_steps(veer)] }
            },
        );
        let [weight, veer] = [tally.sums[0].saturating_abs(), tally.sums[1]].map(from_steps);
        inputs[Neuron::eye(self.eye.number, Sight::School, Aspect::Near)] = weight / (weight + 1.0);
        inputs[Neuron::eye(self.eye.number, Sight::School, Aspect::Side)] = veer / (weight + 0.05);
    }

    /// Where another shows among the sights before [`Sight::Algae`], and its glow on the positive side and on the other.
    #[inline(always)]
    fn glimpse(&self, way: Vec2, other: Seen, kinship: f32) -> Tally<4, 2> {
        let distance = way.length_squared().sqrt();
        let Vec2 { x: ahead, y: side } = vec2(self.heading.dot(way), self.heading.perp_dot(way)) * distance.recip();
        let (near, in_arc) = (1.0 - distance * self.range.recip(), self.eye.cover.holds(ahead));
        let (is_meat, is_armed) = (other.is_meat(), self.own.fears(&other));
        let (is_harmless, is_kin) = (!is_meat & !is_armed, unlikeness(self.own.colour, other.colour) <= kinship);
        let peak = |is: bool| pack(near, side) * u32::from(is & in_arc);
        let glow = |is: bool| in_steps(other.glow * near) * i32::from(is & in_arc);
        Tally {
            peaks: [peak(is_harmless & is_kin), peak(is_harmless & !is_kin), peak(is_armed), peak(is_meat)],
            sums: [glow(side >= 0.0), glow(side < 0.0)],
        }
    }
}

/// One number, of which the greater is the nearer.
#[inline(always)]
fn pack(near: f32, side: f32) -> u32 {
    (in_steps(near) as u32) << 16 | in_steps(side) as u32 & 0xFFFF
}

#[inline(always)]
fn unpack(peak: u32) -> [f32; 2] {
    [(peak >> 16) as i32, i32::from(peak as i16)].map(from_steps)
}
