//! What can be sensed of each of a crowd at one moment, for senses that take in all that is around.

use std::marker::PhantomData;

use bevy::prelude::*;
use bytemuck::{Pod, cast};
use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};
use rayon::prelude::*;

use super::{SpatialIndex, geometry::square, index::Indexed};
use crate::{basics::OrganismId, storage::Standby, vectorised};

/// The members that are looked at side by side.
const LANES: usize = 16;

/// Numbered members at places. What can be sensed of each is a `T`, which is made of `N` numbers.
#[derive(Resource)]
pub struct Crowd<T, const N: usize> {
    index: SpatialIndex,
    /// In the order of the index.
    blocks: Vec<Block<N>>,
    standby: Standby,
    looks: PhantomData<T>,
}

#[repr(C, align(64))]
#[derive(Clone)]
struct Block<const N: usize> {
    xs: [f32; LANES],
    ys: [f32; LANES],
    looks: [[f32; LANES]; N],
    ids: [OrganismId; LANES],
}

/// A member of a [`Crowd`], as seen from a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Near<T> {
    /// The way to it.
    pub way: Vec2,
    /// Its number.
    pub number: usize,
    /// Its id.
    pub id: OrganismId,
    /// What can be sensed of it.
    pub looks: T,
}

/// What a survey makes of one member, or of all. Whole numbers give the same in any order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally<const PEAKS: usize, const SUMS: usize> {
    /// Of each of these the greatest is kept.
    pub peaks: [u32; PEAKS],
    /// These are added up, and wrap round if they overflow.
    pub sums: [i32; SUMS],
}

/// The steps of a [`Tally`] in 1.
const STEPS: f32 = 4096.0;

/// A number from -1,000 to 1,000, in whole steps for a [`Tally`].
#[inline(always)]
pub fn in_steps(number: f32) -> i32 {
    // Adding 1.5 × 2²³ rounds to a whole number, which is then in the low bits. A cast would not be vectorised.
    const ROUNDER: f32 = 12_582_912.0;
    (number * STEPS + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// The number that so many steps make.
#[inline(always)]
pub fn from_steps(steps: i32) -> f32 {
    steps as f32 / STEPS
}

impl<const N: usize> Block<N> {
    const EMPTY: Self =
        Self { xs: [0.0; LANES], ys: [0.0; LANES], looks: [[0.0; LANES]; N], ids: [OrganismId(0); LANES] };

    #[inline(always)]
    fn looks<T: Pod>(&self, lane: usize) -> T {
        let mut looks = [0.0; N];
        for (own, column) in looks.iter_mut().zip(&self.looks) {
            *own = column[lane];
        }
        cast(looks)
    }
}

impl<T: Pod + Sync, const N: usize> Crowd<T, N> {
    /// For a field with this far corner, and with cells of this size.
    pub fn new(field: Vec2, cell: Vec2) -> Self {
        Self { index: SpatialIndex::new(field, cell), blocks: Vec::new(), standby: default(), looks: PhantomData }
    }

    /// Replaces all members with so many, given the place of each number, and its id and looks.
    pub fn fill(
        &mut self,
        count: usize,
        place: impl Fn(usize) -> Vec2 + Sync,
        member: impl Fn(usize) -> (OrganismId, T) + Sync,
    ) {
        self.standby.call(count / 700);
        self.index.fill(count, |number| Indexed { at: place(number), row: number as u32, tag: 0 });
        self.blocks.resize(count.div_ceil(LANES), Block::EMPTY);
        self.blocks.par_iter_mut().with_min_len(40).enumerate().for_each(|(nth, block)| {
            for (lane, place) in (0..LANES).zip(nth * LANES..count) {
                let Indexed { at, row, .. } = self.index.entry(place);
                let (id, looks) = member(row as usize);
                (block.xs[lane], block.ys[lane], block.ids[lane]) = (at.x, at.y, id);
                for (column, own) in block.looks.iter_mut().zip(cast::<T, [f32; N]>(looks)) {
                    column[lane] = own;
                }
            }
        });
    }

    /// All their numbers, with those that are near in the field near in the list.
    pub fn by_place(&self) -> impl Iterator<Item = usize> {
        self.index.rows[..self.index.count()].iter().map(|&number| number as usize)
    }

    /// All that are less than `radius` away, but for any at that very place. Their order must decide nothing.
    #[inline]
    pub fn around(&self, from: Vec2, radius: f32) -> impl Iterator<Item = Near<T>> {
        self.index.runs(square(from, radius)).flatten().filter_map(move |place| {
            let (block, lane) = (&self.blocks[place / LANES], place % LANES);
            let way = vec2(block.xs[lane], block.ys[lane]) - from;
            let near =
                || Near { way, number: self.index.rows[place] as usize, id: block.ids[lane], looks: block.looks(lane) };
            (way.length_squared() > 0.0 && way.length_squared() < radius * radius).then(near)
        })
    }

    /// Tallies what `note` makes of the way to each of [`Self::around`], and of its looks.
    ///
    /// `note` is shown many at once, and others whose notes are dropped. To be quick it has to be inlined, hold copies
    /// and not references, and do without branches and calls, of which `Vec2::length` is one.
    #[inline]
    pub fn survey<const PEAKS: usize, const SUMS: usize>(
        &self,
        from: Vec2,
        radius: f32,
        note: impl Fn(Vec2, T) -> Tally<PEAKS, SUMS> + Copy,
    ) -> Tally<PEAKS, SUMS> {
        vectorised!(simd => self.tally(simd, from, radius, note))
    }

    #[inline(always)]
    fn tally<const PEAKS: usize, const SUMS: usize>(
        &self,
        simd: impl Simd,
        from: Vec2,
        radius: f32,
        note: impl Fn(Vec2, T) -> Tally<PEAKS, SUMS>,
    ) -> Tally<PEAKS, SUMS> {
        let (none, nothing) = (u32x16::splat(simd, 0), i32x16::splat(simd, 0));
        let (mut peaks, mut sums) = ([none; PEAKS], [nothing; SUMS]);
        for run in self.index.runs(square(from, radius)) {
            for nth in run.start / LANES..run.end.div_ceil(LANES) {
                let block = &self.blocks[nth];
                let (mut noted_peaks, mut noted_sums) = ([[0; LANES]; PEAKS], [[0; LANES]; SUMS]);
                for lane in 0..LANES {
                    let noted = note(vec2(block.xs[lane], block.ys[lane]) - from, block.looks(lane));
                    noted_peaks.iter_mut().zip(noted.peaks).for_each(|(lanes, peak)| lanes[lane] = peak);
                    noted_sums.iter_mut().zip(noted.sums).for_each(|(lanes, sum)| lanes[lane] = sum);
                }
                let (right, down) =
                    (f32x16::from_slice(simd, &block.xs) - from.x, f32x16::from_slice(simd, &block.ys) - from.y);
                let places = u32x16::from_fn(simd, |lane| lane as u32) + (nth * LANES).wrapping_sub(run.start) as u32;
                let far = right * right + down * down;
                let counts = far.simd_lt(radius * radius) & far.simd_gt(0.0) & places.simd_lt(run.len() as u32);
                for (peak, lanes) in peaks.iter_mut().zip(&noted_peaks) {
                    *peak = peak.max(counts.select(u32x16::from_slice(simd, lanes), none));
                }
                for (sum, lanes) in sums.iter_mut().zip(&noted_sums) {
                    *sum += counts.select(i32x16::from_slice(simd, lanes), nothing);
                }
            }
        }
        let mut all = Tally { peaks: [0; PEAKS], sums: [0; SUMS] };
        for (peak, lanes) in all.peaks.iter_mut().zip(peaks) {
            *peak = lanes.reduce_max();
        }
        for (sum, lanes) in all.sums.iter_mut().zip(sums) {
            *sum = lanes.reduce_sum();
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_is_around_is_found_and_tallied_but_for_what_is_at_the_very_place() {
        let place = |number: usize| vec2((number * 37 % 500) as f32, (number * 91 % 301) as f32);
        let mut crowd = Crowd::<f32, 1>::new(vec2(500.0, 300.0), vec2(32.0, 64.0));
        for count in [3001, 40] {
            crowd.fill(count, place, |number| (OrganismId(number as u64), number as f32));
            for from in (0..3000).step_by(97).map(place) {
                let expected = Vec::from_iter((0..count).filter(|&it| (0.5..70.5).contains(&place(it).distance(from))));
                let mut found = Vec::from_iter(crowd.around(from, 70.5).map(|near| near.number));
                found.sort_unstable();
                assert_eq!(found, expected);
                let tally =
                    crowd.survey(from, 70.5, |_, number| Tally { peaks: [number as u32], sums: [number as i32] });
                let (last, sum) = (expected.last().copied().unwrap_or(0), expected.iter().sum::<usize>());
                assert_eq!(tally, Tally { peaks: [last as u32], sums: [sum as i32] });
            }
        }
    }
}
