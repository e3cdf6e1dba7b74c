//! What can be sensed of each of a crowd at one moment, for senses that take in all that is around.

use bevy::prelude::*;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::{SpatialIndex, geometry::square, index::Entry};
use crate::{
    storage::{Bits, Standby},
    vectorised,
};

/// Things at places, numbered from 0. It is filled anew whenever they have moved.
#[derive(Resource)]
pub struct Crowd<T> {
    index: SpatialIndex,
    things: Vec<T>,
    standby: Standby,
}

/// One of a [`Crowd`], as seen from a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Near {
    /// The way to it.
    pub way: Vec2,
    /// Its number.
    pub number: u32,
}

impl<T: Send> Crowd<T> {
    /// For a field with this far corner, and with cells of this size.
    pub fn new(field: Vec2, cell: Vec2) -> Self {
        Self { index: SpatialIndex::new(field, cell), things: Vec::new(), standby: default() }
    }

    /// Replaces all with so many, given the place of each and what it is.
    pub fn fill(&mut self, count: usize, place: impl Fn(usize) -> Vec2 + Sync, thing: impl Fn(usize) -> T + Sync) {
        self.standby.call(count / 1024);
        rayon::join(
            || self.index.fill(count, |number| Entry { at: place(number), row: number as u32, tag: 0 }),
            || (0..count).into_par_iter().with_min_len(4096).map(&thing).collect_into_vec(&mut self.things),
        );
    }

    /// The one with this number.
    #[inline(always)]
    pub fn get(&self, number: u32) -> &T {
        &self.things[number as usize]
    }

    /// All their numbers, with those that are near in the field near in the list.
    pub fn by_place(&self) -> impl Iterator<Item = usize> {
        self.index.rows[..self.index.count()].iter().map(|&number| number as usize)
    }

    /// Lists all that are less than `radius` away, but for any at that very place. Their order must decide nothing.
    #[inline]
    pub fn around(&self, from: Vec2, radius: f32, found: &mut Vec<Near>) {
        found.clear();
        vectorised!(simd => self.gather(simd, from, radius, found));
    }

    #[inline(always)]
    fn gather(&self, simd: impl Simd, from: Vec2, radius: f32, found: &mut Vec<Near>) {
        for run in self.index.runs(square(from, radius)) {
            self.index.scan(
                simd,
                from,
                run,
                #[inline(always)]
                |batch| {
                    let lanes = Bits((batch.far.simd_lt(radius * radius) & batch.far.simd_gt(0.0)).to_bitmask());
                    let near = |lane| Near { way: vec2(batch.right[lane], batch.down[lane]), number: batch.rows[lane] };
                    lanes.for_each(|lane| found.push(near(lane)));
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_is_around_is_found_but_for_what_is_at_the_very_place() {
        let place = |number: usize| vec2((number * 37 % 500) as f32, (number * 91 % 301) as f32);
        let (mut crowd, mut found) = (Crowd::new(vec2(500.0, 300.0), vec2(32.0, 64.0)), Vec::new());
        crowd.fill(3000, place, |number| number);
        for from in (0..3000).step_by(97).map(place) {
            crowd.around(from, 70.5, &mut found);
            found.sort_by_key(|near| near.number);
            let all = (0..3000).map(|number| Near { way: place(number as usize) - from, number });
            assert_eq!(found, Vec::from_iter(all.filter(|near| (0.5..70.5).contains(&near.way.length()))));
        }
    }
}
