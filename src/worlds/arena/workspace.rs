//! One step of thought, for a team.

use strum::EnumCount;

use super::{
    actions::Action,
    brain::{AT_REST, Brain, FIRST_NEURON, Link},
    circuit::Circuit,
    level::{self, Lanes, ONE, TEAM, Value, lanes},
    rules::Rules,
};
use crate::sim::Bits;

const NEURONS: usize = FIRST_NEURON as usize;
/// More than there are, so that any `u16` indexes a table with no test of its bounds. The rest are never touched.
const PLACES: usize = (1 << u16::BITS) / TEAM;

/// It has a row of lanes for each place.
#[repr(C, align(64))]
pub struct Workspace {
    pub values: [Lanes<Value>; PLACES],
    sums: [Lanes<i32>; PLACES],
    /// What turns each lane's sums into real numbers.
    scales: Lanes<f32>,
}

impl Workspace {
    pub fn new() -> Box<Self> {
        Box::new(Self { values: [[0; TEAM]; PLACES], sums: [[0; TEAM]; PLACES], scales: [0.0; TEAM] })
    }

    /// From the senses in `values`, gives the neurons of the living their new values, and sums the inputs of actions.
    #[inline(always)]
    pub fn think(&mut self, rules: &Rules, brains: &[Brain], circuit: &mut Circuit, living: Bits) {
        let unit = rules.max_weight / -f32::from(i16::MIN) / f32::from(ONE);
        self.scales.iter_mut().zip(brains).for_each(|(scale, brain)| *scale = unit * (1 << brain.halvings) as f32);
        self.values[usize::from(AT_REST)] = [rules.repertoire.resting_value; TEAM];
        self.values[NEURONS..][..circuit.neurons.len()].copy_from_slice(&circuit.neurons);
        self.sums[NEURONS..][..circuit.neurons.len()].fill([0; TEAM]);
        self.sums[..Action::COUNT].fill([0; TEAM]);
        self.follow(&circuit.links_to_neurons);
        let alive = lanes(|lane| living.holds(lane));
        for (place, kept) in (NEURONS..).zip(&mut circuit.neurons) {
            let inputs = self.input(place);
            let fired = lanes(|lane| level::tanh(inputs[lane]));
            *kept = lanes(|lane| std::hint::select_unpredictable(alive[lane], fired[lane], kept[lane]));
            self.values[place] = fired;
        }
        self.follow(&circuit.links_to_actions);
    }

    #[inline(never)]
    fn follow(&mut self, links: &[Link]) {
        let (values, sums) = (self.values.as_flattened(), self.sums.as_flattened_mut());
        for link in links {
            sums[usize::from(link.target)] += i32::from(values[usize::from(link.source)]) * i32::from(link.weight);
        }
    }

    /// The summed input of an action in each lane.
    #[inline(always)]
    pub fn urge(&self, action: Action) -> Lanes<f32> {
        self.input(action as usize)
    }

    #[inline(always)]
    fn input(&self, place: usize) -> Lanes<f32> {
        let sums = &self.sums[place];
        lanes(|lane| sums[lane] as f32 * self.scales[lane])
    }
}
