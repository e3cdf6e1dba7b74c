//! A genome compiled at birth into tables that say which tracts an impression fires.

use std::cmp::Reverse;

use wide::i16x16;

use super::{
    genome::{Genome, Impression, Look, Tract, Trigger},
    packing::Packed,
    params::Params,
    senses::{INTERNAL, VISION},
};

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
        let tables = Tables {
            vision: Table::new(&genome.senses[VISION], params),
            internal: Answers::new(&genome.senses[INTERNAL]),
            others: genome.senses[INTERNAL + 1..].iter().map(|tracts| Table::new(tracts, params)).collect(),
        };
        Self { look: genome.look, tables, packed: Packed::new(genome) }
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
    internal: Answers,
    others: Box<[Table]>,
}

/// The tract that acts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Winner {
    /// Its place among the tracts of its sense.
    pub index: u8,
    pub trigger: Trigger,
    pub action: u8,
}

impl Tables {
    /// Some bits from each of its cache lines.
    #[inline]
    pub fn sample(&self) -> u32 {
        let Block { accepting, ranks, triggers } = &self.vision.first;
        (accepting[0][0] ^ ranks[0].0 as u16 ^ triggers[BLOCK - 1].0 ^ u16::from(self.internal.0[15].0)).into()
    }

    /// Of a sense's tracts that any impression fires, the one with the highest affinity. The earlier wins a tie.
    #[inline(always)]
    pub fn strongest(&self, sense: usize, mut impressions: impl Iterator<Item = Impression> + Clone) -> Option<Winner> {
        let table = match sense {
            INTERNAL => return self.internal.to(impressions.next()?),
            VISION => &self.vision,
            _ => &self.others[sense - INTERNAL - 1],
        };
        let (mut number, mut rank) = (0, table.first.strongest(impressions.clone()));
        for (later, block) in (1..).zip(&table.rest) {
            let rival = block.strongest(impressions.clone());
            if rival.strength() > rank.strength() {
                (number, rank) = (later, rival);
            }
        }
        let (index, trigger) = ((number * BLOCK + rank.place()) as u8, table.block(number).triggers[rank.place()]);
        (rank.strength() > 0).then_some(Winner { index, trigger, action: rank.action() })
    }
}

/// The index and action of the tract that acts on each of the internal sense's few impressions.
#[derive(Clone, Debug)]
struct Answers([(u8, u8); 16]);

impl Answers {
    const NONE: u8 = u8::MAX;

    fn new(tracts: &[Tract]) -> Self {
        let mut answers = [(Self::NONE, 0); 16];
        let strength = |index: u8| tracts.get(usize::from(index)).map(|tract| (tract.affinity, Reverse(index)));
        for (index, tract) in (0..).zip(tracts) {
            let answer = &mut answers[usize::from(tract.trigger.0)];
            if strength(index) > strength(answer.0) {
                *answer = (index, tract.action);
            }
        }
        Self(answers)
    }

    #[inline(always)]
    fn to(&self, [low, high, ..]: Impression) -> Option<Winner> {
        let bits = (high << 3 | low) & 15;
        let (index, action) = self.0[usize::from(bits)];
        (index != Self::NONE).then_some(Winner { index, trigger: Trigger(bits.into()), action })
    }
}

/// A set of the tracts in a [`Block`].
type Set = u16;
const BLOCK: usize = Set::BITS as usize;

/// The tracts of one sense.
#[derive(Clone, Debug)]
pub struct Table {
    first: Block,
    rest: Box<[Block]>,
}

impl Table {
    fn new(tracts: &[Tract], params: &Params) -> Self {
        let mut blocks = tracts.chunks(BLOCK).map(|tracts| Block::new(tracts, params));
        Self { first: blocks.next().unwrap_or_default(), rest: blocks.collect() }
    }

    #[inline]
    fn block(&self, number: usize) -> &Block {
        number.checked_sub(1).map_or(&self.first, |later| &self.rest[later])
    }

    #[inline]
    pub fn affinity(&self, tract: u8) -> u8 {
        self.block(usize::from(tract) / BLOCK).ranks[usize::from(tract) % BLOCK].strength() - 1
    }

    #[inline]
    pub fn set_affinity(&mut self, tract: u8, affinity: u8) {
        let (number, place) = (usize::from(tract) / BLOCK, usize::from(tract) % BLOCK);
        let rank = &mut number.checked_sub(1).map_or(&mut self.first, |later| &mut self.rest[later]).ranks[place];
        *rank = Rank::new(affinity, place, rank.action());
    }
}

/// A tract's affinity, place in its block and action, as a number that is highest for the tract that wins.
#[derive(Clone, Copy, Debug, Default)]
struct Rank(i16);

impl Rank {
    const PLACE: u32 = Tract::ACTION_BITS;
    const STRENGTH: u32 = Self::PLACE + BLOCK.ilog2();

    fn new(affinity: u8, place: usize, action: u8) -> Self {
        let earliness = (BLOCK - 1 - place) as i16;
        Self(i16::from(affinity + 1) << Self::STRENGTH | earliness << Self::PLACE | i16::from(action))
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
struct Block {
    /// For each field of an impression and each value of it, the tracts that accept that value.
    accepting: [[Set; 8]; 4],
    ranks: [Rank; BLOCK],
    triggers: [Trigger; BLOCK],
}

impl Block {
    fn new(tracts: &[Tract], params: &Params) -> Self {
        let mut block = Self::default();
        let mut accepting_any = [0; 4];
        for (place, tract) in tracts.iter().enumerate() {
            let trigger = tract.trigger.in_effect(params);
            (block.triggers[place], block.ranks[place]) = (trigger, Rank::new(tract.affinity, place, tract.action));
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

    #[inline(always)]
    fn strongest(&self, impressions: impl Iterator<Item = Impression>) -> Rank {
        let fired_by = |impression: Impression| {
            (0..4).fold(Set::MAX, |fired, field| fired & self.accepting[field][usize::from(impression[field] & 7)])
        };
        let fired = i16x16::splat(impressions.fold(0, |fired, impression| fired | fired_by(impression)) as i16);
        let places = i16x16::from_array(std::array::from_fn(|place| 1 << place));
        Rank(((fired & places).simd_eq(places) & i16x16::from_array(self.ranks.map(|rank| rank.0))).reduce_max())
    }
}
