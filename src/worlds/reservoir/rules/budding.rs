//! Budding: a cell splits its energy with a copy of itself.

use super::{mutation::mutate, *};
use crate::storage::Bits;

const BUDDING: Purpose = Purpose::named("budding");

#[inline(never)]
pub fn bud(population: &mut Population, mother: Row<Piece>, aim: Direction, params: &Params, totals: &mut Totals) {
    let body = &population.things.bodies[mother];
    if body.energy < 2 * params.min_child_energy {
        return;
    }
    if let Some(site) = room_for_child(population.grid, body.site, aim, params) {
        totals.births += 1;
        give_birth(population, mother, site, params);
    } else if params.crowding_kills {
        totals.deaths_crowded += 1;
        population.kill(mother);
    }
}

/// The aimed site or, with `bud_anywhere`, the first free one clockwise from it.
fn room_for_child(grid: &Grid, from: Site, aim: Direction, params: &Params) -> Option<Site> {
    // All are looked at, which is quicker than a branch for each.
    let tries = if params.bud_anywhere { 8 } else { 1 };
    let is_free = |eighths| grid.entry_beside(from, aim.turned(eighths)).is_free();
    let mut free = Bits((0..tries).map(|eighths| u64::from(is_free(eighths)) << eighths).sum());
    free.next().map(|eighths| grid.beside(from, aim.turned(eighths as u8)))
}

fn give_birth(population: &mut Population, mother: Row<Piece>, site: Site, params: &Params) {
    let Population { things, tapes, .. } = population;
    let (body, diet, species) = (things.bodies[mother], things.diets[mother].faded(), things.histories[mother].species);
    let (energy, genome) = (body.energy / 2, tapes.share(body.genome));
    things.bodies[mother].energy -= energy;
    let child = population.add_cell(Body { site, energy, genome, minerals: 0, counter: 0, ..body }, diet, species);

    let Population { things, grid, tapes, taxonomy, clock, .. } = population;
    let mut rng = clock.stream(BUDDING).rng(things.ids[mother]);
    for (cell, chance) in [(child, params.child_mutation), (mother, params.mother_mutation)] {
        if rng.happens(Chance::of(chance)) {
            mutate(things, cell, tapes, grid, &mut rng);
        }
    }

    // The child stays in its mother's species, unless its genes have strayed too far.
    let genes = tapes.tape(things.bodies[child].genome);
    things.histories[child].species = taxonomy.classify(species, clock, |reference| {
        (distance(genes, &reference.0) > params.species_distance).then(|| Tape(genes.into()))
    });
}
