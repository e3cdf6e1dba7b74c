//! The searches that a rule can make: for the nearest of something that passes a filter.

use bevy::math::Vec2;
use fearless_simd::prelude::*;

use super::{
    SpatialIndex,
    index::Indexed,
    nearest::{Entries, Mask},
};
use crate::{basics::OrganismId, storage::Row};

/// Entities of one pool, with an index of their places.
pub trait Searchable {
    /// What they are.
    type Bundle;

    /// Where they are.
    fn index(&self) -> &SpatialIndex;
    /// Of two that are as near, the one with the lower id is found.
    fn id(&self, row: Row<Self::Bundle>) -> OrganismId;
}

/// What a search has found. If that is nothing, it is further away than any range, so that few rules need a branch.
#[derive(Clone, Copy)]
pub struct Found<T> {
    /// Its place.
    pub at: Vec2,
    /// Which it is: at first, its row.
    pub which: T,
}

/// Nothing.
impl<B> Default for Found<Row<B>> {
    #[inline(always)]
    fn default() -> Self {
        Indexed::HOLE.found()
    }
}

impl<T> Found<T> {
    /// Whether it is anything.
    #[inline(always)]
    pub fn exists(&self) -> bool {
        self.at.x.to_bits() != Indexed::HOLE.at.x.to_bits()
    }

    /// The same, named in another way.
    #[inline(always)]
    pub fn map<U>(self, name: impl FnOnce(T) -> U) -> Found<U> {
        Found { at: self.at, which: name(self.which) }
    }
}

/// What a search lets through. A pair lets through what both do.
pub trait Filter {
    /// Those of a batch that pass.
    fn passes<S: Simd>(&self, batch: &Entries<S>) -> Mask<S>;
}

/// Lets through what is in a cone, and what is so near that it is felt on any side.
#[derive(Clone, Copy)]
pub struct FieldOfView {
    /// Of length 1.
    pub facing: Vec2,
    /// The cosine of half its angle, times its own magnitude.
    pub cone: f32,
    /// The distance within which all is felt.
    pub felt: f32,
}

impl Filter for FieldOfView {
    #[inline(always)]
    fn passes<S: Simd>(&self, batch: &Entries<S>) -> Mask<S> {
        let ahead = batch.right * self.facing.x + batch.down * self.facing.y;
        (ahead * ahead.abs()).simd_ge(batch.far * self.cone) | batch.far.simd_lt(self.felt * self.felt)
    }
}

/// Lets through what has this tag.
pub struct Tagged(pub u32);

impl Filter for Tagged {
    #[inline(always)]
    fn passes<S: Simd>(&self, batch: &Entries<S>) -> Mask<S> {
        batch.tags.simd_eq(self.0)
    }
}

impl<A: Filter, B: Filter> Filter for (A, B) {
    #[inline(always)]
    fn passes<S: Simd>(&self, batch: &Entries<S>) -> Mask<S> {
        self.0.passes(batch) & self.1.passes(batch)
    }
}

/// The means to search, which [`super::Senses`] are handed. A function that takes it has to be `#[inline(always)]`,
/// or it does without the processor's wide vectors.
pub trait Search: Simd {
    /// The nearest that is less than `radius` away and passes the filter.
    #[inline(always)]
    fn nearest<A: Searchable>(self, among: &A, from: Vec2, radius: f32, filter: impl Filter) -> Found<Row<A::Bundle>> {
        let [found] = among.index().nearest(
            self,
            from,
            [radius],
            |row| among.id(Row::new(row as usize)),
            #[inline(always)]
            |batch| [filter.passes(batch)],
        );
        found.found()
    }

    /// For one of them, in one pass: the nearest in view that has its tag and the nearest that has another, within the
    /// first radius, and the nearest on any side, within the second.
    #[inline(always)]
    fn company<A: Searchable>(
        self,
        among: &A,
        (own, from, tag): (Row<A::Bundle>, Vec2, u32),
        [sight, all_round]: [f32; 2],
        view: FieldOfView,
    ) -> [Found<Row<A::Bundle>>; 3] {
        let [kin, other, any] = among.index().nearest(
            self,
            from,
            [sight, sight, all_round],
            |row| among.id(Row::new(row as usize)),
            #[inline(always)]
            |batch| {
                let (others, kin) = (!batch.rows.simd_eq(own.index() as u32), batch.tags.simd_eq(tag));
                let seen = others & view.passes(batch);
                [seen & kin, seen & !kin, others]
            },
        );
        [kin.found(), other.found(), any.found()]
    }
}

impl<S: Simd> Search for S {}

impl Indexed {
    #[inline(always)]
    fn found<B>(self) -> Found<Row<B>> {
        Found { at: self.at, which: Row::new(self.row as usize) }
    }
}
