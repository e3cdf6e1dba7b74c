//! Mutation: one gene, anywhere, takes any value.

use super::*;

const AT_RANDOM: Purpose = Purpose::named("random mutation");
const ON_PURPOSE: Purpose = Purpose::named("mutate command");

/// One tick's odds of a mutation that has no cause.
#[derive(Clone, Copy)]
pub struct RandomMutation {
    chance: Chance,
    stream: RandomStream,
}

impl RandomMutation {
    pub fn new(params: &Params, clock: Clock) -> Self {
        Self { chance: Chance::of(params.random_mutation), stream: clock.stream(AT_RANDOM) }
    }

    /// Mutates a cell, if it is among those that do in this tick.
    #[inline]
    pub fn strike(self, things: &mut PiecesMut, cell: Row<Piece>, tapes: &mut TapeStore, grid: &mut Grid) {
        if self.chance.is_possible() {
            let mut rng = self.stream.rng(things.ids[cell]);
            if rng.happens(self.chance) {
                mutate(things, cell, tapes, grid, &mut rng.clone());
            }
        }
    }
}

#[inline(never)]
pub fn mutate(things: &mut PiecesMut, cell: Row<Piece>, tapes: &mut TapeStore, grid: &mut Grid, rng: &mut Random) {
    let (body, length) = (&mut things.bodies[cell], tapes.length() as u16);
    let (place, gene) = (rng.random_range(0..length), rng.random_range(0..length));
    tapes.rewrite(&mut body.genome, place.into(), gene as u8);
    grid.put(cell, body);
}

#[inline(never)]
pub fn mutate_on_purpose(
    things: &mut PiecesMut,
    cell: Row<Piece>,
    tapes: &mut TapeStore,
    grid: &mut Grid,
    clock: &Clock,
) {
    mutate(things, cell, tapes, grid, &mut clock.stream(ON_PURPOSE).rng(things.ids[cell]));
}
