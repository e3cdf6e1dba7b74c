//! One step of thought, for a team of eight brains at a time.
//!
//! Each brain's links are followed one by one, and all that comes after the sums is done for the whole team at once.

use strum::EnumCount;
use wide::{f32x8, i32x8};

use super::{
    actions::Action,
    brain::{AT_REST, Block, Brain, FIRST_DRAW, FIRST_NEURON, NEURONS_IN_BLOCK},
    level::{self, LANES, ONE, TANH, Value},
    rules::Rules,
    sensing::Senses,
    sensors::Sensor,
};
use crate::sim::Dice;

const NEURONS: usize = FIRST_NEURON as usize;

/// A byte indexes either table with no test of its bounds.
pub struct Workspace {
    values: [[Value; 256]; LANES],
    sums: [[i32; LANES]; 256],
    /// What turns each lane's sums into real numbers.
    scales: [f32; LANES],
    unit_scale: f32,
    most_neurons: u8,
}

impl Workspace {
    pub fn new(rules: &Rules) -> Self {
        let mut values = [0; 256];
        values[usize::from(AT_REST)] = rules.repertoire.resting_value;
        let unit_scale = rules.max_weight / -f32::from(i16::MIN) / f32::from(ONE);
        let (values, sums) = ([values; LANES], [[0; LANES]; 256]);
        Self { values, sums, scales: [0.0; LANES], unit_scale, most_neurons: 0 }
    }

    /// Sums the inputs of one brain's neurons, from the senses and the neurons' last values.
    #[inline]
    pub fn feed_neurons(&mut self, lane: usize, brain: &mut Brain, senses: &Senses, dice: &mut Dice) {
        let values = &mut self.values[lane];
        values[..Sensor::COUNT].copy_from_slice(&senses.0);
        if brain.draws > 0 {
            draw(&mut values[FIRST_DRAW.into()..][..brain.draws.into()], dice);
        }
        let kept = brain.neuron_blocks();
        copy_blocks(&mut values[NEURONS..].as_chunks_mut().0[..kept.len()], kept);
        self.scales[lane] = self.unit_scale * (1 << brain.halvings) as f32;
        self.most_neurons = self.most_neurons.max(brain.neuron_count());
        self.add(lane, brain.links_to_neurons());
    }

    /// Gives the team's neurons their new values, and clears the sums of the actions.
    #[inline]
    pub fn fire_neurons(&mut self) {
        let tanh = &*TANH;
        for place in (FIRST_NEURON..FIRST_NEURON + std::mem::take(&mut self.most_neurons)).map(usize::from) {
            let fired = tanh.each(self.input(place));
            self.values.iter_mut().zip(fired).for_each(|(values, value)| values[place] = value);
            self.sums[place] = [0; LANES];
        }
        self.sums[..Action::COUNT].fill([0; LANES]);
    }

    /// Sums the inputs of one brain's actions, and has it keep its neurons' new values.
    #[inline]
    pub fn feed_actions(&mut self, lane: usize, brain: &mut Brain) {
        self.add(lane, brain.links_to_actions());
        let kept = brain.neuron_blocks();
        copy_blocks(kept, &self.values[lane][NEURONS..].as_chunks().0[..kept.len()]);
    }

    /// The summed input of an action in each lane.
    #[inline(always)]
    pub fn urge(&self, action: Action) -> f32x8 {
        self.input(action as usize)
    }

    #[inline(always)]
    fn input(&self, place: usize) -> f32x8 {
        i32x8::from_array(self.sums[place]).round_float() * f32x8::from_array(self.scales)
    }

    #[inline(always)]
    fn add(&mut self, lane: usize, blocks: &[Block]) {
        let values = &self.values[lane];
        for block in blocks {
            for link in block {
                self.sums[usize::from(link.target)][lane] +=
                    i32::from(values[usize::from(link.source)]) * i32::from(link.weight);
            }
        }
    }
}

#[inline(never)]
fn draw(values: &mut [Value], dice: &mut Dice) {
    values.fill_with(|| level::random(dice));
}

/// Nearly every brain has one block of neurons, which is copied in one instruction.
#[inline(always)]
fn copy_blocks(to: &mut [[Value; NEURONS_IN_BLOCK]], from: &[[Value; NEURONS_IN_BLOCK]]) {
    if let ([to, rest @ ..], [from, more @ ..]) = (to, from) {
        *to = *from;
        if !rest.is_empty() {
            rest.copy_from_slice(more);
        }
    }
}
