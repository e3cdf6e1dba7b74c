//! Searching a [`SpatialIndex`] for the nearest of something, with the widest vectors that the processor has.
//!
//! Every lane does the same exact arithmetic and ties go to the lower id, so neither the width of
//! the vectors nor the order of the entries changes what is found.

use std::ops::Range;

use bevy::math::Vec2;
use fearless_simd::prelude::*;

use super::{SpatialIndex, ahead::ahead_in, geometry::square, index::Indexed};
use crate::{basics::OrganismId, storage::Bits, vectorised};

pub type Mask<S> = <<S as Simd>::f32s as SimdBase<S>>::Mask;

/// As many entries as fit in a vector, seen from one place.
pub struct Entries<S: Simd> {
    pub right: S::f32s,
    pub down: S::f32s,
    /// Squared distances. They are infinite past the end of a run.
    pub far: S::f32s,
    pub rows: S::u32s,
    pub tags: S::u32s,
    /// Their places in their run.
    places: S::u32s,
}

/// A search orders entries by one key: the high bits of the squared distance, and below those a
/// label, made of the number of the entry's run and its place in that run.
const PLACE_BITS: u32 = 8;
const RUNS: usize = 8;
const LABEL: u32 = ((RUNS as u32) << PLACE_BITS) - 1;

impl SpatialIndex {
    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, from: Vec2, run: Range<usize>, mut visit: impl FnMut(&Entries<S>)) {
        let (width, mut first) = (S::f32s::LEN, run.start);
        let mut places = S::u32s::from_fn(simd, |lane| lane as u32);
        // An empty run is read too: that is quicker than a branch that is hard to predict.
        loop {
            let right = S::f32s::from_slice(simd, &self.xs[first..first + width]) - from.x;
            let down = S::f32s::from_slice(simd, &self.ys[first..first + width]) - from.y;
            let inside = places.simd_lt((run.end - run.start) as u32);
            visit(&Entries {
                right,
                down,
                far: inside.select(right * right + down * down, S::f32s::splat(simd, f32::INFINITY)),
                rows: S::u32s::from_slice(simd, &self.rows[first..first + width]),
                tags: S::u32s::from_slice(simd, &self.tags[first..first + width]),
                places,
            });
            (first, places) = (first + width, places + width as u32);
            if first >= run.end {
                break;
            }
        }
    }

    /// Whether no entry is less than `radius` away.
    #[inline]
    pub fn is_clear(&self, from: Vec2, radius: f32) -> bool {
        !vectorised!(simd => self.any_near(simd, from, radius))
    }

    /// Those of some places that are clear in that way.
    pub(super) fn clear_places(mut self: &Self, places: &[Vec2], radius: f32) -> Vec<Vec2> {
        let mut clear = Vec::new();
        vectorised!(simd => ahead_in(
            places,
            &mut self,
            |index, &at| index.around(at, radius),
            |_, _| (),
            #[inline(always)]
            |index, &at| clear.extend((!index.any_near(simd, at, radius)).then_some(at)),
        ));
        clear
    }

    #[inline(always)]
    fn any_near<S: Simd>(&self, simd: S, from: Vec2, radius: f32) -> bool {
        let mut near = Mask::<S>::splat(simd, false);
        for run in self.runs(square(from, radius)) {
            self.scan(
                simd,
                from,
                run,
                #[inline(always)]
                |batch| near |= batch.far.simd_lt(radius * radius),
            );
        }
        near.any_true()
    }

    /// Makes `N` searches in one pass. Each finds the nearest entry that is less than its radius away
    /// and that `accept` lets through for it, without its tag, or else [`Indexed::HOLE`]. `id` is given a row.
    ///
    /// Each keeps its least key twice, once with the labels inverted. If both name one entry, no other
    /// is about as near. So no branch depends on what is found, and searches overlap in the processor.
    #[inline(always)]
    pub(super) fn nearest<S: Simd, const N: usize>(
        &self,
        simd: S,
        from: Vec2,
        radii: [f32; N],
        id: impl Fn(u32) -> OrganismId,
        accept: impl Fn(&Entries<S>) -> [Mask<S>; N],
    ) -> [Indexed; N] {
        let mut least = [[S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, !LABEL)]; N];
        // The last label, which stands if nothing is found, leads to a hole.
        let mut starts = [(self.rows.len() as u32).wrapping_sub(1 << PLACE_BITS); RUNS];
        let mut doubt = 0;
        let widest = radii.into_iter().fold(0.0, |widest, radius| if radius > widest { radius } else { widest });
        for (number, run) in self.runs(square(from, widest)).enumerate() {
            // Too long a run, or too many, cannot be labelled.
            doubt |= (((run.end - run.start) >> PLACE_BITS) | ((number + 1) / RUNS)) as u32;
            starts[number % RUNS] = run.start as u32;
            self.scan(
                simd,
                from,
                run,
                #[inline(always)]
                |batch| {
                    let key = batch.far.bitcast::<S::u32s>() & !LABEL | batch.places | (number as u32) << PLACE_BITS;
                    let accepted = accept(batch);
                    for search in 0..N {
                        let counts = accepted[search] & batch.far.simd_lt(radii[search] * radii[search]);
                        let [up, down] = least[search];
                        least[search] = [counts.select(up.min(key), up), counts.select(down.min(key ^ LABEL), down)];
                    }
                },
            );
        }
        let (mut places, mut rivals) = ([0; N], Mask::<S>::splat(simd, false));
        for search in 0..N {
            let up = least[search][0].reduce_min();
            rivals |= least[search][1].simd_lt(up ^ LABEL);
            places[search] = starts[(up >> PLACE_BITS) as usize % RUNS].wrapping_add(up % (1 << PLACE_BITS)) as usize;
        }
        let mut found = [Indexed::HOLE; N];
        for search in 0..N {
            if (doubt != 0) | rivals.any_true() {
                places[search] = self.nearest_with_care(simd, from, radii[search], &id, |batch| accept(batch)[search]);
            }
            found[search] = Indexed { tag: 0, ..self.entry(places[search]) };
        }
        found
    }

    /// The plain search, for near ties and great crowds. It gives a place in the index.
    #[cold]
    #[inline(never)]
    fn nearest_with_care<S: Simd>(
        &self,
        simd: S,
        from: Vec2,
        radius: f32,
        id: impl Fn(u32) -> OrganismId,
        accept: impl Fn(&Entries<S>) -> Mask<S>,
    ) -> usize {
        let (mut nearest, mut least) = (self.rows.len() - 1, (radius * radius, OrganismId(0)));
        for run in self.runs(square(from, radius)) {
            let start = run.start;
            simd.vectorize(
                #[inline(always)]
                || {
                    self.scan(
                        simd,
                        from,
                        run,
                        #[inline(always)]
                        |batch| {
                            for lane in Bits((accept(batch) & batch.far.simd_le(least.0)).to_bitmask()) {
                                let rank = (batch.far[lane], id(batch.rows[lane]));
                                if rank < least {
                                    (nearest, least) = (start + batch.places[lane] as usize, rank);
                                }
                            }
                        },
                    );
                },
            );
        }
        nearest
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use rand::RngExt;

    use super::*;
    use crate::basics::{Clock, Purpose};

    #[test]
    fn a_kept_index_finds_what_a_plain_search_does_with_any_vectors() {
        let mut rng = Clock { tick: 0, seed: 0 }.stream(Purpose::named("test")).numbered(0);
        let (mut index, mut entries) =
            (SpatialIndex::new(Vec2::new(900.0, 500.0), Vec2::new(64.0, 50.0)), Vec::<Indexed>::new());
        for row in 0..9000 {
            // On a coarse lattice, so that there are many ties. It fills up, and then empties.
            let [at, from] = [(); 2]
                .map(|()| Vec2::new(rng.random_range(0..=90u8).into(), rng.random_range(0..=50u8).into()) * 10.0);
            if entries.is_empty() || rng.random_bool(if row < 4500 { 0.85 } else { 0.15 }) {
                entries.push(Indexed { at, row, tag: row % 2 });
                index.insert(Indexed { at, row, tag: row % 2 });
            } else {
                let gone = entries.swap_remove(rng.random_range(0..entries.len()));
                index.remove(gone.at, gone.row);
            }
            let radius = f32::from(rng.random_range(0..40u8)) * 5.0;
            let far = |entry: &Indexed| entry.at.distance_squared(from);
            let near = entries.iter().copied().filter(|entry| entry.tag == 1 && far(entry) < radius * radius);
            let expected = near.min_by_key(|entry| (far(entry) as u32, entry.row)).unwrap_or(Indexed::HOLE);
            let expected = Indexed { tag: 0, ..expected };
            for level in [Level::baseline(), Level::new()] {
                assert_eq!(dispatch!(level, simd => nearest_odd(simd, &index, from, radius)), expected);
            }
        }
        assert_eq!(index.count(), entries.len());
    }

    fn nearest_odd<S: Simd>(simd: S, index: &SpatialIndex, from: Vec2, radius: f32) -> Indexed {
        index.nearest(simd, from, [radius], |row| OrganismId(row.into()), |batch| [batch.tags.simd_eq(1)])[0]
    }
}
