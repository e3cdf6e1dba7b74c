//! A genome compiled at birth into tables that say which tracts an impression fires.

use std::{cmp::Reverse, hint::select_unpredictable};

use fearless_simd::{prelude::*, u16x8, u16x16, u16x32};

use super::{
    genome::{Genome, Impression, Look, Tract},
    packing::Packed,
    params::Params,
    senses::{INTERNAL, VISION},
};
use crate::sim::prefetch_run;

/// All that animals with the same genome share.
#[derive(Debug)]
pub struct Brain {
    pub look: Look,
    /// As they are at birth.
    pub tables: Tables,
    packed: Packed,
}

impl Brain {
    pub fn new(genome: &Genome, params: &Params) -> Self {
        let others: Vec<_> = genome.senses[INTERNAL + 1..].iter().map(|tracts| Table::new(tracts, params)).collect();
        let tables = Tables {
            vision: Table::new(&genome.senses[VISION], params),
            internal: Answers::new(&genome.senses[INTERNAL]),
            others: (!others.is_empty()).then(|| Box::new(others.into())),
        };
        Self { look: genome.look, tables, packed: Packed::new(genome) }
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_run(std::slice::from_ref(self), 0, 1);
    }

    pub fn prefetch_genome(&self) {
        self.packed.prefetch();
    }

    pub fn genome(&self) -> Genome {
        self.packed.unpack()
    }
}

/// The tables of every sense. Each animal has its own copy, in which it learns, and which
/// lies in its row: following a pointer would cost more than deciding does.
#[derive(Clone, Debug)]
pub struct Tables {
    pub vision: Table,
    pub internal: Answers,
    others: Rare<Table>,
}

/// A list that is nearly always empty, behind one pointer.
type Rare<T> = Option<Box<Box<[T]>>>;

/// The tract that acts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(2))]
pub struct Winner {
    /// Its place among the tracts of its sense.
    pub index: u8,
    pub action: u8,
}

impl Winner {
    pub const NONE: Self = Self { index: u8::MAX, action: 0 };

    #[inline(always)]
    pub fn exists(&self) -> bool {
        self.index != Self::NONE.index
    }
}

/// All that a sense reports at one time. Neither the order of impressions nor repeats matter.
pub trait Impressions {
    /// Of the tracts of this sense that any of them fires, the one with the highest affinity. The earlier wins a tie.
    fn strongest<V: Simd>(self, simd: V, tables: &Tables, sense: usize) -> Winner;
}

/// For any sense after the built-in ones.
impl<const N: usize> Impressions for [Impression; N] {
    #[inline(always)]
    fn strongest<V: Simd>(self, simd: V, tables: &Tables, sense: usize) -> Winner {
        let fired_by = |block: &Block, Impression(bits)| block.fired_by(simd, u16x32::splat(simd, bits));
        let fired = |block: &Block| self.iter().fold(u16x32::splat(simd, 0), |all, &each| all | fired_by(block, each));
        tables.others.as_ref().map_or(Winner::NONE, |others| others[sense - INTERNAL - 1].strongest(simd, fired))
    }
}

/// The tract that acts on each of the internal sense's few impressions.
#[derive(Clone, Debug)]
pub struct Answers([Winner; 16]);

impl Answers {
    fn new(tracts: &[Tract]) -> Self {
        let mut answers = [Winner::NONE; 16];
        let strength = |index: u8| tracts.get(usize::from(index)).map(|tract| (tract.affinity, Reverse(index)));
        for (index, tract) in (0..).zip(tracts) {
            let answer = &mut answers[usize::from(tract.trigger.0)];
            if strength(index) > strength(answer.index) {
                *answer = Winner { index, action: tract.action };
            }
        }
        Self(answers)
    }

    #[inline(always)]
    pub fn to(&self, Impression(bits): Impression) -> Winner {
        self.0[usize::from(bits & 15)]
    }
}

/// A set of the tracts in a [`Block`].
type Set = u16;
const BLOCK: usize = Set::BITS as usize;

/// The tracts of one sense.
#[derive(Clone, Debug)]
pub struct Table {
    first: Block,
    rest: Rare<Block>,
}

impl Table {
    fn new(tracts: &[Tract], params: &Params) -> Self {
        let mut blocks = tracts.chunks(BLOCK).map(|tracts| Block::new(tracts, params));
        let first = blocks.next().unwrap_or_default();
        Self { first, rest: (tracts.len() > BLOCK).then(|| Box::new(blocks.collect())) }
    }

    /// The block that holds a tract, and its place there.
    #[inline(always)]
    pub fn locate(&self, tract: u8) -> (&Block, usize) {
        let later = self.rest.as_ref().zip((usize::from(tract) / BLOCK).checked_sub(1));
        (later.map_or(&self.first, |(rest, number)| &rest[number]), usize::from(tract) % BLOCK)
    }

    #[inline]
    pub fn affinity(&self, tract: u8) -> u8 {
        let (block, place) = self.locate(tract);
        Rank(block.ranks[place]).strength() - 1
    }

    #[inline]
    pub fn set_affinity(&mut self, tract: u8, affinity: u8) {
        let (later, place) =
            (self.rest.as_mut().zip((usize::from(tract) / BLOCK).checked_sub(1)), tract as usize % BLOCK);
        let rank = &mut later.map_or(&mut self.first, |(rest, number)| &mut rest[number]).ranks[place];
        *rank = Rank::new(affinity, place, Rank(*rank).action()).0;
    }

    /// The winner, given the tracts of each block that some impressions fire.
    #[inline(always)]
    pub fn strongest<V: Simd>(&self, simd: V, fired: impl Fn(&Block) -> u16x32<V>) -> Winner {
        let (mut number, mut rank) = (0, self.first.strongest(simd, fired(&self.first)));
        if let Some(rest) = &self.rest {
            for (later, block) in (1..).zip(rest.iter()) {
                let rival = block.strongest(simd, fired(block));
                (number, rank) =
                    select_unpredictable(rival.strength() > rank.strength(), (later, rival), (number, rank));
            }
        }
        let index =
            select_unpredictable(rank.strength() > 0, (number * BLOCK + rank.place()) as u8, Winner::NONE.index);
        Winner { index, action: rank.action() }
    }
}

/// A tract's affinity, place in its block and action, as a number that is highest for the tract that wins.
#[derive(Clone, Copy)]
struct Rank(u16);

impl Rank {
    const PLACE: u32 = Tract::ACTION_BITS;
    const STRENGTH: u32 = Self::PLACE + BLOCK.ilog2();

    fn new(affinity: u8, place: usize, action: u8) -> Self {
        let earliness = (BLOCK - 1 - place) as u16;
        Self(u16::from(affinity + 1) << Self::STRENGTH | earliness << Self::PLACE | u16::from(action))
    }

    /// One more than the affinity, or 0 for no tract.
    fn strength(self) -> u8 {
        (self.0 >> Self::STRENGTH) as u8
    }

    fn place(self) -> usize {
        (!self.0 >> Self::PLACE) as usize % BLOCK
    }

    fn action(self) -> u8 {
        self.0 as u8 % (1 << Tract::ACTION_BITS)
    }
}

/// As many tracts as most evolved animals have.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// For each field of an impression and each value of it, the tracts that accept that value.
    accepting: [[Set; 8]; 4],
    ranks: [u16; BLOCK],
}

impl Block {
    fn new(tracts: &[Tract], params: &Params) -> Self {
        let mut block = Self::default();
        let mut accepting_any = [0; 4];
        for (place, tract) in tracts.iter().enumerate() {
            let trigger = tract.trigger.in_effect(params);
            block.ranks[place] = Rank::new(tract.affinity, place, tract.action).0;
            for (field, any) in accepting_any.iter_mut().enumerate() {
                *trigger.field(field).map_or(any, |value| &mut block.accepting[field][usize::from(value)]) |=
                    1 << place;
            }
        }
        for (sets, any) in block.accepting.iter_mut().zip(accepting_any) {
            *sets = sets.map(|set| set | any);
        }
        block
    }

    /// The tracts that each impression fires.
    #[inline(always)]
    pub fn fired_by<V: Simd>(&self, simd: V, impressions: u16x32<V>) -> u16x32<V> {
        let mut fired = u16x32::splat(simd, Set::MAX);
        for field in 0..4 {
            // A shuffle of bytes looks up the two halves of a set.
            let bytes = (impressions >> (3 * field as u32) & 7) * 0x0202 + u16::from_ne_bytes([0, 1]);
            let sets = u16x32::block_splat(u16x8::load_array_ref(simd, &self.accepting[field]));
            fired &= sets.swizzle_dyn_within_blocks(bytes.to_bytes());
        }
        fired
    }

    #[inline(always)]
    fn strongest<V: Simd>(&self, simd: V, fired: u16x32<V>) -> Rank {
        let (low, high) = fired.split();
        let (low, high) = (low | high).split();
        let mut any = low | high;
        any |= any.rotate_elements_left::<4>();
        any |= any.rotate_elements_left::<2>();
        any |= any.rotate_elements_left::<1>();
        let places = u16x16::from_fn(simd, |place| 1 << place);
        let fires = (places & any.combine(any)).simd_eq(places);
        Rank(fires.select(u16x16::load_array_ref(simd, &self.ranks), u16x16::splat(simd, 0)).reduce_max())
    }
}
