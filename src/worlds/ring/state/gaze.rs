//! What one animal sees, many things at a time.

use super::*;
use crate::neural::patterns::{Inputs, Matcher, Winner};

/// Three bits each, from the lowest: a thing's size, the shape that it is seen in, its type, the end of its position,
/// and its own shape. The first four are an impression, but for the viewer's place and facing.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Glimpse(u16);

impl Glimpse {
    const KIND: u32 = 6;
    const PLACE: u32 = 9;
    const OWN_SHAPE: u32 = 12;

    #[inline]
    pub fn new(Appearance { size, shape, kind }: Appearance, seen_shape: u8, position: u32) -> Self {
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
    pub glimpse: Glimpse,
    /// In the pool that its type says.
    pub row: u32,
}

impl Sight {
    #[inline]
    pub fn thing(self) -> Occupant {
        let row = self.row as usize;
        if self.glimpse.kind() > Appearance::CORPSE {
            Occupant::Animal(Row::new(row))
        } else {
            Occupant::Food(Row::new(row))
        }
    }
}

/// The things before one animal's eyes.
#[derive(Clone, Copy)]
pub struct Gaze<'a> {
    inputs: Inputs<'a>,
    rows: &'a [u32],
}

impl<'a> Gaze<'a> {
    /// The first `count` things, but for the viewer, which has the place `seat` and the position `own`.
    #[inline(always)]
    pub fn new(things: &'a [Glimpse], rows: &'a [u32], count: usize, seat: usize, own: u32, forward: bool) -> Self {
        // These two turn the end of a position into a distance.
        let flip = std::hint::select_unpredictable(forward, 0, 7 << Glimpse::PLACE);
        let origin = (own as u16) << Glimpse::PLACE ^ flip;
        Self { inputs: Inputs { words: bytemuck::cast_slice(things), count, skipped: seat, flip, origin }, rows }
    }

    /// Shows `take` each thing that fires a vision tract, and its distance.
    #[inline(always)]
    pub fn each_firing(&self, matcher: impl Matcher, tables: &Tables, tract: u8, mut take: impl FnMut(Sight, u16)) {
        tables.vision.each_match(
            matcher,
            tract,
            self.inputs,
            #[inline(always)]
            |place| {
                let sight = Sight { glimpse: Glimpse(self.inputs.words[place]), row: self.rows[place] };
                take(sight, self.inputs.get(place) >> Glimpse::PLACE & 7);
            },
        );
    }

    /// How many animals are in sight, and how many of them have inherited this shape.
    #[inline(always)]
    pub fn count_kin(&self, matcher: impl Matcher, shape: u8) -> (u32, u32) {
        self.inputs.tally(matcher, (Glimpse::KIND, Appearance::ANIMALS), (Glimpse::OWN_SHAPE, shape))
    }
}

impl Impressions for Gaze<'_> {
    #[inline(always)]
    fn strongest(self, matcher: impl Matcher, tables: &Tables, _: usize) -> Winner {
        tables.vision.strongest(matcher, self.inputs)
    }
}
