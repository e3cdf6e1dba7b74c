//! The brains of each block of rows, which think side by side.

use rayon::prelude::*;
use strum::{EnumCount, VariantArray};

use super::{Action, Brain, Creature, CreatureColumnsMut, GeneticCode, Genome, Sensor, Site};
use crate::{
    neural::{Circuit, LANES, Value},
    prelude::*,
    storage::{Bits, blocks_in_a_share},
};

#[derive(Resource, Default, Deref, DerefMut)]
pub struct BrainBlocks(Vec<BrainBlock>);

#[derive(Default)]
pub struct BrainBlock {
    pub circuit: Circuit,
    /// The lanes that read each sensor.
    pub readers: [Bits; Sensor::COUNT],
    pub set_responsiveness: Bits,
    /// The most [`Brain::draws`] of any lane.
    pub draws: u8,
    /// The lanes that mean to step in this tick, and the sites of those that add pheromone.
    pub movers: Bits,
    pub emitters: Vec<Site>,
}

impl BrainBlock {
    fn wire(&mut self, genomes: &[Genome], brains: &mut [Brain], code: &GeneticCode, fresh: Bits) {
        let lanes = brains.iter_mut().zip(genomes).enumerate();
        let networks: Vec<_> = lanes.map(|(lane, (brain, genome))| brain.compile(genome, code, lane)).collect();
        let most = |count: fn(&Brain) -> u8| brains.iter().map(count).max().unwrap_or(0);
        self.circuit.wire(&networks, most(|brain| brain.neurons), code.resting_value, fresh);
        let reads = |number: usize| Bits::of(brains, |brain| brain.sensors & Sensor::VARIANTS[number].bit() != 0);
        self.readers = std::array::from_fn(reads);
        self.set_responsiveness = Bits::of(brains, |brain| brain.actions & Action::SetResponsiveness.bit() != 0);
        self.draws = most(|brain| brain.draws);
    }
}

impl BrainBlocks {
    /// Gives new brains, at rest, to these rows. Each block is wired by the thread that is likely to think with it.
    pub fn rewire(&mut self, all: CreatureColumnsMut, code: &GeneticCode, rows: impl Iterator<Item = Row<Creature>>) {
        self.resize_with(all.ids.len().div_ceil(LANES), default);
        let mut fresh = vec![Bits(0); self.len()];
        rows.map(Row::in_block).for_each(|(block, lane)| fresh[block].0 |= 1 << lane);
        let blocks = (&mut self[..], all.genomes.par_chunks(LANES), all.brains.par_chunks_mut(LANES), fresh);
        let blocks = blocks.into_par_iter().with_min_len(blocks_in_a_share(all.ids.len()) / 2 + 1);
        let stale = blocks.filter(|(.., fresh)| fresh.0 != 0);
        stale.for_each(|(block, genomes, brains, fresh)| block.wire(genomes, brains, code, fresh));
    }

    /// The values of a creature's active neurons, in the order of their numbers.
    pub fn neurons(&self, row: Row<Creature>, brain: &Brain) -> impl Iterator<Item = Value> {
        let (block, lane) = row.in_block();
        self[block].circuit.neurons[..brain.neurons.into()].iter().map(move |values| values[lane])
    }

    pub fn set_neurons(&mut self, row: Row<Creature>, neurons: &[Value]) {
        let (block, lane) = row.in_block();
        self[block].circuit.neurons.iter_mut().zip(neurons).for_each(|(values, &value)| values[lane] = value);
    }
}
