//! The commonest tapes compiled, so that a cell skips its jumps in one step. It changes nothing but the speed.

use super::{Opcode, TapeId};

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
