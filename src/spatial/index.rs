//! Points sorted by cell, so that a stretch of one band of cells is one run of memory.
//!
//! The index of something that moves is filled anew every tick. The index of something that stays
//! is kept up: a removal leaves a hole, and an insertion shifts entries up to the next hole.

use std::ops::Range;

use bevy::math::{Rect, Vec2};
use rayon::prelude::*;

use super::binning::{self, Binning, take_front};

/// Holes after the last entry, so that the widest vector can be read from any entry.
const PADDING: usize = 16;
/// An insertion that would shift more entries than this spreads the holes out anew.
const LONGEST_SHIFT: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Indexed {
    pub at: Vec2,
    /// Its entity's row.
    pub row: u32,
    /// What a search may tell things apart by.
    pub tag: u32,
}

impl Indexed {
    /// Too far away for any search to find.
    pub const HOLE: Self = Self { at: Vec2::splat(1e9), row: u32::MAX, tag: 0 };

    #[inline(always)]
    fn exists(self) -> bool {
        self.row != Self::HOLE.row
    }
}

/// The places of the entities of one pool.
pub struct SpatialIndex {
    /// Cells to a unit, each way.
    scale: Vec2,
    /// The last column and the last band.
    last: Vec2,
    pub(super) columns: usize,
    /// The first entry of each cell, and then the end of the last cell.
    pub(super) starts: Vec<u32>,
    pub(super) xs: Vec<f32>,
    pub(super) ys: Vec<f32>,
    pub(super) rows: Vec<u32>,
    pub(super) tags: Vec<u32>,
    count: usize,
}

impl SpatialIndex {
    /// Tall cells are best: a search then reads two long runs, and not many short ones.
    pub(super) fn new(field: Vec2, cell: Vec2) -> Self {
        let last = (field / cell).round();
        // With a spare band, since every search reads at least two.
        let (columns, bands) = (last.x as usize + 1, last.y as usize + 2);
        let (scale, starts) = (cell.recip(), vec![0; columns * bands + 1]);
        let mut index =
            Self { scale, last, columns, starts, xs: vec![], ys: vec![], rows: vec![], tags: vec![], count: 0 };
        index.resize(0);
        index
    }

    /// The number of entries.
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn column_and_band(&self, at: Vec2) -> (usize, usize) {
        let place = (at * self.scale).clamp(Vec2::ZERO, self.last);
        // Adding 2²³ rounds to the nearest whole number, which is then the low bits: much quicker than a cast.
        let whole = |part: f32| ((part + 8_388_608.0).to_bits() & 0x7F_FFFF) as usize;
        (whole(place.x), whole(place.y))
    }

    /// Cells are numbered along each band in turn.
    #[inline(always)]
    pub(super) fn cell(&self, at: Vec2) -> usize {
        let (column, band) = self.column_and_band(at);
        band * self.columns + column
    }

    /// The runs of entries that hold all that is in a rectangle, and some more.
    #[inline(always)]
    pub(super) fn runs(&self, Rect { min, max }: Rect) -> impl Iterator<Item = Range<usize>> {
        let ((left, top), (right, bottom)) = (self.column_and_band(min), self.column_and_band(max));
        // Nearly always two, so that the processor predicts the end of the loop.
        (top..bottom.max(top + 1) + 1).map(move |band| {
            self.starts[band * self.columns + left] as usize..self.starts[band * self.columns + right + 1] as usize
        })
    }

    #[inline(always)]
    pub(super) fn entry(&self, place: usize) -> Indexed {
        Indexed { at: Vec2::new(self.xs[place], self.ys[place]), row: self.rows[place], tag: self.tags[place] }
    }

    #[inline(always)]
    fn set(&mut self, place: usize, entry: Indexed) {
        (self.xs[place], self.ys[place], self.rows[place], self.tags[place]) =
            (entry.at.x, entry.at.y, entry.row, entry.tag);
    }

    /// All that is in a rectangle, in no particular order.
    pub(super) fn within(&self, area: Rect) -> impl Iterator<Item = Indexed> {
        let entries = self.runs(area).flatten().map(|place| self.entry(place));
        entries.filter(move |entry| entry.exists() && area.contains(entry.at))
    }

    pub(super) fn cells(&self) -> usize {
        self.starts.len() - 1
    }

    /// Replaces all entries with those that `entry` gives for the rows below `count`.
    pub(super) fn fill(&mut self, count: usize, entry: impl Fn(usize) -> Indexed + Sync) {
        let (mut binning, shares) = (Binning::default(), binning::shares_for(count));
        binning.start(self.cells(), shares).par_iter_mut().enumerate().for_each(|(nth, share)| {
            binning::part(count, nth, shares).map(&entry).for_each(|it| share.push(self.cell(it.at), it));
        });
        self.fill_from(&binning);
    }

    /// Replaces all entries with some that have been dealt out by their cells.
    pub(super) fn fill_from(&mut self, binning: &Binning<Indexed>) {
        self.count = binning.count();
        self.resize(self.count);
        let (mut places, mut marks) = ([&mut self.xs[..], &mut self.ys], [&mut self.rows[..], &mut self.tags]);
        let parts = binning.sectors(&mut self.starts).map(|sector| {
            let places = places.each_mut().map(|column| take_front(column, sector.count));
            (places, marks.each_mut().map(|column| take_front(column, sector.count)), sector)
        });
        parts.collect::<Vec<_>>().into_par_iter().for_each(|([xs, ys], [rows, tags], sector)| {
            sector.place(|place, Indexed { at, row, tag }| {
                (xs[place], ys[place], rows[place], tags[place]) = (at.x, at.y, row, tag)
            });
        });
    }

    /// Makes room for so many entries, with the padding after them.
    fn resize(&mut self, length: usize) {
        let Indexed { at, row, tag } = Indexed::HOLE;
        for (column, hole) in [(&mut self.xs, at.x), (&mut self.ys, at.y)] {
            column.truncate(length);
            column.resize(length + PADDING, hole);
        }
        for (column, hole) in [(&mut self.rows, row), (&mut self.tags, tag)] {
            column.truncate(length);
            column.resize(length + PADDING, hole);
        }
    }

    pub(super) fn insert(&mut self, entry: Indexed) {
        let cell = self.cell(entry.at);
        let (start, end) = (self.starts[cell] as usize, self.starts[cell + 1] as usize);
        let length = self.rows.len() - PADDING;
        // The padding counts as a hole, so the search fails only if the next hole is far away.
        let nearby = &self.rows[start..(end + LONGEST_SHIFT).min(length + 1)];
        let Some(hole) = nearby.iter().position(|&row| row == Indexed::HOLE.row).map(|offset| start + offset) else {
            self.spread_holes(cell);
            return self.insert(entry);
        };
        if hole == length {
            self.resize(length + 1);
        }
        let place = hole.min(end);
        if hole >= end {
            for column in [&mut self.xs, &mut self.ys] {
                column.copy_within(end..hole, end + 1);
            }
            for column in [&mut self.rows, &mut self.tags] {
                column.copy_within(end..hole, end + 1);
            }
            let later = self.starts[cell + 1..].iter_mut();
            later.take_while(|start| **start as usize <= hole).for_each(|start| *start += 1);
        }
        self.set(place, entry);
        self.count += 1;
    }

    pub(super) fn remove(&mut self, at: Vec2, row: u32) {
        let start = self.starts[self.cell(at)] as usize;
        let offset = self.rows[start..].iter().position(|&other| other == row).expect("what is removed was inserted");
        self.set(start + offset, Indexed::HOLE);
        self.count -= 1;
        if self.rows.len() > 2 * self.count + self.starts.len() / 8 + LONGEST_SHIFT {
            self.spread_holes(0);
        }
    }

    /// Drops all holes, and puts a new one after every few entries, and one in the cell `wanting`.
    fn spread_holes(&mut self, wanting: usize) {
        const ENTRIES_TO_A_HOLE: usize = 6;
        let mut entries = Vec::with_capacity(self.count + self.count / ENTRIES_TO_A_HOLE + 1);
        let mut kept = 0;
        for cell in 0..self.starts.len() - 1 {
            let old = self.starts[cell] as usize..self.starts[cell + 1] as usize;
            self.starts[cell] = entries.len() as u32;
            entries.extend((cell == wanting).then_some(Indexed::HOLE));
            for entry in old.map(|place| self.entry(place)).filter(|entry| entry.exists()) {
                kept += 1;
                entries.push(entry);
                entries.extend((kept % ENTRIES_TO_A_HOLE == 0).then_some(Indexed::HOLE));
            }
        }
        *self.starts.last_mut().expect("there is a cell") = entries.len() as u32;
        self.resize(entries.len());
        for (place, entry) in entries.into_iter().enumerate() {
            self.set(place, entry);
        }
    }
}
