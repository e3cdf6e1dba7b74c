//! Gamma flashes, which mutate every living cell at once.

use super::{mutation::mutate, *};

const FLASH: Purpose = Purpose::named("gamma flash");

pub fn flash(
    mut pool: Pool<Piece>,
    (mut tapes, mut grid, mut journal): (ResMut<TapeStore>, ResMut<Grid>, ResMut<JournalEvents>),
    (params, clock): (Res<Params>, Res<Clock>),
) {
    if params.gamma_mutations == 0 || !clock.tick.is_multiple_of(params.flash_period()) {
        return;
    }
    journal.announce(clock.tick, "Gamma flash", "A gamma flash mutates every cell.");
    let things = &mut pool.write();
    for cell in Row::first(things.bodies.len()) {
        if things.bodies[cell].phase == Phase::Living {
            let mut rng = clock.stream(FLASH).rng(things.ids[cell]);
            for _ in 0..rng.random_range(1..=params.gamma_mutations) {
                mutate(things, cell, &mut tapes, &mut grid, &mut rng);
            }
        }
    }
}
