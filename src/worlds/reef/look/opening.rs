//! What the window shows first.

use super::*;

/// Both in plots.
const SIZE: UVec2 = UVec2::new(15, 11);
const MARGIN: usize = 3;

/// A close view of the brightest water, and among bright patches of the one with the most going on.
pub fn brightest_area(world: &World) -> Rect {
    let (plots, animals) = (world.resource::<Plots>(), AnimalColumns::living(world));
    let mut appeal = plots.light.clone();
    for row in animals.rows() {
        let (plot, is_armed) = (plots.at(animals.positions[row].at), animals.bodies[row].jaw > 0.0);
        appeal[plot] += plots.light[plot] * if is_armed { 2.0 } else { 0.3 };
    }
    let (columns, rows) = (plots.columns, plots.rows);
    let (width, height) = (columns.min(SIZE.x as usize), rows.min(SIZE.y as usize));
    let score = |&(column, row): &(usize, usize)| {
        (row..row + height).flat_map(|row| &appeal[row * columns + column..][..width]).sum::<f32>().to_bits()
    };
    // Clear of the walls if there is room, since a window of another shape shows more than this.
    let starts = |room: usize| (MARGIN.min(room / 2)..=room - MARGIN.min(room / 2)).step_by(3);
    let corners = starts(rows - height).flat_map(|row| starts(columns - width).map(move |column| (column, row)));
    let (column, row) = corners.max_by_key(score).unwrap_or_default();
    let min = vec2(column as f32, row as f32) * PLOT;
    Rect { min, max: min + SIZE.as_vec2() * PLOT }.intersect(world.resource::<Params>().bounds())
}
