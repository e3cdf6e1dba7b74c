//! A genome compiled into flat lists of links.

use bevy::prelude::*;

use super::{
    genome::Genome,
    level::{ONE, TEAM},
    sensors::Sensor,
    wiring::{Node, Repertoire, Wiring},
};

/// The places of things while a brain thinks. Sensors and actions come first, by their numbers.
pub const AT_REST: u8 = 31;
pub const FIRST_NEURON: u8 = 32;
pub const FIRST_DRAW: u8 = FIRST_NEURON + 128;
const MAX_DRAWS: u8 = u8::MAX - FIRST_DRAW;

/// A synapse between two places, each as an index into a table that has a row of lanes for every place.
#[derive(Clone, Copy)]
pub struct Link {
    pub source: u16,
    pub target: u16,
    pub weight: i16,
}

/// What a creature's brain is made of. Its links and its neurons' values lie in its team's circuit.
#[derive(Component, Clone, Copy, Default)]
pub struct Brain {
    /// A bit for each sensor that it reads, and for each action that it drives.
    pub sensors: u32,
    pub actions: u32,
    pub neurons: u8,
    /// The random numbers that it needs beyond the first: each synapse from `random` gets its own.
    pub draws: u8,
    /// How often its weights were halved so that no sum can overflow.
    pub halvings: u8,
    pub connected: bool,
}

impl Brain {
    /// The brain for a lane, with its links into neurons and its links into actions.
    pub fn compile(genome: &Genome, repertoire: &Repertoire, lane: usize) -> (Self, [Vec<Link>; 2]) {
        const ROOM: u32 = i32::MAX as u32 / ONE as u32;
        let wiring = Wiring::of(genome, repertoire);
        let mut brain = Self { neurons: wiring.active.count(), connected: wiring.connected, ..default() };
        let mut links = [(); 2].map(|()| Vec::with_capacity(genome.0.len()));
        let (mut loads, mut heaviest) = ([0; FIRST_DRAW as usize], 0);
        let index = |place: u8| (usize::from(place) * TEAM + lane) as u16;
        for synapse in repertoire.synapses(genome).filter(|synapse| wiring.uses(synapse)) {
            let (source, target) = (brain.place(synapse.source, &wiring), brain.place(synapse.target, &wiring));
            let link = Link { source: index(source), target: index(target), weight: synapse.weight };
            links[usize::from(target < FIRST_NEURON)].push(link);
            loads[usize::from(target)] += u32::from(link.weight.unsigned_abs());
            heaviest |= loads[usize::from(target)];
        }
        brain.halvings = ROOM.leading_zeros().saturating_sub(heaviest.leading_zeros()) as u8;
        if brain.halvings > 0 {
            links.iter_mut().flatten().for_each(|link| link.weight /= 1 << brain.halvings);
        }
        (brain, links)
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
