//! Asking for the memory of a search ahead of it: first for where its runs are, and then for their entries.

use std::ops::Range;

use bevy::math::{Rect, Vec2};

use super::{SpatialIndex, geometry::square};
use crate::storage::{Footprint, Span};

/// The part of an index that a search reads.
#[derive(Clone, Copy)]
pub struct Area<'a> {
    index: &'a SpatialIndex,
    rect: Rect,
    tags: bool,
}

impl SpatialIndex {
    /// What a search within a radius of a place reads.
    #[inline(always)]
    pub fn around(&self, at: Vec2, radius: f32) -> Area<'_> {
        Area { index: self, rect: square(at, radius), tags: true }
    }

    pub(super) fn fetch_all(&self) {
        [&self.xs, &self.ys].map(|column| Span::of(column, 0, column.len()).for_later()).fetch();
        [&self.starts, &self.rows, &self.tags].map(|column| Span::of(column, 0, column.len()).for_later()).fetch();
    }
}

impl Area<'_> {
    /// The same, for a search that reads no tags.
    #[inline(always)]
    pub fn untagged(self) -> Self {
        Self { tags: false, ..self }
    }

    #[inline(always)]
    pub(super) fn fetch_runs(self) {
        let Self { index, rect, .. } = self;
        for corner in [index.cell(rect.min), index.cell(Vec2::new(rect.max.x, rect.min.y))] {
            (Span::of(&index.starts, corner, 1), Span::of(&index.starts, corner + index.columns, 1)).fetch();
        }
    }
}

impl Footprint for Area<'_> {
    #[inline(always)]
    fn fetch(self) {
        let Self { index, rect, tags } = self;
        for Range { start, end } in index.runs(rect).take(2) {
            // With no branch to guess: the first, the last, and one between.
            for place in [start, (start + end) / 2, end] {
                (Span::of(&index.xs, place, 1), Span::of(&index.ys, place, 1)).fetch();
                (Span::of(&index.rows, place, 1), tags.then_some(Span::of(&index.tags, place, 1))).fetch();
            }
        }
    }
}

/// Does something to each item in order, having asked early for the `area` that it reads and what else it `touches`.
#[inline(always)]
pub fn ahead_in<T, D, F: Footprint>(
    items: &[T],
    data: &mut D,
    area: impl for<'a> Fn(&'a D, &T) -> Area<'a>,
    touches: impl Fn(&D, &T) -> F,
    mut act: impl FnMut(&mut D, &T),
) {
    for (number, item) in items.iter().enumerate() {
        items.get(number + 4).map(|later| touches(data, later)).fetch();
        if let Some(later) = items.get(number + 6) {
            area(data, later).fetch_runs();
        }
        items.get(number + 3).map(|later| area(data, later)).fetch();
        act(data, item);
    }
}
