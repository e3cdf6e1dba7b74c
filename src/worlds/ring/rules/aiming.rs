//! Eating and giving aim at the nearest thing within reach that fired the tract.

use rand::Rng;

use super::*;
use crate::neural::patterns::Matcher;

/// Lots decide between equally near things.
#[inline(always)]
pub fn target(viewer: &Viewer, matcher: impl Matcher, tract: u8) -> Option<Occupant> {
    let Surroundings { params, places, things, lots, .. } = viewer.around;
    let rng = || lots.numbered(lots.rng(things.ids[viewer.row]).next_u64());
    let lot = |sight: Sight| lots.numbered(rng().next_u64() ^ things.id(sight.thing()).0).next_u64();
    let mut nearest = None;
    viewer.gaze(u32::from(params.reach) + 1).each_firing(
        matcher,
        &viewer.mind.tables,
        tract,
        #[inline(always)]
        |rival, far| {
            if nearest.is_none_or(|(best, least)| far < least || far == least && lot(rival) < lot(best)) {
                nearest = Some((rival, far));
            }
        },
    );
    Some(places.any_like(nearest?.0, viewer.row, things, rng))
}

/// Whether the animal chosen has the viewer's inherited shape, and the chance that a blind choice would have.
#[inline(always)]
pub fn tally_kin(viewer: &Viewer, matcher: impl Matcher, chosen: Row<Animal>) -> KinTally {
    let (seen, kin) = viewer.gaze(RANGE).count_kin(matcher, viewer.body.look.shape);
    KinTally::one(viewer.around.things.bodies[chosen].look.shape == viewer.body.look.shape, kin, seen)
}
