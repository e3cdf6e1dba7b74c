//! Moving to a free site: by swimming, by sinking, or by hand.

use super::*;

#[inline(always)]
pub fn relocate(things: &mut PiecesMut, row: Row<Piece>, to: Site, grid: &mut Grid) {
    let body = &mut things.bodies[row];
    grid.clear(std::mem::replace(&mut body.site, to));
    grid.put(row, body);
}
