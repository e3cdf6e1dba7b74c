//! Body plans: bodies that have nearly the same number of each kind of part.

use std::{cmp::Reverse, fmt};

use bevy::platform::collections::HashMap;
use strum::EnumCount;

use super::*;

/// How many parts of each [`PartKind`] a body has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BodyPlan(pub [u8; PartKind::COUNT]);

impl BodyPlan {
    /// A plan holds the bodies that are at most so many parts from it.
    pub const WIDTH: u32 = 2;

    pub fn of(genome: &Genome) -> Self {
        let mut plan = Self::default();
        genome.parts.iter().for_each(|part| plan.0[part.kind as usize] += 1);
        plan
    }

    /// The parts that would have to be added or taken away to make one into the other.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        self.0.iter().zip(other.0).map(|(own, other)| u32::from(own.abs_diff(other))).sum()
    }

    pub fn holds(self, body: Self) -> bool {
        self.distance(body) <= Self::WIDTH
    }

    /// The plans that each hold at least `fewest` of some bodies, with how many. The fullest is taken first, and each
    /// is so far from those before it that no body is in two.
    pub fn among(bodies: impl Iterator<Item = Self>, fewest: usize) -> Vec<(Self, usize)> {
        /// Only so many of the commonest bodies are tried as plans, which bounds the work in a large reef.
        const CANDIDATES: usize = 128;
        let mut counts = HashMap::<Self, usize>::new();
        bodies.for_each(|body| *counts.entry(body).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_unstable_by_key(|&(body, count)| (Reverse(count), body));
        let held = |plan: Self| counts.iter().filter(|(body, _)| plan.holds(*body)).map(|(_, count)| count).sum();
        let mut candidates: Vec<(Self, usize)> = counts.iter().take(CANDIDATES).map(|it| (it.0, held(it.0))).collect();
        candidates.sort_by_key(|&(_, held)| Reverse(held));
        let mut plans = Vec::<(Self, usize)>::new();
        for (plan, held) in candidates {
            if held >= fewest && plans.iter().all(|(other, _)| plan.distance(*other) > 2 * Self::WIDTH) {
                plans.push((plan, held));
            }
        }
        plans
    }

    /// The plans that hold 5% or more of some genomes.
    pub fn common(genomes: &[Genome]) -> Vec<(Self, usize)> {
        Self::among(genomes.iter().map(Self::of), genomes.len().div_ceil(20))
    }
}

/// `3 filters, tail, eye`
impl fmt::Display for BodyPlan {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kinds = PartKind::VARIANTS.iter().zip(self.0).filter(|(_, count)| *count > 0);
        let words = kinds.map(|(kind, count)| kind.counted(count));
        let words = Vec::from_iter(words).join(", ");
        out.write_str(if words.is_empty() { "no parts" } else { &words })
    }
}
