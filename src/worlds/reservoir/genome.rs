//! Genomes: their commands, and the pool in which cells share unchanged ones.

use bevy::prelude::*;
use strum::{Display, FromRepr};

use super::{params::Params, shortcuts::Shortcuts};
use crate::sim::prefetch;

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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Genome(u32);

impl Default for Genome {
    fn default() -> Self {
        Self::NONE
    }
}

impl Genome {
    /// What all but a living cell has.
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A tape and whatever follows it: any `u8` indexes it with no check of bounds.
pub type Window = [u8; 256];

/// Every living cell's genes. A tape is shared until one of its holders mutates.
#[derive(Resource)]
pub struct GenePool {
    length: usize,
    genes: Vec<u8>,
    holders: Vec<u32>,
    unused: Vec<Genome>,
    pub shortcuts: Shortcuts,
}

impl GenePool {
    pub fn new(length: u16) -> Self {
        let (genes, shortcuts) = (vec![0; size_of::<Window>()], Shortcuts::new());
        Self { length: length.into(), genes, holders: Vec::new(), unused: Vec::new(), shortcuts }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    #[inline]
    fn span(&self, genome: Genome) -> std::ops::Range<usize> {
        let start = genome.index() * self.length;
        start..start + self.length
    }

    #[inline]
    pub fn tape(&self, genome: Genome) -> &[u8] {
        &self.genes[self.span(genome)]
    }

    #[inline(always)]
    pub fn window(&self, genome: Genome) -> &Window {
        self.genes[self.span(genome).start..].first_chunk().expect("the genes end with a window's worth of padding")
    }

    #[inline(always)]
    pub fn prefetch(&self, genome: Genome) {
        let span = self.span(genome);
        prefetch(&self.genes, span.start);
        prefetch(&self.genes, span.end - 1);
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
        self.holders[genome.index()] += 1;
        genome
    }

    #[inline]
    pub fn release(&mut self, genome: Genome) {
        self.holders[genome.index()] -= 1;
        if self.holders[genome.index()] == 0 {
            self.unused.push(genome);
            self.shortcuts.forget(genome);
        }
    }

    /// Changes one gene for this holder alone.
    pub fn rewrite(&mut self, genome: &mut Genome, place: usize, gene: u8) {
        if self.holders[genome.index()] > 1 {
            let own = self.allocate();
            let (from, to) = (self.span(*genome), self.span(own));
            self.genes.copy_within(from, to.start);
            self.release(std::mem::replace(genome, own));
        }
        self.shortcuts.forget(*genome);
        let span = self.span(*genome);
        self.genes[span][place] = gene;
    }

    /// The number of genes in which two genomes differ.
    #[inline(always)]
    pub fn distance(&self, first: Genome, second: Genome) -> u16 {
        if first == second { 0 } else { distance(self.tape(first), self.tape(second)) }
    }

    pub fn holders(&self, genome: Genome) -> u32 {
        self.holders[genome.index()]
    }

    pub fn held_by_at_least(&self, cells: u32) -> Vec<Genome> {
        (0..).zip(&self.holders).filter(|&(_, &holders)| holders >= cells).map(|(index, _)| Genome(index)).collect()
    }

    pub fn count_holders(&self) -> usize {
        self.holders.iter().map(|&holders| holders as usize).sum()
    }
}

/// The number of genes in which two tapes, of a length that is a multiple of 8, differ.
#[inline]
pub fn distance(first: &[u8], second: &[u8]) -> u16 {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7F; 8]);
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    // Eight genes at a time: each byte of the sum counts the differences in its lane.
    let words = first.as_chunks().0.iter().zip(second.as_chunks().0);
    let changes = words.map(|(&first, &second)| u64::from_ne_bytes(first) ^ u64::from_ne_bytes(second));
    let lanes: u64 = changes.map(|change| (((change & LOW_BITS) + LOW_BITS) | change) >> 7 & ONES).sum();
    lanes.to_ne_bytes().into_iter().map(u16::from).sum()
}

/// The place on a looped tape that is `steps` (less than its length) after `place`.
#[inline(always)]
pub fn place_after(place: u8, steps: u8, length: usize) -> u8 {
    let ahead = usize::from(place) + usize::from(steps);
    ahead.min(ahead.wrapping_sub(length)) as u8
}

/// The part of `whole` that a gene stands for: from none of it to nearly all.
#[inline]
pub fn fraction(params: &Params, whole: f32, gene: u8) -> i32 {
    (whole * f32::from(gene) / f32::from(params.genome_length)) as i32
}
