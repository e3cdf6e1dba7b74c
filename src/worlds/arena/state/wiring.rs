//! What a genome's genes connect, and which of them can make a difference.

use super::*;
use crate::neural::{self, Value};

/// One end of a synapse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    Sensor(Sensor),
    Neuron(u8),
    Action(Action),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Synapse {
    pub source: Node,
    pub target: Node,
    pub weight: i16,
}

impl Synapse {
    /// Its weight as a share of the strongest, from -1 to 1.
    pub fn strength(&self) -> f32 {
        f32::from(self.weight) / FULL_WEIGHT
    }
}

/// All that decides which brain a genome gives.
#[derive(Clone, PartialEq)]
pub struct GeneticCode {
    sources: [Node; 256],
    targets: [Node; 256],
    pub resting_value: Value,
    misread_driven: bool,
}

impl GeneticCode {
    pub fn new(params: &Params) -> Self {
        let ends = |outer: &dyn Fn(usize) -> Node| {
            let neuron = |number| Node::Neuron((number % usize::from(params.neurons)) as u8);
            std::array::from_fn(|byte| if byte & 1 == 1 { outer(byte >> 1) } else { neuron(byte >> 1) })
        };
        Self {
            sources: ends(&|number| Node::Sensor(params.sensors[number % params.sensors.len()])),
            targets: ends(&|number| Node::Action(params.actions[number % params.actions.len()])),
            resting_value: neural::value(params.resting_value.into()),
            misread_driven: params.misread_driven,
        }
    }

    #[inline]
    pub fn synapse(&self, gene: Gene) -> Synapse {
        let (source, target) = (self.sources[usize::from(gene.source())], self.targets[usize::from(gene.target())]);
        Synapse { source, target, weight: gene.weight() }
    }

    pub fn synapses<'a>(&'a self, genome: &'a Genome) -> impl Iterator<Item = Synapse> + Clone + 'a {
        genome.0.iter().map(|&gene| self.synapse(gene))
    }

    /// A gene for this synapse, if the scene has both its ends.
    pub fn gene(&self, source: Node, target: Node, weight: i16) -> Option<Gene> {
        let byte = |ends: &[Node; 256], node| ends.iter().position(|&end| end == node).map(|byte| byte as u8);
        Some(Gene::new(byte(&self.sources, source)?, byte(&self.targets, target)?, weight))
    }
}

/// A set of inner neurons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Neurons(u128);

impl Neurons {
    #[inline]
    fn of(node: Node) -> Self {
        Self(if let Node::Neuron(number) = node { 1 << number } else { 0 })
    }

    #[inline]
    pub fn holds(self, number: u8) -> bool {
        self.0 >> number & 1 == 1
    }

    /// How many of the set come before this one.
    #[inline]
    pub fn rank(self, number: u8) -> u8 {
        (self.0 & ((1 << number) - 1)).count_ones() as u8
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let number = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
            self.0 &= self.0 - 1;
            Some(number)
        })
    }
}

/// Which parts of a genome work.
pub struct Wiring {
    /// The neurons whose value changes and can reach an action. Any other that is read is at rest.
    pub active: Neurons,
    /// Whether any synapse is left after culling the neurons that feed nothing but themselves.
    pub connected: bool,
}

impl Wiring {
    pub fn of(genome: &Genome, code: &GeneticCode) -> Self {
        // Only synapses between two neurons need more than one look.
        let mut between = Vec::new();
        let (mut fed, mut acting, mut acts) = (0, 0, false);
        for Synapse { source, target, .. } in code.synapses(genome).filter(|each| each.source != each.target) {
            let (from, to) = (Neurons::of(source).0, Neurons::of(target).0);
            fed |= to;
            acting |= if to == 0 { from } else { 0 };
            acts |= to == 0;
            if from != 0 && to != 0 {
                between.push((from, to));
            }
        }
        let feeding = |set: u128| between.iter().fold(0, |all, (from, to)| all | if to & set != 0 { *from } else { 0 });

        // Loops that lead nowhere outlast the culling, and so take part in biosim4's numbering.
        let kept = settle(u128::MAX, |kept| acting | feeding(kept));
        let mut driven = fed & kept;
        if code.misread_driven {
            let renumbered = Neurons(kept).iter().zip(0..);
            driven = renumbered.fold(0, |all, (old, new)| all | (driven >> new & 1) << old);
        }
        let heard = settle(acting, |heard| heard | feeding(heard & driven));
        Self { active: Neurons(heard & driven), connected: acts || kept != 0 }
    }

    /// Whether a synapse can make a difference to any action.
    #[inline]
    pub fn uses(&self, synapse: &Synapse) -> bool {
        !matches!(synapse.target, Node::Neuron(number) if !self.active.holds(number))
    }
}

/// Applies `step` until it changes nothing.
fn settle(mut set: u128, step: impl Fn(u128) -> u128) -> u128 {
    loop {
        match step(set) {
            same if same == set => return set,
            next => set = next,
        }
    }
}
