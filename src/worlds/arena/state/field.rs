//! The storage that the grid and the pheromone share.

use super::*;
use crate::storage::{Footprint, Span};

/// A byte for each site, inside a margin that spares its readers any test for the edge.
pub struct Field {
    pub bytes: Vec<u8>,
    pub size: Size,
    pub stride: usize,
    pub margin: usize,
    origin: usize,
    pub strides: [isize; 8],
}

impl Field {
    /// Zero on the grid, and `outside` around it.
    pub fn new(size: Size, margin: usize, outside: u8) -> Self {
        let stride = size.width as usize + 2 * margin;
        // A neighbourhood is read eight bytes at a time, which can run past the last row.
        let bytes = vec![outside; (stride * (size.height as usize + 2 * margin) + 8).next_multiple_of(64)];
        let steps = std::array::from_fn(|number| Heading::numbered(number as u8).step());
        let strides = steps.map(|step| step.y as isize * stride as isize + step.x as isize);
        let mut field = Self { bytes, size, stride, margin, origin: margin * stride + margin, strides };
        field.rows_mut().for_each(|row| row.fill(0));
        field
    }

    #[inline]
    pub fn index(&self, site: Site) -> usize {
        self.origin + usize::from(site.1) * self.stride + usize::from(site.0)
    }

    /// The index of the next byte, which may be in the margin.
    #[inline]
    pub fn beside(&self, index: usize, heading: Heading) -> usize {
        index.wrapping_add_signed(self.strides[heading.number()])
    }

    #[inline]
    pub fn at(&self, site: Site) -> u8 {
        self.bytes[self.index(site)]
    }

    #[inline]
    pub fn at_mut(&mut self, site: Site) -> &mut u8 {
        let index = self.index(site);
        &mut self.bytes[index]
    }

    /// Whether it is too large to stay in the cache.
    pub fn is_vast(&self) -> bool {
        self.bytes.len() > 1 << 18
    }

    /// All of it, if so many creatures will touch most of it. Then it is much quicker to take it over from another
    /// core in order than at random.
    pub fn footprint(&self, creatures: usize) -> Span<u8> {
        let is_crowded = !self.is_vast() && self.bytes.len() / 64 <= creatures;
        Span::of(&self.bytes, 0, if is_crowded { self.bytes.len() } else { 0 })
    }

    /// The five rows around an index.
    #[inline(always)]
    pub fn footprint_around(&self, index: usize) -> impl Footprint {
        [0, 1, 2, 3, 4].map(|row| Span::of(&self.bytes, index - 2 * self.stride + row * self.stride, 1))
    }

    /// The rows of the grid, from the south.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let rows = self.bytes[self.origin..].chunks(self.stride).take(self.size.height as usize);
        rows.map(|row| &row[..self.size.width as usize])
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let rows = self.bytes[self.origin..].chunks_mut(self.stride).take(self.size.height as usize);
        rows.map(|row| &mut row[..self.size.width as usize])
    }
}
