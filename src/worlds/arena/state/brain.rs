//! A genome compiled into a network from sensors to actions. Those of a block of rows think side by side.

use rayon::prelude::*;
use strum::EnumCount;

use super::*;
use crate::{
    neural::{self, AT_REST, Circuit, FIRST_NEURON, LANES, Network, Value},
    storage::*,
};

/// The place of the first random number after that of the sensor `random`.
pub const FIRST_DRAW: u8 = neural::FIRST_SPARE;
const MAX_DRAWS: u8 = u8::MAX - FIRST_DRAW;

/// What a creature's brain is made of. Its links and its neurons' values lie in its block's circuit.
#[derive(Component, Clone, Copy, Default)]
pub struct Brain {
    /// A bit for each sensor that it reads, and for each action that it drives.
    pub sensors: u32,
    pub actions: u32,
    pub neurons: u8,
    /// The random numbers that it needs beyond the first: each synapse from `random` gets its own.
    pub draws: u8,
    pub connected: bool,
}

impl Brain {
    /// Becomes the brain of a genome, and gives its network for a lane.
    pub fn compile(&mut self, genome: &Genome, code: &GeneticCode, lane: usize) -> Network {
        let wiring = Wiring::of(genome, code);
        *self = Self { neurons: wiring.active.count(), connected: wiring.connected, ..default() };
        let used = code.synapses(genome).filter(|synapse| wiring.uses(synapse));
        let mut place = |node| self.place(node, &wiring);
        Network::new(lane, used.map(|synapse| (place(synapse.source), place(synapse.target), synapse.weight)))
    }

    /// The place of a node. It notes that the node is in use.
    #[inline]
    fn place(&mut self, node: Node, wiring: &Wiring) -> u8 {
        match node {
            Node::Sensor(Sensor::Random) if self.sensors & Sensor::Random.bit() != 0 => {
                self.draws = MAX_DRAWS.min(self.draws + 1);
                FIRST_DRAW + self.draws - 1
            }
            Node::Sensor(sensor) => {
                self.sensors |= sensor.bit();
                sensor as u8
            }
            Node::Neuron(number) if wiring.active.holds(number) => FIRST_NEURON + wiring.active.rank(number),
            Node::Neuron(_) => AT_REST,
            Node::Action(action) => {
                self.actions |= action.bit();
                action as u8
            }
        }
    }
}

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
