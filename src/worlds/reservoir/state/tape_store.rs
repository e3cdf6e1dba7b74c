//! The store in which cells share unchanged genomes, and shortcuts through the commonest of them.

use super::*;
use crate::storage::{Footprint, Span};

/// A tape and whatever follows it: any `u8` indexes it with no check of bounds.
pub type PaddedTape = [u8; 256];

/// Every living cell's genes. A tape is shared until one of its holders mutates.
#[derive(Resource)]
pub struct TapeStore {
    length: usize,
    genes: Vec<u8>,
    holders: Vec<u32>,
    unused: Vec<TapeId>,
    pub shortcuts: Shortcuts,
}

impl TapeStore {
    pub fn new(length: u16) -> Self {
        let (genes, shortcuts) = (vec![0; size_of::<PaddedTape>()], Shortcuts::new());
        Self { length: length.into(), genes, holders: Vec::new(), unused: Vec::new(), shortcuts }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    #[inline]
    fn span(&self, genome: TapeId) -> std::ops::Range<usize> {
        let start = genome.index() * self.length;
        start..start + self.length
    }

    #[inline]
    pub fn tape(&self, genome: TapeId) -> &[u8] {
        &self.genes[self.span(genome)]
    }

    #[inline]
    pub fn padded(&self, genome: TapeId) -> &PaddedTape {
        self.genes[self.span(genome).start..].first_chunk().expect("the genes end with a tape's worth of padding")
    }

    /// Where the two ends of a tape lie.
    #[inline]
    pub fn footprint(&self, genome: TapeId) -> impl Footprint {
        let span = self.span(genome);
        [span.start, span.end - 1].map(|index| Span::of(&self.genes, index, 1))
    }

    /// Room for a tape, with one holder.
    fn allocate(&mut self) -> TapeId {
        let genome = self.unused.pop().unwrap_or_else(|| {
            self.genes.resize(self.genes.len() + self.length, 0);
            self.holders.push(0);
            TapeId(self.holders.len() as u32 - 1)
        });
        self.share(genome)
    }

    pub fn add(&mut self, tape: &[u8]) -> TapeId {
        let genome = self.allocate();
        let span = self.span(genome);
        self.genes[span].copy_from_slice(tape);
        genome
    }

    #[inline]
    pub fn share(&mut self, genome: TapeId) -> TapeId {
        self.holders[genome.index()] += 1;
        genome
    }

    #[inline]
    pub fn release(&mut self, genome: TapeId) {
        self.holders[genome.index()] -= 1;
        if self.holders[genome.index()] == 0 {
            self.unused.push(genome);
            self.shortcuts.forget(genome);
        }
    }

    /// Changes one gene for this holder alone.
    pub fn rewrite(&mut self, genome: &mut TapeId, place: usize, gene: u8) {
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
    pub fn distance(&self, first: TapeId, second: TapeId) -> u16 {
        if first == second { 0 } else { distance(self.tape(first), self.tape(second)) }
    }

    pub fn holders(&self, genome: TapeId) -> u32 {
        self.holders[genome.index()]
    }

    pub fn held_by_at_least(&self, cells: u32) -> Vec<TapeId> {
        (0..).zip(&self.holders).filter(|&(_, &holders)| holders >= cells).map(|(index, _)| TapeId(index)).collect()
    }

    pub fn count_holders(&self) -> usize {
        self.holders.iter().map(|&holders| holders as usize).sum()
    }
}

const KEPT: usize = 256;

/// Where a place of a tape leads by genes that only move the counter.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Shortcut {
    pub to: u8,
    /// The commands that the way there counts as.
    pub skipped: u8,
    /// What acts there, unless the way goes on.
    pub command: Option<Opcode>,
}

/// The commonest tapes compiled, so that a cell skips its jumps in one step. It changes nothing but the speed.
///
/// Each tape has one table, by its number, which the commonest of those that share it takes.
pub struct Shortcuts {
    owners: [TapeId; KEPT],
    tables: Box<[[Shortcut; 256]]>,
    #[cfg(test)]
    pub commands_skipped: std::sync::atomic::AtomicU64,
}

impl Shortcuts {
    pub fn new() -> Self {
        Self {
            owners: [TapeId::NONE; KEPT],
            tables: vec![[Shortcut { to: 0, skipped: 0, command: None }; 256]; KEPT].into(),
            #[cfg(test)]
            commands_skipped: 0.into(),
        }
    }

    /// The tape that has this one's table.
    #[inline]
    pub fn owner(&self, genome: TapeId) -> TapeId {
        self.owners[genome.index() % KEPT]
    }

    #[inline]
    pub fn of(&self, genome: TapeId) -> Option<&[Shortcut; 256]> {
        self.tables.get(genome.index() % KEPT).filter(|_| self.owner(genome) == genome)
    }

    /// Gives a tape its table, to fill.
    pub fn claim(&mut self, genome: TapeId) -> &mut [Shortcut; 256] {
        self.owners[genome.index() % KEPT] = genome;
        &mut self.tables[genome.index() % KEPT]
    }

    /// For a tape that is about to change.
    #[inline]
    pub fn forget(&mut self, genome: TapeId) {
        if self.of(genome).is_some() {
            self.owners[genome.index() % KEPT] = TapeId::NONE;
        }
    }

    pub fn forget_all(&mut self) {
        self.owners.fill(TapeId::NONE);
    }

    #[cfg(test)]
    pub fn count_taken(&self, shortcut: &Shortcut) {
        self.commands_skipped.fetch_add(shortcut.skipped.into(), std::sync::atomic::Ordering::Relaxed);
    }
}
