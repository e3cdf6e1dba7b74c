//! Meat rots, and feeds the algae of its plot.

use super::*;

pub fn rot_meat(mut meat: Pool<Meat>, mut plots: ResMut<Plots>, mut ledger: ResMut<Ledger>, params: Res<Params>) {
    let (mut meat, rot, mut lost) = (meat.open(), Energy::of(TICKS * params.rot), 0);
    for row in Row::<Meat>::first(meat.seating.taken).rev() {
        let piece = &mut meat.pieces[row];
        let (mut rotted, plot) = (piece.energy.take(rot), plots.at(piece.at));
        let compost = rotted.take(rotted.share(params.compost));
        lost += rotted + plots.algae[plot].fill(compost);
        if piece.energy == Energy::NONE {
            meat.remove(row);
        }
    }
    ledger.spent += lost;
}
