//! Reading a cell's tape: the counter, the arguments after it, and how far the commands that branch jump.

use super::*;

/// The arguments of a touch that say how far to jump for each thing felt.
pub const IF_EMPTY: u8 = 2;
const IF_ORGANIC: u8 = 3;
const IF_KIN: u8 = 4;
const IF_STRANGER: u8 = 5;

/// The arguments of a comparison that say how far to jump.
const IF_BELOW: u8 = 2;
const IF_NOT_BELOW: u8 = 3;

/// A cell's place on its tape, and its facing, while it runs its commands.
pub struct ReadHead<'a> {
    pub counter: u8,
    pub facing: Direction,
    genome: TapeId,
    tape: &'a PaddedTape,
    tapes: &'a TapeStore,
}

impl<'a> ReadHead<'a> {
    #[inline]
    pub fn new(&Body { counter, facing, genome, .. }: &Body, tapes: &'a TapeStore) -> Self {
        Self { counter, facing, genome, tape: tapes.padded(genome), tapes }
    }

    #[inline]
    pub fn gene(&self) -> u8 {
        self.tape[usize::from(self.counter)]
    }

    /// The `nth` gene after the counter.
    #[inline]
    pub fn argument(&self, nth: u8) -> u8 {
        self.tape[usize::from(place_after(self.counter, nth, self.tapes.length()))]
    }

    /// The cell's facing, turned by the first argument.
    #[inline]
    pub fn aim(&self) -> Direction {
        self.facing.turned(self.argument(1))
    }

    #[inline]
    pub fn jump(&mut self, steps: u8) {
        self.counter = place_after(self.counter, steps, self.tapes.length());
    }

    /// How far to jump on feeling a thing that has this genome.
    #[inline(always)]
    pub fn feel(&self, genome: TapeId, kin_distance: u16) -> u8 {
        self.argument(match genome {
            TapeId::NONE => IF_ORGANIC,
            other if self.tapes.distance(self.genome, other) <= kin_distance => IF_KIN,
            _ => IF_STRANGER,
        })
    }

    /// How far to jump on comparing a value with what the first argument stands for.
    #[inline]
    pub fn compare(&self, value: i32, thresholds: &Thresholds) -> u8 {
        self.argument(if value < thresholds[usize::from(self.argument(1))] { IF_BELOW } else { IF_NOT_BELOW })
    }
}
