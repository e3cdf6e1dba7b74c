//! Swimming in step. It pays only where `herding` is above 0, and no rule makes an animal do it.

use super::*;
use crate::spatial::{Tally, from_steps, in_steps};

/// The animals within `school_radius` of one, but for those that it fears.
pub struct Company {
    pub count: f32,
    /// The sum of the cosines between their headings and its own.
    pub in_step: f32,
}

pub fn company(all: &AnimalColumns, row: Row<Animal>, sightings: &Sightings, params: &Params) -> Company {
    let (own, heading) = (Seen::animal(all, row), all.motions[row].heading);
    let tally = sightings.survey(
        all.positions[row].at,
        params.school_radius,
        #[inline(always)]
        move |_, other| {
            let counts = i32::from(own.is_easy_with(&other));
            Tally { peaks: [], sums: [counts * in_steps(1.0), counts * in_steps(heading.dot(other.heading.into()))] }
        },
    );
    let [count, in_step] = tally.sums.map(from_steps);
    Company { count, in_step }
}

/// What an escort multiplies grazing by.
#[inline(always)]
pub fn herding_gain(escort: f32, params: &Params) -> f32 {
    /// The escort that gives half of the most.
    const HALF: f32 = 3.0;
    1.0 + params.herding * escort.max(0.0) / (escort.max(0.0) + HALF)
}
