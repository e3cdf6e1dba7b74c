//! Patterns that match inputs of four 3-bit fields, compiled into tables that take many inputs at a time.

use std::{hint::select_unpredictable, ops::RangeInclusive};

use fearless_simd::{prelude::*, u16x8, u16x16, u16x32};

use crate::storage::Bits;

/// The inputs that are matched in one go.
pub const LANES: usize = 32;

/// The means of matching, which `vectorised!(matcher => …)` gives. All that passes it on has to be inlined.
pub trait Matcher: Simd {}

impl<V: Simd> Matcher for V {}

/// A condition and an action.
pub struct Pattern {
    /// The value that each field of an input has to have, lowest first, unless any will do.
    pub fields: [Option<u8>; 4],
    /// 0 to 31. Of those that match, the highest wins, and the earlier wins a tie.
    pub priority: u8,
    /// 0 to 31.
    pub action: u8,
}

/// The pattern that acts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(2))]
pub struct Winner {
    /// Its place in its table.
    pub index: u8,
    /// Its action.
    pub action: u8,
}

impl Winner {
    /// Stands in when no pattern matches.
    pub const NONE: Self = Self { index: u8::MAX, action: 0 };
}

/// Words in a row, each of which gives an input. Neither their order nor repeats matter.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    /// With [`LANES`] more after the last that counts.
    pub words: &'a [u16],
    /// How many count.
    pub count: usize,
    /// The place of one that is passed over.
    pub skipped: usize,
    /// The bits to invert in each word.
    pub flip: u16,
    /// What is then taken off it.
    pub origin: u16,
}

type WordMask<V> = <u16x32<V> as SimdBase<V>>::Mask;

impl Inputs<'_> {
    /// The input at a place.
    #[inline(always)]
    pub fn get(&self, place: usize) -> u16 {
        (self.words[place] ^ self.flip).wrapping_sub(self.origin)
    }

    /// Shows `look` each vector of words, the place of its first, and which of them count.
    #[inline(always)]
    fn scan<V: Simd>(&self, simd: V, mut look: impl FnMut(u16x32<V>, usize, WordMask<V>)) {
        let (lanes, mut first) = (u16x32::from_fn(simd, |lane| lane as u16), 0);
        loop {
            let words = u16x32::from_slice(simd, &self.words[first..first + LANES]);
            let (left, skipped) = (self.count - first, self.skipped.wrapping_sub(first));
            look(words, first, lanes.simd_lt(left as u16) & !lanes.simd_eq(skipped as u16));
            first += LANES;
            if first >= self.count {
                break;
            }
        }
    }

    /// Given the shifts of two fields: how many words have the first in a range, and of those the second at a value.
    #[inline(always)]
    pub fn tally(&self, simd: impl Matcher, first: (u32, RangeInclusive<u8>), second: (u32, u8)) -> (u32, u32) {
        let (mut passing, mut both, [low, high]) = (0, 0, [*first.1.start(), *first.1.end()].map(u16::from));
        self.scan(
            simd,
            #[inline(always)]
            |words, _, counting| {
                let passes = counting & ((words >> first.0 & 7) - low).simd_le(high - low);
                both += (passes & (words >> second.0 & 7).simd_eq(u16::from(second.1))).to_bitmask().count_ones();
                passing += passes.to_bitmask().count_ones();
            },
        );
        (passing, both)
    }
}

/// Patterns, compiled. The first few lie in the table itself: following a pointer would cost more than matching does.
#[derive(Clone, Debug)]
pub struct PatternTable {
    first: PatternGroup,
    /// Nearly always empty, so behind one pointer.
    rest: Option<Box<Box<[PatternGroup]>>>,
}

impl PatternTable {
    /// Compiles the pattern of each item.
    pub fn new<T>(items: &[T], pattern: impl Fn(&T) -> Pattern) -> Self {
        let mut groups = items.chunks(GROUP).map(|items| PatternGroup::new(items.iter().map(&pattern)));
        let first = groups.next().unwrap_or_default();
        Self { first, rest: (items.len() > GROUP).then(|| Box::new(groups.collect())) }
    }

    /// The group that holds a pattern, and its place there.
    #[inline(always)]
    fn locate(&self, index: u8) -> (&PatternGroup, usize) {
        let later = self.rest.as_ref().zip((usize::from(index) / GROUP).checked_sub(1));
        (later.map_or(&self.first, |(rest, number)| &rest[number]), usize::from(index) % GROUP)
    }

    /// A pattern's priority.
    #[inline]
    pub fn priority(&self, index: u8) -> u8 {
        let (group, place) = self.locate(index);
        Rank(group.ranks[place]).strength() - 1
    }

    /// Changes a pattern's priority.
    #[inline]
    pub fn set_priority(&mut self, index: u8, priority: u8) {
        let later = self.rest.as_mut().zip((usize::from(index) / GROUP).checked_sub(1));
        let place = usize::from(index) % GROUP;
        let rank = &mut later.map_or(&mut self.first, |(rest, number)| &mut rest[number]).ranks[place];
        *rank = Rank::new(priority, place, Rank(*rank).action()).0;
    }

    /// The winner among the patterns that match any of the inputs.
    #[inline(always)]
    pub fn strongest(&self, simd: impl Matcher, inputs: Inputs) -> Winner {
        let (mut number, mut rank) = (0, self.first.strongest(simd, inputs));
        if let Some(rest) = &self.rest {
            for (later, group) in (1..).zip(rest.iter()) {
                let rival = group.strongest(simd, inputs);
                (number, rank) =
                    select_unpredictable(rival.strength() > rank.strength(), (later, rival), (number, rank));
            }
        }
        let index = (number * GROUP + rank.place()) as u8;
        Winner { index: select_unpredictable(rank.strength() > 0, index, Winner::NONE.index), action: rank.action() }
    }

    /// Shows `take` the place of each input that one pattern matches.
    #[inline(always)]
    pub fn each_match(&self, simd: impl Matcher, index: u8, inputs: Inputs, mut take: impl FnMut(usize)) {
        let (group, place) = self.locate(index);
        inputs.scan(
            simd,
            #[inline(always)]
            |words, first, counting| {
                let matches = !(group.matching(simd, words, inputs) & (1 << place)).simd_eq(0);
                for lane in Bits((matches & counting).to_bitmask()) {
                    take(first + lane);
                }
            },
        );
    }
}

/// A pattern's priority, place in its group and action, as a number that is highest for the pattern that wins.
#[derive(Clone, Copy)]
struct Rank(u16);

impl Rank {
    const PLACE: u32 = 5;
    const STRENGTH: u32 = Self::PLACE + GROUP.ilog2();

    fn new(priority: u8, place: usize, action: u8) -> Self {
        let earliness = (GROUP - 1 - place) as u16;
        Self(u16::from(priority + 1) << Self::STRENGTH | earliness << Self::PLACE | u16::from(action))
    }

    /// One more than the priority, or 0 for no pattern.
    fn strength(self) -> u8 {
        (self.0 >> Self::STRENGTH) as u8
    }

    fn place(self) -> usize {
        (!self.0 >> Self::PLACE) as usize % GROUP
    }

    fn action(self) -> u8 {
        self.0 as u8 % (1 << Self::PLACE)
    }
}

/// A set of the patterns in a [`PatternGroup`].
type Set = u16;
const GROUP: usize = Set::BITS as usize;

/// As many patterns as most evolved tables have.
#[derive(Clone, Debug, Default)]
struct PatternGroup {
    /// For each field of an input and each value of it, the patterns that accept that value.
    accepting: [[Set; 8]; 4],
    ranks: [u16; GROUP],
}

impl PatternGroup {
    fn new(patterns: impl Iterator<Item = Pattern>) -> Self {
        let (mut group, mut accepting_any) = (Self::default(), [0; 4]);
        for (place, Pattern { fields, priority, action }) in patterns.enumerate() {
            group.ranks[place] = Rank::new(priority, place, action).0;
            for (field, any) in accepting_any.iter_mut().enumerate() {
                *fields[field].map_or(any, |value| &mut group.accepting[field][usize::from(value)]) |= 1 << place;
            }
        }
        for (sets, any) in group.accepting.iter_mut().zip(accepting_any) {
            *sets = sets.map(|set| set | any);
        }
        group
    }

    /// The patterns that match the input of each word.
    #[inline(always)]
    fn matching<V: Simd>(&self, simd: V, words: u16x32<V>, Inputs { flip, origin, .. }: Inputs) -> u16x32<V> {
        let (inputs, mut matching) = ((words ^ flip) - origin, u16x32::splat(simd, Set::MAX));
        for field in 0..4 {
            // A shuffle of bytes looks up the two halves of a set.
            let bytes = (inputs >> (3 * field as u32) & 7) * 0x0202 + u16::from_ne_bytes([0, 1]);
            let sets = u16x32::block_splat(u16x8::load_array_ref(simd, &self.accepting[field]));
            matching &= sets.swizzle_dyn_within_blocks(bytes.to_bytes());
        }
        matching
    }

    #[inline(always)]
    fn strongest<V: Simd>(&self, simd: V, inputs: Inputs) -> Rank {
        let mut matching = u16x32::splat(simd, 0);
        inputs.scan(
            simd,
            #[inline(always)]
            |words, _, counting| matching = counting.select(matching | self.matching(simd, words, inputs), matching),
        );
        let (low, high) = matching.split();
        let (low, high) = (low | high).split();
        let mut any = low | high;
        any |= any.rotate_elements_left::<4>();
        any |= any.rotate_elements_left::<2>();
        any |= any.rotate_elements_left::<1>();
        let places = u16x16::from_fn(simd, |place| 1 << place);
        let matches = (places & any.combine(any)).simd_eq(places);
        Rank(matches.select(u16x16::load_array_ref(simd, &self.ranks), u16x16::splat(simd, 0)).reduce_max())
    }
}
