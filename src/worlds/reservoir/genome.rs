//! Genomes: their commands, and the pool in which cells share unchanged ones.

use bevy::prelude::*;
use strum::{Display, FromRepr};

use super::params::Params;

/// What a gene does when the counter reaches it. Each has the number of its gene.
#[derive(Clone, Copy, Debug, PartialEq, Display, FromRepr)]
#[strum(serialize_all = "title_case")]
#[repr(u8)]
pub enum Command {
    Idle,
    Turn,
    Move,
    Photosynthesise,
    UseMinerals,
    Eat,
    Bud,
    Mutate,
    Share,
    Touch,
    CompareEnergy,
    CompareDepth,
    CompareLight,
    CompareMinerals,
    CompareStore,
    /// This gene and every higher one.
    Jump,
}

impl Command {
    #[inline]
    pub fn of(gene: u8) -> Self {
        Self::from_repr(gene).unwrap_or(Self::Jump)
    }

    /// Whether it does anything but move the counter by a fixed amount.
    pub fn acts(self, params: &Params) -> bool {
        match self {
            Self::Idle => params.idle_ends_turn,
            Self::Turn => params.can_turn,
            Self::Move => params.can_move,
            Self::Photosynthesise => params.can_photosynthesise,
            Self::UseMinerals => params.can_use_minerals,
            Self::Eat => params.can_eat,
            Self::Bud => params.can_bud,
            Self::Mutate => params.can_mutate,
            Self::Share => params.can_share,
            Self::Touch => params.can_touch,
            Self::CompareEnergy => params.can_compare_energy,
            Self::CompareDepth => params.can_compare_depth,
            Self::CompareLight => params.can_compare_light,
            Self::CompareMinerals => params.can_compare_minerals,
            Self::CompareStore => params.can_compare_store,
            Self::Jump => false,
        }
    }
}

/// A cell's hold on a tape of genes in the [`GenePool`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Genome(u32);

/// Every living cell's genes. A tape is shared until one of its holders mutates.
#[derive(Resource)]
pub struct GenePool {
    length: usize,
    genes: Vec<u8>,
    holders: Vec<u32>,
    unused: Vec<Genome>,
}

impl GenePool {
    pub fn new(length: u16) -> Self {
        Self { length: length.into(), genes: Vec::new(), holders: Vec::new(), unused: Vec::new() }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    #[inline]
    fn span(&self, genome: Genome) -> std::ops::Range<usize> {
        let start = genome.0 as usize * self.length;
        start..start + self.length
    }

    #[inline]
    pub fn tape(&self, genome: Genome) -> &[u8] {
        &self.genes[self.span(genome)]
    }

    /// The place on a tape that is `steps` (less than its length) after `place`.
    #[inline]
    pub fn after(&self, place: u8, steps: u8) -> u8 {
        let ahead = usize::from(place) + usize::from(steps);
        ahead.min(ahead.wrapping_sub(self.length)) as u8
    }

    #[inline]
    pub fn gene(&self, genome: Genome, place: u8) -> u8 {
        self.genes[genome.0 as usize * self.length + usize::from(place)]
    }

    /// Room for a tape, with one holder.
    fn allocate(&mut self) -> Genome {
        let genome = self.unused.pop().unwrap_or_else(|| {
            self.genes.resize(self.genes.len() + self.length, 0);
            self.holders.push(0);
            Genome(self.holders.len() as u32 - 1)
        });
        self.share(genome)
    }

    pub fn add(&mut self, tape: &[u8]) -> Genome {
        let genome = self.allocate();
        let span = self.span(genome);
        self.genes[span].copy_from_slice(tape);
        genome
    }

    #[inline]
    pub fn share(&mut self, genome: Genome) -> Genome {
        self.holders[genome.0 as usize] += 1;
        genome
    }

    #[inline]
    pub fn release(&mut self, genome: Genome) {
        self.holders[genome.0 as usize] -= 1;
        if self.holders[genome.0 as usize] == 0 {
            self.unused.push(genome);
        }
    }

    /// Changes one gene for this holder alone.
    pub fn rewrite(&mut self, genome: &mut Genome, place: usize, gene: u8) {
        if self.holders[genome.0 as usize] > 1 {
            let own = self.allocate();
            let (from, to) = (self.span(*genome), self.span(own));
            self.genes.copy_within(from, to.start);
            self.release(std::mem::replace(genome, own));
        }
        let span = self.span(*genome);
        self.genes[span][place] = gene;
    }

    /// The number of genes in which two genomes differ.
    #[inline]
    pub fn distance(&self, first: Genome, second: Genome) -> u16 {
        if first == second { 0 } else { distance(self.tape(first), self.tape(second)) }
    }

    pub fn count_holders(&self) -> usize {
        self.holders.iter().map(|&holders| holders as usize).sum()
    }
}

/// The number of genes in which two tapes differ.
#[inline]
pub fn distance(first: &[u8], second: &[u8]) -> u16 {
    let ((first_blocks, first_rest), (second_blocks, second_rest)) =
        (first.as_chunks::<32>(), second.as_chunks::<32>());
    let differing = |a: &[u8], b: &[u8]| u16::from(a.iter().zip(b).map(|(a, b)| u8::from(a != b)).sum::<u8>());
    // Blocks of a fixed size, whose count fits a byte, compile to a few vector instructions.
    first_blocks.iter().zip(second_blocks).map(|(a, b)| differing(a, b)).sum::<u16>()
        + differing(first_rest, second_rest)
}
