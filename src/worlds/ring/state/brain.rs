//! A genome compiled at birth into tables that say which tracts an impression fires.

use std::{array, cmp::Reverse, slice, sync::Arc};

use super::*;
use crate::{
    neural::patterns::{Inputs, LANES, Matcher, Pattern, PatternTable, Winner},
    storage::Span,
};

/// All that animals with the same genome share.
#[derive(Debug)]
pub struct Brain {
    pub look: Appearance,
    /// As they are at birth.
    pub tables: Tables,
    packed_genome: Box<[u8]>,
}

impl Brain {
    pub fn new(genome: &Genome, params: &Params) -> Arc<Self> {
        let pattern = |&Tract { trigger, action, affinity }: &Tract| {
            let trigger = params.in_effect(trigger);
            Pattern { fields: array::from_fn(|field| trigger.field(field)), priority: affinity, action }
        };
        let (table, others) = (|tracts: &Vec<_>| PatternTable::new(tracts, pattern), &genome.senses[INTERNAL + 1..]);
        let tables = Tables {
            vision: table(&genome.senses[VISION]),
            internal: winner_of_each_feeling(&genome.senses[INTERNAL]),
            others: (!others.is_empty()).then(|| Box::new(others.iter().map(table).collect())),
        };
        Arc::new(Self { look: genome.look, tables, packed_genome: packing::write(genome)[..].into() })
    }

    pub fn genome(&self) -> Genome {
        packing::read(&self.packed_genome).expect("what was packed can be unpacked")
    }

    #[inline]
    pub fn footprint(&self) -> Span<Self> {
        Span::of(slice::from_ref(self), 0, 1)
    }

    pub fn genome_footprint(&self) -> Span<u8> {
        Span::of(&self.packed_genome, 0, self.packed_genome.len())
    }
}

/// The tables of every sense, whose priorities are affinities. Each animal has a copy in its row, in which it learns.
#[derive(Clone, Debug)]
pub struct Tables {
    pub vision: PatternTable,
    internal: [Winner; 16],
    /// Nearly always empty, so behind one pointer.
    others: Option<Box<Box<[PatternTable]>>>,
}

fn winner_of_each_feeling(tracts: &[Tract]) -> [Winner; 16] {
    let mut winners = [Winner::NONE; 16];
    let strength = |index: u8| tracts.get(usize::from(index)).map(|tract| (tract.affinity, Reverse(index)));
    for (index, tract) in (0..).zip(tracts) {
        let winner = &mut winners[usize::from(tract.trigger.0)];
        if strength(index) > strength(winner.index) {
            *winner = Winner { index, action: tract.action };
        }
    }
    winners
}

/// All that a sense reports at one time. Neither the order of impressions nor repeats matter.
pub trait Impressions {
    /// Of the tracts of this sense that any of them fires, the one with the highest affinity. The earlier wins a tie.
    fn strongest(self, matcher: impl Matcher, tables: &Tables, sense: usize) -> Winner;
}

/// The one impression of the internal sense, which has so few that each has its winner ready.
pub struct Feeling(pub u8);

impl Impressions for Feeling {
    #[inline(always)]
    fn strongest(self, _: impl Matcher, tables: &Tables, _: usize) -> Winner {
        tables.internal[usize::from(self.0 & 15)]
    }
}

/// For any sense after the built-in ones.
impl<const N: usize> Impressions for [Impression; N] {
    #[inline(always)]
    fn strongest(self, matcher: impl Matcher, tables: &Tables, sense: usize) -> Winner {
        let Some(others) = &tables.others else { return Winner::NONE };
        const { assert!(N <= LANES, "a sense gives too many impressions") };
        let words: [_; 2 * LANES] = array::from_fn(|place| self.get(place).map_or(0, |impression| impression.0));
        let inputs = Inputs { words: &words, count: N, skipped: N, flip: 0, origin: 0 };
        others[sense - INTERNAL - 1].strongest(matcher, inputs)
    }
}
