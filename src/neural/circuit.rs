//! The networks of a block, wired into one circuit, so that following their links is one long loop with no branch.
//!
//! Each node of a network has a numbered place. Inputs and outputs come first, each counted from 0.

use super::{LANES, Lanes, ONE, Value, lanes, splat};
use crate::storage::Bits;

/// The place that always has the resting value.
pub const AT_REST: u8 = 31;
/// The place of a network's first neuron.
pub const FIRST_NEURON: u8 = 32;
/// The place after the last neuron's. Those from here on are for further inputs.
pub const FIRST_SPARE: u8 = FIRST_NEURON + 128;

/// A synapse between two places, each as an index into a table that has a row of lanes for every place.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub source: u16,
    pub target: u16,
    pub weight: i16,
}

/// The synapses of one lane, ready to be wired into a circuit.
pub struct Network {
    /// Those into neurons, and those into outputs.
    links: [Vec<Link>; 2],
    /// How often its weights were halved so that no sum can overflow.
    halvings: u8,
}

impl Network {
    /// From the source, the target and the weight of each synapse.
    pub fn new(lane: usize, synapses: impl Iterator<Item = (u8, u8, i16)>) -> Self {
        const ROOM: u32 = i32::MAX as u32 / ONE as u32;
        let mut links = [(); 2].map(|()| Vec::with_capacity(synapses.size_hint().1.unwrap_or(0)));
        let (mut loads, mut heaviest) = ([0; FIRST_SPARE as usize], 0);
        let index = |place: u8| (usize::from(place) * LANES + lane) as u16;
        for (source, target, weight) in synapses {
            let link = Link { source: index(source), target: index(target), weight };
            links[usize::from(target < FIRST_NEURON)].push(link);
            loads[usize::from(target)] += u32::from(weight.unsigned_abs());
            heaviest |= loads[usize::from(target)];
        }
        let halvings = ROOM.leading_zeros().saturating_sub(heaviest.leading_zeros()) as u8;
        if halvings > 0 {
            links.iter_mut().flatten().for_each(|link| link.weight /= 1 << halvings);
        }
        Self { links, halvings }
    }
}

/// A network in each lane, with the values of its neurons.
pub struct Circuit {
    /// Those into neurons, and those into outputs.
    pub(super) links: [Vec<Link>; 2],
    pub(super) halvings: Lanes<u8>,
    /// The value of each lane's first neuron, of its second, and so on.
    pub neurons: Vec<Lanes<Value>>,
}

impl Default for Circuit {
    fn default() -> Self {
        Self { links: Default::default(), halvings: splat(0), neurons: Vec::new() }
    }
}

impl Circuit {
    /// Wires networks of up to so many neurons. Those of the `fresh` lanes go to rest, and the others keep their values.
    pub fn wire(&mut self, networks: &[Network], neurons: u8, resting_value: Value, fresh: Bits) {
        // Lane by lane in turns, so that two links into one sum are far apart, and neither waits for the other.
        self.links = [0, 1].map(|list| {
            let lengths = || networks.iter().map(|network| network.links[list].len());
            let mut all = Vec::with_capacity(lengths().sum());
            for turn in 0..lengths().max().unwrap_or(0) {
                all.extend(networks.iter().filter_map(|network| network.links[list].get(turn)));
            }
            all
        });
        self.halvings = lanes(|lane| networks.get(lane).map_or(0, |network| network.halvings));
        self.neurons.resize(neurons.into(), splat(resting_value));
        for values in &mut self.neurons {
            *values = lanes(|lane| if fresh.holds(lane) { resting_value } else { values[lane] });
        }
    }
}
