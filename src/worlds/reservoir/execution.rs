//! Running a genome: commands, one after another, until one ends the turn.
//!
//! Only the last command of a turn changes anything outside the cell. So a [`Head`] first reads
//! its way there with the pond unchanged, which keeps its state in registers, and then the pond
//! does that one [`Deed`].

use std::ops::ControlFlow::{self, Break, Continue};

use bevy::prelude::*;

use super::{
    cell::{Body, Slot},
    genome::{self, Command, Window},
    grid::{Direction, Occupant, Site, Tenant},
    params::Params,
    pond::Pond,
    senses::Thresholds,
};

/// What each gene value means under the present parameters.
#[derive(Resource)]
pub struct Interpreter {
    /// The command of each gene below the jumps; nothing where it only advances the counter.
    commands: [Option<Command>; Command::Jump as usize],
    pub thresholds: Box<Thresholds>,
}

impl Interpreter {
    pub fn new(params: &Params) -> Self {
        let commands =
            std::array::from_fn(|gene| Command::from_repr(gene as u8).filter(|command| command.acts(params)));
        Self { commands, thresholds: Thresholds::new(params).into() }
    }

    /// The command that a gene stands for or, if it only moves the counter, how far.
    #[inline(always)]
    pub fn meaning(&self, gene: u8) -> Result<Command, u8> {
        self.commands.get(usize::from(gene)).ok_or(gene)?.ok_or(1)
    }
}

/// What a cell does with its turn.
#[repr(u32)]
pub enum Deed {
    Nothing,
    Photosynthesise,
    UseMinerals,
    Mutate,
    Move(Site),
    Eat(Slot),
    Bud(Direction),
    /// With the gene that says how much.
    Share(Slot, u8),
}

/// Reads one cell's tape.
pub struct Head<'p> {
    pub pond: &'p Pond<'p>,
    pub body: &'p Body,
    counter: u8,
    facing: Direction,
    tape: &'p Window,
    length: usize,
}

impl Pond<'_> {
    #[inline(always)]
    pub fn execute_genome(&mut self, slot: Slot) {
        let mut head = self.head(slot);
        let deed = head.read();
        let Head { counter, facing, .. } = head;
        let body = self.body(slot);
        (body.counter, body.facing) = (counter, facing);
        match deed {
            Deed::Nothing => {}
            Deed::Photosynthesise => self.photosynthesise(slot),
            Deed::UseMinerals => self.use_minerals(slot),
            Deed::Mutate => self.mutate_on_purpose(slot),
            Deed::Move(site) => self.relocate(slot, site),
            Deed::Eat(food) => self.eat(slot, food),
            Deed::Bud(aim) => self.bud(slot, aim),
            Deed::Share(other, gene) => self.share(slot, other, gene),
        }
    }

    #[inline(always)]
    pub fn head(&self, slot: Slot) -> Head<'_> {
        let body = &self.bodies[slot.index()];
        Head {
            pond: self,
            body,
            counter: body.counter,
            facing: body.facing,
            tape: self.genes.window(body.genome),
            length: self.genes.length(),
        }
    }
}

impl Head<'_> {
    #[inline(always)]
    fn read(&mut self) -> Deed {
        let shortcuts = self.pond.genes.shortcuts.of(self.body.genome);
        let mut left = u32::from(self.pond.params.commands_per_turn);
        while left > 0 {
            let known = match shortcuts.map(|all| &all[usize::from(self.counter)]) {
                Some(shortcut) if u32::from(shortcut.skipped) < left => {
                    (self.counter, left) = (shortcut.to, left - u32::from(shortcut.skipped));
                    shortcut.command
                }
                _ => None,
            };
            match known.map_or_else(|| self.pond.interpreter.meaning(self.tape[usize::from(self.counter)]), Ok) {
                Err(steps) => self.jump(steps),
                Ok(command) => {
                    if let Break(deed) = self.execute(command) {
                        return deed;
                    }
                }
            }
            left -= 1;
        }
        Deed::Nothing
    }

    #[inline(always)]
    fn execute(&mut self, command: Command) -> ControlFlow<Deed> {
        let steps = match command {
            Command::Idle | Command::Jump => return self.end(1, Deed::Nothing),
            Command::Photosynthesise => return self.end(1, Deed::Photosynthesise),
            Command::UseMinerals => return self.end(1, Deed::UseMinerals),
            Command::Mutate => return self.end(1, Deed::Mutate),
            Command::Bud => return self.end(1, Deed::Bud(self.aim())),
            Command::Eat => return self.end(1, self.neighbour().map_or(Deed::Nothing, Deed::Eat)),
            Command::Share => {
                return self
                    .end(1, self.neighbour().map_or(Deed::Nothing, |other| Deed::Share(other, self.argument(2))));
            }
            Command::Move => {
                let (steps, deed) = self.swim();
                return self.end(steps, deed);
            }
            Command::Turn => {
                self.facing = self.aim();
                1
            }
            Command::Touch => match self.touch() {
                Some(steps) => steps,
                // Against a wall the counter stays, so the rest of the turn would only touch it again.
                None => return Break(Deed::Nothing),
            },
            Command::CompareEnergy => self.compare_energy(),
            Command::CompareDepth => self.compare_depth(),
            Command::CompareLight => self.compare_light(),
            Command::CompareMinerals => self.compare_minerals(),
            Command::CompareStore => self.compare_store(),
        };
        self.jump(steps);
        Continue(())
    }

    #[inline(always)]
    fn end(&mut self, steps: u8, deed: Deed) -> ControlFlow<Deed> {
        self.jump(steps);
        Break(deed)
    }

    #[inline(always)]
    fn jump(&mut self, steps: u8) {
        self.counter = genome::place_after(self.counter, steps, self.length);
    }

    /// The `nth` gene after the counter.
    #[inline(always)]
    pub fn argument(&self, nth: u8) -> u8 {
        self.tape[usize::from(genome::place_after(self.counter, nth, self.length))]
    }

    /// The cell's facing, turned by the first argument.
    #[inline(always)]
    pub fn aim(&self) -> Direction {
        self.facing.turned(self.argument(1))
    }

    /// What is on the site that the cell aims at.
    #[inline(always)]
    pub fn target(&self) -> Tenant {
        self.pond.grid.tenant_beside(self.body.site, self.aim())
    }

    #[inline(always)]
    fn neighbour(&self) -> Option<Slot> {
        if let Occupant::Thing(other) = self.target().occupant() { Some(other) } else { None }
    }
}
