//! A genome compiled into a flat list of synapses, and one step of thought.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use strum::EnumCount;

use super::{
    actions::Action,
    genome::Genome,
    level::{Curve, Gain, ONE, Sum, Value},
    sensing::Senses,
    sensors::Sensor,
    wiring::{Node, Repertoire, Synapse, Wiring},
};
use crate::sim::Dice;

/// Where things are among the values of a [`Workspace`], after the sensors.
const AT_REST: u8 = 31;
const FIRST_NEURON: u8 = 32;
const FIRST_DRAW: u8 = FIRST_NEURON + 128;
const MAX_DRAWS: u8 = u8::MAX - FIRST_DRAW;

/// A synapse between two places in a [`Workspace`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Link {
    source: u8,
    target: u8,
    weight: i16,
}

/// Four links, or the values of eight neurons. Even sizes make for short, predictable loops.
type Block = [Link; 4];
const NEURONS_IN_BLOCK: usize = 8;

#[derive(Component, Default)]
pub struct Brain {
    /// The neurons' values, the links into neurons, and the links into actions, in one allocation.
    blocks: Box<[Block]>,
    /// A bit for each sensor that it reads, and for each action that it drives.
    sensors: u32,
    actions: u32,
    inner_blocks: u16,
    neurons: u8,
    /// The random numbers that it needs beyond the first: each synapse from `random` gets its own.
    draws: u8,
    pub connected: bool,
}

/// Where a brain thinks. A byte indexes either array with no test of its bounds.
pub struct Workspace {
    values: [Value; 256],
    /// The actions' sums, and from [`FIRST_NEURON`] on the neurons'.
    sums: [Sum; 256],
}

impl Workspace {
    pub fn new(repertoire: &Repertoire) -> Self {
        let mut values = [0; 256];
        values[usize::from(AT_REST)] = repertoire.resting_value;
        Self { values, sums: [0; 256] }
    }

    #[inline]
    fn add(&mut self, blocks: &[Block]) {
        for block in blocks {
            for link in block {
                self.sums[usize::from(link.target)] +=
                    Sum::from(self.values[usize::from(link.source)]) * Sum::from(link.weight);
            }
        }
    }
}

/// The summed input of each action.
pub type Urges = [Sum; Action::COUNT];

impl Brain {
    pub fn compile(genome: &Genome, repertoire: &Repertoire) -> Self {
        let wiring = Wiring::of(genome, repertoire);
        let mut brain = Self { neurons: wiring.active.count(), connected: wiring.connected, ..default() };
        let is_inner = |synapse: &Synapse| matches!(synapse.target, Node::Neuron(_));
        let used = repertoire.synapses(genome).filter(|synapse| wiring.uses(synapse));
        let (inner, all) =
            used.clone().fold((0, 0), |(inner, all), each| (inner + usize::from(is_inner(&each)), all + 1));
        let (first_inner, inner_blocks) = (brain.neuron_blocks(), inner.div_ceil(4));
        let first_outer = first_inner + inner_blocks;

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
        Self { blocks, inner_blocks: inner_blocks as u16, ..brain }
    }

    /// The place of a node in a [`Workspace`]. It notes that the node is in use.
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
    fn neuron_blocks(&self) -> usize {
        usize::from(self.neurons).div_ceil(NEURONS_IN_BLOCK)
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

    /// Updates the neurons from the senses and their own last values, and then sums the actions' inputs.
    #[inline]
    pub fn think(
        &mut self,
        senses: &Senses,
        space: &mut Workspace,
        gain: Gain,
        tanh: &Curve,
        dice: &mut Dice,
    ) -> Urges {
        let (first, count) = (usize::from(FIRST_NEURON), usize::from(self.neurons));
        let (neurons, links) = self.blocks.split_at_mut(count.div_ceil(NEURONS_IN_BLOCK));
        let (inner, outer) = links.split_at(self.inner_blocks.into());
        space.values[..Sensor::COUNT].copy_from_slice(&senses.0);
        for draw in 0..self.draws {
            space.values[usize::from(FIRST_DRAW + draw)] = random_value(dice);
        }
        let neurons: &mut [[Value; NEURONS_IN_BLOCK]] = bytemuck::cast_slice_mut(neurons);
        if let Some((nearly_all, rest)) = neurons.split_first() {
            space.values[first..][..NEURONS_IN_BLOCK].copy_from_slice(nearly_all);
            if !rest.is_empty() {
                space.values[first + NEURONS_IN_BLOCK..][..rest.len() * NEURONS_IN_BLOCK]
                    .copy_from_slice(rest.as_flattened());
            }
        }

        space.add(inner);
        for (place, kept) in (FIRST_NEURON..FIRST_NEURON + self.neurons).zip(neurons.as_flattened_mut()) {
            *kept = tanh.at(gain.level(std::mem::take(&mut space.sums[usize::from(place)])));
            space.values[usize::from(place)] = *kept;
        }
        space.sums[..Action::COUNT].fill(0);
        space.add(outer);
        std::array::from_fn(|action| space.sums[action])
    }
}

/// A value from 0 up to [`ONE`].
#[inline]
pub fn random_value(dice: &mut Dice) -> Value {
    (dice.random::<u32>() % ONE as u32) as Value
}
