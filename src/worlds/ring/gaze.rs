//! What one animal sees, many things at a time.

use fearless_simd::{prelude::*, u16x32};

use super::{
    brain::{Block, Impressions, Tables, Winner},
    genome::Look,
    things::{Row, Thing},
};
use crate::sim::Bits;

/// The things that are looked at in one go.
pub const GLANCE: usize = 32;

/// Three bits each, from the lowest: a thing's size, the shape that it is seen in, its type, the end of its position,
/// and its own shape. The first four are an impression, but for the viewer's place and facing.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Figure(u16);

impl Figure {
    const KIND: u32 = 6;
    const PLACE: u32 = 9;
    const OWN_SHAPE: u32 = 12;

    #[inline]
    pub fn new(Look { size, shape, kind }: Look, seen_shape: u8, position: u32) -> Self {
        let look = u16::from(size) | u16::from(seen_shape) << 3 | u16::from(kind) << Self::KIND;
        Self(look | u16::from(shape) << Self::OWN_SHAPE).at(position)
    }

    #[inline]
    pub fn at(self, position: u32) -> Self {
        Self(self.0 & !(7 << Self::PLACE) | (position as u16 & 7) << Self::PLACE)
    }

    /// The same number for all that look alike.
    #[inline]
    pub fn look(self) -> u16 {
        self.0 % (1 << Self::PLACE)
    }

    #[inline]
    pub fn kind(self) -> u8 {
        (self.0 >> Self::KIND & 7) as u8
    }
}

/// A thing as it is seen.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(2))] // The index sorts one for each thing in every tick.
pub struct Sight {
    pub figure: Figure,
    pub row: Row,
}

impl Sight {
    #[inline]
    pub fn thing(self) -> Thing {
        if self.figure.kind() > Look::CORPSE { Thing::Animal(self.row) } else { Thing::Food(self.row) }
    }
}

/// The things before one animal's eyes.
#[derive(Clone, Copy)]
pub struct Gaze<'a> {
    /// From the first in sight on, with a glance's worth after the last.
    figures: &'a [Figure],
    rows: &'a [Row],
    count: usize,
    /// The place of the viewer among them.
    seat: usize,
    /// What turns the end of a position into a distance.
    flip: u16,
    origin: u16,
}

impl<'a> Gaze<'a> {
    #[inline(always)]
    pub fn new(figures: &'a [Figure], rows: &'a [Row], count: usize, seat: usize, own: u32, forward: bool) -> Self {
        let flip = std::hint::select_unpredictable(forward, 0, 7 << Figure::PLACE);
        Self { figures, rows, count, seat, flip, origin: (own as u16) << Figure::PLACE ^ flip }
    }

    /// Shows `look` the place of the first of each glance, its figures, and which of them are in sight and not the viewer.
    #[inline(always)]
    fn glance<V: Simd>(&self, simd: V, mut look: impl FnMut(usize, u16x32<V>, <u16x32<V> as SimdBase<V>>::Mask)) {
        let (lanes, mut first) = (u16x32::from_fn(simd, |lane| lane as u16), 0);
        loop {
            let figures = u16x32::from_slice(simd, bytemuck::cast_slice(&self.figures[first..first + GLANCE]));
            let (left, seat) = (self.count - first, self.seat.wrapping_sub(first));
            look(first, figures, lanes.simd_lt(left as u16) & !lanes.simd_eq(seat as u16));
            first += GLANCE;
            if first >= self.count {
                break;
            }
        }
    }

    #[inline(always)]
    fn impressions<V: Simd>(&self, figures: u16x32<V>) -> u16x32<V> {
        (figures ^ self.flip) - self.origin
    }

    /// Shows `take` each thing that fires the tract at this place in a block, and its distance.
    #[inline(always)]
    pub fn each_firing<V: Simd>(&self, simd: V, block: &Block, place: usize, mut take: impl FnMut(Sight, u16)) {
        self.glance(
            simd,
            #[inline(always)]
            |first, figures, seen| {
                let fires = !(block.fired_by(simd, self.impressions(figures)) & (1 << place)).simd_eq(0);
                for lane in Bits((fires & seen).to_bitmask()) {
                    let (figure, row) = (self.figures[first + lane], self.rows[first + lane]);
                    take(Sight { figure, row }, (figure.0 ^ self.flip).wrapping_sub(self.origin) >> Figure::PLACE & 7);
                }
            },
        );
    }

    /// How many of the animals in sight have inherited this shape, and how many there are.
    #[inline(always)]
    pub fn count_kin<V: Simd>(&self, simd: V, shape: u8) -> (u32, u32) {
        let (mut kin, mut all) = (0, 0);
        self.glance(
            simd,
            #[inline(always)]
            |_, figures, seen| {
                let animals = seen & (figures >> Figure::KIND & 7).simd_gt(u16::from(Look::CORPSE));
                kin += (animals & (figures >> Figure::OWN_SHAPE).simd_eq(u16::from(shape))).to_bitmask().count_ones();
                all += animals.to_bitmask().count_ones();
            },
        );
        (kin, all)
    }
}

impl Impressions for Gaze<'_> {
    #[inline(always)]
    fn strongest<V: Simd>(self, simd: V, tables: &Tables, _: usize) -> Winner {
        tables.vision.strongest(
            simd,
            #[inline(always)]
            |block| {
                let mut fired = u16x32::splat(simd, 0);
                self.glance(
                    simd,
                    #[inline(always)]
                    |_, figures, seen| {
                        fired = seen.select(fired | block.fired_by(simd, self.impressions(figures)), fired);
                    },
                );
                fired
            },
        )
    }
}
