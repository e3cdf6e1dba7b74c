//! The networks of a block, wired into one circuit, so that following their links is one long loop with no branch.
//!
//! Each node of a network has a numbered place. Inputs and outputs come first, each counted from 0.

use std::cell::RefCell;

use super::*;
use crate::storage::Bits;

/// The place that always has the resting value.
pub const AT_REST: u8 = 31;
/// The place of a network's first neuron.
pub const FIRST_NEURON: u8 = 32;
/// The place after the last neuron's. Those from here on are for further inputs.
pub const FIRST_SPARE: u8 = FIRST_NEURON + 128;

/// A synapse between two places, each as an index into a table that has a row of lanes for every place.
#[derive(Clone, Copy)]
struct Connection {
    pub source: u16,
    pub target: u16,
    pub weight: i16,
}

/// The synapses of one lane, ready to be wired into a circuit.
pub struct Network {
    /// Those into neurons, and those into outputs.
    links: [Vec<Connection>; 2],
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
            let link = Connection { source: index(source), target: index(target), weight };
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
    links: [Vec<Connection>; 2],
    halvings: Lanes<u8>,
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

const NEURONS: usize = FIRST_NEURON as usize;
/// More than there are, so that any `u16` indexes a table with no test of its bounds. The rest are never touched.
const PLACES: usize = (1 << u16::BITS) / LANES;

thread_local! {
    /// Each thread keeps one, since clearing a new one would take a good part of a short tick.
    pub static WORKSPACE: RefCell<Box<Workspace>> =
        RefCell::new(Box::new(Workspace { values: [splat(0); PLACES], sums: [splat(0); PLACES], scales: splat(0.0) }));
}

/// Where a circuit thinks.
#[repr(C, align(64))]
pub struct Workspace {
    /// A row of lanes for each place. The inputs are put here.
    pub values: [Lanes<Value>; PLACES],
    sums: [Lanes<i32>; PLACES],
    /// What turns each lane's sums into real numbers.
    scales: Lanes<f32>,
}

impl Workspace {
    /// Gives the neurons of the `living` lanes their new values, and sums what goes into so many outputs.
    #[inline(always)]
    pub fn think(&mut self, circuit: &mut Circuit, living: Bits, outputs: usize, max_weight: f32, at_rest: Value) {
        let unit = max_weight / -f32::from(i16::MIN) / f32::from(ONE);
        self.scales = lanes(|lane| unit * (1 << circuit.halvings[lane]) as f32);
        self.values[usize::from(AT_REST)] = splat(at_rest);
        self.values[NEURONS..][..circuit.neurons.len()].copy_from_slice(&circuit.neurons);
        self.sums[NEURONS..][..circuit.neurons.len()].fill(splat(0));
        self.sums[..outputs].fill(splat(0));
        self.follow(&circuit.links[0]);
        let alive = lanes(|lane| living.holds(lane));
        for (place, kept) in (NEURONS..).zip(&mut circuit.neurons) {
            let inputs = self.sum(place);
            let fired = lanes(|lane| tanh(inputs[lane]));
            *kept = lanes(|lane| std::hint::select_unpredictable(alive[lane], fired[lane], kept[lane]));
            self.values[place] = fired;
        }
        self.follow(&circuit.links[1]);
    }

    #[inline(never)]
    fn follow(&mut self, links: &[Connection]) {
        let (values, sums) = (self.values.as_flattened(), self.sums.as_flattened_mut());
        for link in links {
            sums[usize::from(link.target)] += i32::from(values[usize::from(link.source)]) * i32::from(link.weight);
        }
    }

    /// All that goes into an output or a neuron, in each lane.
    #[inline(always)]
    pub fn sum(&self, place: impl Into<usize>) -> Lanes<f32> {
        let sums = &self.sums[place.into()];
        lanes(|lane| sums[lane] as f32 * self.scales[lane])
    }
}
