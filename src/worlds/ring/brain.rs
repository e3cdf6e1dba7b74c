//! A genome compiled at birth into tables that say which tracts an impression fires.

use smallvec::SmallVec;

use super::{
    genome::{Genome, Impression, Look, Tract},
    packing::Packed,
    params::Params,
};

/// All that animals with the same genome share.
#[derive(Debug)]
pub struct Brain {
    pub look: Look,
    /// One for each sense.
    pub tables: SmallVec<[Table; 2]>,
    packed: Packed,
}

impl Brain {
    pub fn new(genome: &Genome, params: &Params) -> Self {
        let table = |tracts: &Vec<Tract>| Table {
            count: tracts.len(),
            blocks: tracts.chunks(BLOCK).map(|tracts| Block::new(tracts, params)).collect(),
        };
        Self { look: genome.look, tables: genome.senses.iter().map(table).collect(), packed: Packed::new(genome) }
    }

    pub fn genome(&self) -> Genome {
        self.packed.unpack()
    }
}

/// A set of the tracts in a [`Block`].
type Set = u16;
const BLOCK: usize = Set::BITS as usize;

/// The tracts of one sense.
#[derive(Debug)]
pub struct Table {
    count: usize,
    blocks: SmallVec<[Block; 1]>,
}

/// As many tracts as most evolved animals have. Its sets fill one cache line.
#[derive(Debug, Default)]
struct Block {
    /// For each field of an impression and each value of it, the tracts that accept that value.
    accepting: [[Set; 8]; 4],
    tracts: [Tract; BLOCK],
}

impl Block {
    fn new(tracts: &[Tract], params: &Params) -> Self {
        let mut block = Self::default();
        let mut accepting_any = [0; 4];
        for (index, tract) in tracts.iter().enumerate() {
            block.tracts[index] = tract.in_effect(params);
            for (field, any) in accepting_any.iter_mut().enumerate() {
                let value = block.tracts[index].trigger.field(field);
                *value.map_or(any, |value| &mut block.accepting[field][usize::from(value)]) |= 1 << index;
            }
        }
        for (sets, any) in block.accepting.iter_mut().zip(accepting_any) {
            *sets = sets.map(|set| set | any);
        }
        block
    }

    #[inline(always)]
    fn fired_by(&self, impression: Impression) -> Set {
        (0..4).fold(Set::MAX, |fired, field| fired & self.accepting[field][usize::from(impression[field] & 7)])
    }
}

impl Table {
    pub fn tracts(&self) -> impl Iterator<Item = Tract> {
        self.blocks.iter().flat_map(|block| block.tracts).take(self.count)
    }

    /// Of the tracts that any impression fires, the one with the highest affinity, and its index.
    /// The earlier tract wins a tie.
    #[inline(always)]
    pub fn strongest(
        &self,
        impressions: impl Iterator<Item = Impression> + Clone,
        affinity: impl Fn(usize, Tract) -> u8,
    ) -> Option<(u8, Tract)> {
        // The affinity above the complement of the index, so that one `max` settles ties too.
        let mut best = 0;
        for (number, block) in self.blocks.iter().enumerate() {
            let mut fired = impressions.clone().fold(0, |fired, impression| fired | block.fired_by(impression));
            while fired != 0 {
                let within = fired.trailing_zeros() as usize;
                let index = number * BLOCK + within;
                best = best.max(u16::from_be_bytes([affinity(index, block.tracts[within]), !index as u8]));
                fired &= fired - 1;
            }
        }
        let index = usize::from(!best as u8);
        self.blocks.get(index / BLOCK).map(|block| (index as u8, block.tracts[index % BLOCK]))
    }
}
