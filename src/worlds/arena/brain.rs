//! A genome compiled into a flat list of synapses.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::{
    genome::Genome,
    level::{ONE, Value},
    sensors::Sensor,
    wiring::{Node, Repertoire, Synapse, Wiring},
};

/// The places of things while a brain thinks. Sensors and actions come first, by their numbers.
pub const AT_REST: u8 = 31;
pub const FIRST_NEURON: u8 = 32;
pub const FIRST_DRAW: u8 = FIRST_NEURON + 128;
const MAX_DRAWS: u8 = u8::MAX - FIRST_DRAW;

/// A synapse between two places.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Link {
    pub source: u8,
    pub target: u8,
    pub weight: i16,
}

/// Four links, or the values of eight neurons. Even sizes make for short, predictable loops.
pub type Block = [Link; 4];
pub const NEURONS_IN_BLOCK: usize = 8;

#[derive(Component, Default)]
pub struct Brain {
    /// The neurons' values, the links into neurons, and the links into actions, in one allocation.
    blocks: Box<[Block]>,
    /// A bit for each sensor that it reads, and for each action that it drives.
    sensors: u32,
    actions: u32,
    first_outer: u16,
    first_inner: u8,
    neurons: u8,
    /// The random numbers that it needs beyond the first: each synapse from `random` gets its own.
    pub draws: u8,
    /// How often its weights were halved so that no sum can overflow.
    pub halvings: u8,
    pub connected: bool,
}

impl Brain {
    pub fn compile(genome: &Genome, repertoire: &Repertoire) -> Self {
        let wiring = Wiring::of(genome, repertoire);
        let mut brain = Self { neurons: wiring.active.count(), connected: wiring.connected, ..default() };
        let is_inner = |synapse: &Synapse| matches!(synapse.target, Node::Neuron(_));
        let used = repertoire.synapses(genome).filter(|synapse| wiring.uses(synapse));
        let (inner, all) =
            used.clone().fold((0, 0), |(inner, all), each| (inner + usize::from(is_inner(&each)), all + 1));
        let first_inner = usize::from(brain.neurons).div_ceil(NEURONS_IN_BLOCK);
        let first_outer = first_inner + inner.div_ceil(4);

        // Padding has no weight, and adds to a sum that nothing reads.
        let padding = Link { source: AT_REST, target: AT_REST, weight: 0 };
        let mut blocks: Box<[Block]> = vec![[padding; 4]; first_outer + (all - inner).div_ceil(4)].into();
        bytemuck::cast_slice_mut(&mut blocks[..first_inner]).fill(repertoire.resting_value);
        let mut next = [4 * first_outer, 4 * first_inner];
        for synapse in used {
            let (source, target) = (brain.place(synapse.source, &wiring), brain.place(synapse.target, &wiring));
            let next = &mut next[usize::from(is_inner(&synapse))];
            blocks.as_flattened_mut()[*next] = Link { source, target, weight: synapse.weight };
            *next += 1;
        }
        let halvings = halve_to_fit(blocks[first_inner..].as_flattened_mut());
        Self { blocks, first_inner: first_inner as u8, first_outer: first_outer as u16, halvings, ..brain }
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

    #[inline]
    pub fn links_to_neurons(&self) -> &[Block] {
        &self.blocks[self.first_inner.into()..self.first_outer.into()]
    }

    #[inline]
    pub fn links_to_actions(&self) -> &[Block] {
        &self.blocks[self.first_outer.into()..]
    }

    #[inline]
    pub fn neuron_count(&self) -> u8 {
        self.neurons
    }

    /// The neurons' values, padded to whole blocks.
    #[inline]
    pub fn neuron_blocks(&mut self) -> &mut [[Value; NEURONS_IN_BLOCK]] {
        bytemuck::cast_slice_mut(&mut self.blocks[..self.first_inner.into()])
    }

    pub fn sensors(&self) -> u32 {
        self.sensors
    }

    #[inline]
    pub fn actions(&self) -> u32 {
        self.actions
    }

    /// The values of the active neurons, in the order of their numbers.
    pub fn neurons(&self) -> &[Value] {
        &bytemuck::cast_slice(&self.blocks)[..self.neurons.into()]
    }

    pub fn neurons_mut(&mut self) -> &mut [Value] {
        &mut bytemuck::cast_slice_mut(&mut self.blocks)[..self.neurons.into()]
    }
}

/// Halves the weights until no target's sum can leave an `i32`, and gives the number of halvings.
fn halve_to_fit(links: &mut [Link]) -> u8 {
    const ROOM: u32 = i32::MAX as u32 / ONE as u32;
    let (mut loads, mut heaviest) = ([0; FIRST_DRAW as usize], 0);
    for link in &*links {
        loads[usize::from(link.target)] += u32::from(link.weight.unsigned_abs());
        heaviest |= loads[usize::from(link.target)];
    }
    let halvings = ROOM.leading_zeros().saturating_sub(heaviest.leading_zeros());
    if halvings > 0 {
        links.iter_mut().for_each(|link| link.weight /= 1 << halvings);
    }
    halvings as u8
}
