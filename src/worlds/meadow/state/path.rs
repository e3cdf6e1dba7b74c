//! The way that an animal's head has come, along which its body lies.

use super::*;
use crate::spatial::resized;

/// The distance between two segments, in sizes.
pub const SPACING: f32 = 0.8;
const STEPS: usize = 14;
/// Steps are stored in quarters of a unit.
const GRAIN: f32 = 0.25;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Path {
    /// The latest waypoint.
    pub from: [f32; 2],
    /// The step that led to each waypoint, latest first: its x in the high byte and its y in the low.
    steps: [u16; STEPS],
}

impl Path {
    /// The ticks between two chances of a waypoint. No animal outruns a step in that time.
    pub const INTERVAL: u64 = 3;

    pub fn straight(head: Vec2, heading: Vec2) -> Self {
        Self { from: head.into(), steps: [pack(resized(heading, 8.0)); STEPS] }
    }

    /// Makes `head` a waypoint, if it is a segment or more from the last.
    #[inline]
    pub fn extend(&mut self, head: Vec2, size: f32) {
        let step = head - Vec2::from(self.from);
        if step.length_squared() >= (SPACING * size) * (SPACING * size) {
            self.steps.copy_within(..STEPS - 1, 1);
            self.steps[0] = pack(step);
            self.from = (Vec2::from(self.from) + unpack(self.steps[0])).into();
        }
    }

    /// The centres of the segments behind `head`, without end, each exactly a spacing from the one before.
    pub fn segments(&self, head: Vec2, size: f32) -> impl Iterator<Item = Vec2> {
        let spacing = SPACING * size;
        let mut legs = self.steps.into_iter().map(|step| -unpack(step));
        // A walker goes back along the path, and each segment is laid towards it.
        let (mut walker, mut leg) = (head, Vec2::from(self.from) - head);
        let (mut last, mut backward) = (head, Vec2::NEG_X);
        std::iter::repeat_with(move || {
            let mut to_go = spacing;
            while leg.length() < to_go {
                to_go -= leg.length();
                walker += leg;
                leg = legs.next().unwrap_or(backward * 2.0 * spacing);
            }
            let stride = resized(leg, to_go);
            (walker, leg) = (walker + stride, leg - stride);
            backward = (walker - last).normalize_or(backward);
            last += backward * spacing;
            last
        })
    }
}

#[inline]
fn pack(step: Vec2) -> u16 {
    u16::from_be_bytes((step / GRAIN).to_array().map(|part| part as i8 as u8))
}

#[inline]
fn unpack(step: u16) -> Vec2 {
    Vec2::from(step.to_be_bytes().map(|part| f32::from(part as i8))) * GRAIN
}
