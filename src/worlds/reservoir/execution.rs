//! Running a genome: commands, one after another, until one ends the turn.

use bevy::prelude::*;

use super::{
    cell::Slot,
    genome::Command,
    grid::{Direction, Occupant, Site},
    params::Params,
    pond::Pond,
};

/// What each gene value means under the present switches.
#[derive(Resource)]
pub struct Interpreter {
    /// For a gene that only moves the counter, how far; for one that acts, 0.
    skips: [u8; 256],
}

impl Interpreter {
    pub fn new(params: &Params) -> Self {
        let skip = |gene| match Command::of(gene) {
            Command::Jump => gene,
            command => u8::from(!command.acts(params)),
        };
        Self { skips: std::array::from_fn(|gene| skip(gene as u8)) }
    }
}

/// What follows a command, and how far the counter moves first.
pub enum Next {
    Continue(u8),
    EndTurn(u8),
}

impl Pond<'_> {
    #[inline(always)]
    pub fn execute_genome(&mut self, slot: Slot) {
        let mut budget = self.params.commands_per_turn;
        while let Some(command) = self.next_command(slot, &mut budget) {
            let next = self.execute(slot, command);
            let (Next::Continue(steps) | Next::EndTurn(steps)) = next;
            let body = &mut self.bodies[slot.index()];
            body.counter = self.genes.after(body.counter, steps);
            if matches!(next, Next::EndTurn(_)) {
                break;
            }
        }
    }

    /// Follows jumps to the next command that acts, if the turn's budget reaches it.
    #[inline(always)]
    fn next_command(&mut self, slot: Slot, budget: &mut u16) -> Option<Command> {
        let body = &mut self.bodies[slot.index()];
        while *budget > 0 {
            *budget -= 1;
            let gene = self.genes.gene(body.genome, body.counter);
            match self.interpreter.skips[usize::from(gene)] {
                0 => return Some(Command::of(gene)),
                steps => body.counter = self.genes.after(body.counter, steps),
            }
        }
        None
    }

    #[inline(always)]
    fn execute(&mut self, slot: Slot, command: Command) -> Next {
        match command {
            Command::Idle | Command::Jump => {}
            Command::Photosynthesise => self.photosynthesise(slot),
            Command::UseMinerals => self.use_minerals(slot),
            Command::Eat => self.eat(slot),
            Command::Bud => self.bud(slot),
            Command::Mutate => self.mutate_on_purpose(slot),
            Command::Share => self.share(slot),
            Command::Turn => return self.turn(slot),
            Command::Move => return self.swim(slot),
            Command::Touch => return self.touch(slot),
            Command::CompareEnergy => return self.compare_energy(slot),
            Command::CompareDepth => return self.compare_depth(slot),
            Command::CompareLight => return self.compare_light(slot),
            Command::CompareMinerals => return self.compare_minerals(slot),
            Command::CompareStore => return self.compare_store(slot),
        }
        Next::EndTurn(1)
    }

    /// The `nth` gene after the counter.
    #[inline(always)]
    pub fn argument(&self, slot: Slot, nth: u8) -> u8 {
        let body = &self.bodies[slot.index()];
        self.genes.gene(body.genome, self.genes.after(body.counter, nth))
    }

    /// The cell's facing, turned by the first argument.
    #[inline(always)]
    pub fn aim(&self, slot: Slot) -> Direction {
        self.bodies[slot.index()].facing.turned(self.argument(slot, 1))
    }

    /// The site that the cell aims at, and what is there.
    #[inline(always)]
    pub fn target(&self, slot: Slot) -> (Site, Occupant) {
        let site = self.grid.beside(self.bodies[slot.index()].site, self.aim(slot));
        (site, self.grid.at(site))
    }
}
