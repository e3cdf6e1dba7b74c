//! Searching an [`Index`] for the nearest of something, with the widest vectors that the processor has.
//!
//! Every lane does the same exact arithmetic and ties go to the lower id, so neither the width of
//! the vectors nor the order of the entries changes what is found.

use bevy::math::{Rect, Vec2};
use fearless_simd::prelude::*;

use super::index::{Entry, Index};
use crate::sim::OrganismId;

pub type Mask<S> = <<S as Simd>::f32s as SimdBase<S>>::Mask;

/// As many entries as fit in a vector, seen from one place.
pub struct Batch<S: Simd> {
    pub right: S::f32s,
    pub down: S::f32s,
    /// Squared distances. They are infinite past the end of a run.
    pub far: S::f32s,
    pub rows: S::u32s,
    pub tags: S::u32s,
    /// Their places in the index.
    places: S::u32s,
}

/// The nearest that each lane has met.
#[derive(Clone, Copy)]
struct Best<S: Simd> {
    far: S::f32s,
    places: S::u32s,
    tied: Mask<S>,
}

#[inline(always)]
fn square(centre: Vec2, radius: f32) -> Rect {
    // A little more, so that rounding cannot leave out a cell.
    Rect { min: centre - (radius + 0.1), max: centre + (radius + 0.1) }
}

impl Index {
    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, from: Vec2, radius: f32, mut visit: impl FnMut(&Batch<S>)) {
        let width = S::f32s::LEN;
        let lanes = S::u32s::from_fn(simd, |lane| lane as u32);
        for run in self.runs(square(from, radius)) {
            let mut first = run.start;
            // An empty run is read too: that is quicker than a branch that is hard to predict.
            loop {
                let right = S::f32s::from_slice(simd, &self.xs[first..first + width]) - from.x;
                let down = S::f32s::from_slice(simd, &self.ys[first..first + width]) - from.y;
                let places = lanes + first as u32;
                let inside = places.simd_lt(run.end as u32);
                visit(&Batch {
                    right,
                    down,
                    far: inside.select(right * right + down * down, S::f32s::splat(simd, f32::INFINITY)),
                    rows: S::u32s::from_slice(simd, &self.rows[first..first + width]),
                    tags: S::u32s::from_slice(simd, &self.tags[first..first + width]),
                    places,
                });
                first += width;
                if first >= run.end {
                    break;
                }
            }
        }
    }

    /// Whether any entry is less than `radius` away.
    #[inline(always)]
    pub fn any_near<S: Simd>(&self, simd: S, from: Vec2, radius: f32) -> bool {
        let mut near = Mask::<S>::splat(simd, false);
        self.scan(
            simd,
            from,
            radius,
            #[inline(always)]
            |batch| near |= batch.far.simd_lt(radius * radius),
        );
        near.any_true()
    }

    /// Makes `N` searches in one pass. Each finds the nearest entry that is less than its radius away
    /// and that `accept` lets through for it, or else [`Entry::HOLE`]. `id` is given a row.
    #[inline(always)]
    pub fn nearest<S: Simd, const N: usize>(
        &self,
        simd: S,
        from: Vec2,
        radii: [f32; N],
        id: impl Fn(u32) -> OrganismId,
        accept: impl Fn(&Batch<S>) -> [Mask<S>; N],
    ) -> [Entry; N] {
        let nowhere = S::u32s::splat(simd, self.rows.len() as u32 - 1);
        let none = Best::<S> { far: S::f32s::splat(simd, 0.0), places: nowhere, tied: Mask::<S>::splat(simd, false) };
        let (mut bests, mut radius) = ([none; N], 0.0);
        for search in 0..N {
            bests[search].far = S::f32s::splat(simd, radii[search] * radii[search]);
            radius = if radii[search] > radius { radii[search] } else { radius };
        }
        self.scan(
            simd,
            from,
            radius,
            #[inline(always)]
            |batch| {
                let accepted = accept(batch);
                for (best, accepted) in bests.iter_mut().zip(accepted) {
                    let nearer = accepted & batch.far.simd_lt(best.far);
                    best.tied |= accepted & batch.far.simd_eq(best.far);
                    best.far = nearer.select(batch.far, best.far);
                    best.places = nearer.select(batch.places, best.places);
                }
            },
        );
        let mut found = [Entry::HOLE; N];
        for (search, best) in bests.into_iter().enumerate() {
            // Floats that are not negative are in the order of their bits.
            let far = f32::from_bits(best.far.bitcast::<S::u32s>().reduce_min());
            let winners = best.far.simd_eq(far).to_bitmask();
            found[search] = self.entry(best.places[winners.trailing_zeros() as usize % S::u32s::LEN] as usize);
            if found[search].exists() & (!winners.is_power_of_two() | best.tied.any_true()) {
                found[search] =
                    self.oldest(simd, from, radius, &id, |batch| accept(batch)[search] & batch.far.simd_eq(far));
            }
        }
        found
    }

    /// The entry with the lowest id among those that `accept` lets through.
    #[cold]
    #[inline(never)]
    fn oldest<S: Simd>(
        &self,
        simd: S,
        from: Vec2,
        radius: f32,
        id: impl Fn(u32) -> OrganismId,
        accept: impl Fn(&Batch<S>) -> Mask<S>,
    ) -> Entry {
        let mut oldest = Entry::HOLE;
        self.scan(simd, from, radius, |batch| {
            let accepted = accept(batch).to_bitmask();
            for lane in (0..S::u32s::LEN).filter(|lane| accepted >> lane & 1 == 1) {
                if !oldest.exists() || id(batch.rows[lane]) < id(oldest.row) {
                    oldest = self.entry(batch.places[lane] as usize);
                }
            }
        });
        oldest
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::RngExt;

    use super::*;
    use crate::sim::{Clock, Purpose};

    #[test]
    fn a_kept_index_finds_what_a_plain_search_does_with_any_vectors() {
        let mut dice = Clock { tick: 0, seed: 0 }.dealer(Purpose::named("test")).numbered(0);
        let (mut index, mut entries) = (Index::new(Vec2::new(900.0, 500.0)), Vec::<Entry>::new());
        for row in 0..9000 {
            // On a coarse lattice, so that there are many ties. It fills up, and then empties.
            let [at, from] = [(); 2]
                .map(|()| Vec2::new(dice.random_range(0..=90u8).into(), dice.random_range(0..=50u8).into()) * 10.0);
            if entries.is_empty() || dice.random_bool(if row < 4500 { 0.85 } else { 0.15 }) {
                entries.push(Entry { at, row, tag: row % 2 });
                index.insert(Entry { at, row, tag: row % 2 });
            } else {
                let gone = entries.swap_remove(dice.random_range(0..entries.len()));
                index.remove(gone.at, gone.row);
            }
            let radius = f32::from(dice.random_range(0..40u8)) * 5.0;
            let far = |entry: &Entry| entry.at.distance_squared(from);
            let near = entries.iter().copied().filter(|entry| entry.tag == 1 && far(entry) < radius * radius);
            let expected = near.min_by_key(|entry| (far(entry) as u32, entry.row)).unwrap_or(Entry::HOLE);
            for level in [Level::baseline(), Level::new()] {
                assert_eq!(dispatch!(level, simd => nearest_odd(simd, &index, from, radius)), expected);
            }
        }
        assert_eq!(index.count(), entries.len());
    }

    fn nearest_odd<S: Simd>(simd: S, index: &Index, from: Vec2, radius: f32) -> Entry {
        index.nearest(simd, from, [radius], |row| OrganismId(row.into()), |batch| [batch.tags.simd_eq(1)])[0]
    }
}
