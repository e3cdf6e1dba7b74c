//! The commonest tapes compiled, so that a cell skips its jumps in one step. It changes nothing but the speed.

use bevy::prelude::*;

use super::{
    execution::Interpreter,
    genome::{Command, GenePool, Genome, place_after},
    params::Params,
};
use crate::sim::Clock;

const KEPT: usize = 256;
/// Compiling a tape repays itself only if so many cells run it.
const COMMON: u32 = 16;

/// Where a place of a tape leads by genes that only move the counter.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Shortcut {
    pub to: u8,
    /// The commands that the way there counts as.
    pub skipped: u8,
    /// What acts there, unless the way goes on.
    pub command: Option<Command>,
}

/// Each genome has one slot, by its number, which the commonest of those that share it takes.
pub struct Shortcuts {
    owners: [Genome; KEPT],
    tables: Box<[[Shortcut; 256]]>,
}

impl Shortcuts {
    pub fn new() -> Self {
        let blank = [Shortcut { to: 0, skipped: 0, command: None }; 256];
        Self { owners: [Genome::NONE; KEPT], tables: vec![blank; KEPT].into() }
    }

    #[inline(always)]
    pub fn of(&self, genome: Genome) -> Option<&[Shortcut; 256]> {
        self.tables.get(genome.index() % KEPT).filter(|_| self.owners[genome.index() % KEPT] == genome)
    }

    /// For a tape that is about to change.
    #[inline]
    pub fn forget(&mut self, genome: Genome) {
        if self.of(genome).is_some() {
            self.owners[genome.index() % KEPT] = Genome::NONE;
        }
    }
}

pub fn compile_common_tapes(
    mut genes: ResMut<GenePool>,
    interpreter: Res<Interpreter>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    if interpreter.is_changed() {
        genes.shortcuts.owners.fill(Genome::NONE);
    } else if !clock.tick.is_multiple_of(COMMON.into()) {
        return;
    }
    let most = u8::try_from(params.commands_per_turn.saturating_sub(1)).unwrap_or(u8::MAX);
    for genome in genes.held_by_at_least(COMMON) {
        let slot = genome.index() % KEPT;
        let owner = genes.shortcuts.owners[slot];
        if owner != Genome::NONE && 2 * genes.holders(owner) > genes.holders(genome) {
            continue;
        }
        let (tape, length) = (*genes.window(genome), genes.length());
        for (shortcut, from) in genes.shortcuts.tables[slot][..length].iter_mut().zip(0..=u8::MAX) {
            let (mut to, mut skipped) = (from, 0);
            while let Err(steps) = interpreter.meaning(tape[usize::from(to)])
                && skipped < most
            {
                (to, skipped) = (place_after(to, steps, length), skipped + 1);
            }
            *shortcut = Shortcut { to, skipped, command: interpreter.meaning(tape[usize::from(to)]).ok() };
        }
        genes.shortcuts.owners[slot] = genome;
    }
}
