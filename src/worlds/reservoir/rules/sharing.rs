//! Giving energy to a living neighbour.

use super::*;

#[inline(never)]
pub fn share(things: &mut PiecesMut, cell: Row<Piece>, other: Row<Piece>, gene: u8, params: &Params, tick: Tick) {
    if things.bodies[other].phase == Phase::Living {
        let gift = params.fraction(things.bodies[cell].energy as f32, gene);
        for (row, given, part) in [(cell, gift, Transfer::Gave), (other, -gift, Transfer::Took)] {
            things.bodies[row].energy -= given;
            let history = &mut things.histories[row];
            history.balance = history.balance.saturating_add(given);
            (history.last_transfer, history.transferred_at) = (part, tick);
        }
    }
}
