//! A genome compiled into a network, whose inputs are the sensors and whose outputs are the actions.

use super::{GeneticCode, Genome, Node, Sensor, Wiring};
use crate::{
    neural::{self, AT_REST, FIRST_NEURON, Network},
    prelude::*,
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
