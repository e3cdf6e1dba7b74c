//! Of two that want one thing the nearer gets it, then the older.

use bevy::math::Vec2;

use super::{Position, SpatialIndex, ahead::ahead_in};
use crate::{basics::OrganismId, storage::Footprint};

/// An organism has come within reach of something. `T` says what it wants.
pub struct Claim<T> {
    /// The squared distance.
    far: f32,
    id: OrganismId,
    at: Vec2,
    want: T,
}

impl<T> Claim<T> {
    /// A claim, if the target was within reach at any time in the tick, so that nothing tunnels through it.
    #[inline]
    pub fn within(reach: f32, id: OrganismId, own: Position, target: Position, want: T) -> Option<Self> {
        let far = own.closest_approach(target).length_squared();
        (far < reach * reach).then_some(Self { far, id, at: target.at, want })
    }
}

/// Shows `grant` each claim, by `round`, then nearest first, then oldest first. The first to find its target there wins.
///
/// `index` is the one that most targets are taken out of, and `touches` the rest of `data` that a claim needs.
#[inline]
pub fn settle<T, D, R: Ord, F: Footprint>(
    mut claims: Vec<Claim<T>>,
    round: impl Fn(&T) -> R,
    data: &mut D,
    index: impl Fn(&D) -> &SpatialIndex,
    touches: impl Fn(&D, &T) -> F,
    mut grant: impl FnMut(&mut D, OrganismId, &T),
) {
    claims.sort_unstable_by_key(|claim| (round(&claim.want), claim.far.to_bits(), claim.id));
    ahead_in(
        &claims,
        data,
        |data, claim| index(data).around(claim.at, 0.0),
        |data, claim| touches(data, &claim.want),
        |data, claim| grant(data, claim.id, &claim.want),
    );
}
