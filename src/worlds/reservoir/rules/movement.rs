//! Moving to a free site: by swimming, by sinking, or by hand.

use crate::{
    prelude::*,
    worlds::reservoir::state::{Grid, Site, Thing, ThingsMut},
};

#[inline(always)]
pub fn relocate(things: &mut ThingsMut, row: Row<Thing>, to: Site, grid: &mut Grid) {
    let body = &mut things.bodies[row];
    grid.clear(std::mem::replace(&mut body.site, to));
    grid.put(row, body);
}
