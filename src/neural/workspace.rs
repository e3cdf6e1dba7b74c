//! One step of thought, for a circuit.

use std::cell::RefCell;

use super::{AT_REST, Circuit, FIRST_NEURON, LANES, Lanes, ONE, Value, circuit::Link, lanes, splat, tanh};
use crate::storage::Bits;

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
    fn follow(&mut self, links: &[Link]) {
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
