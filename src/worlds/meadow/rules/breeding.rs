//! Laying eggs, alone or with a mate.

use super::*;

const BREEDING: Purpose = Purpose::named("breeding");

pub fn breed(
    mut animals: Pool<Animal>,
    mut eggs: Things<Egg>,
    index: Res<AnimalIndex>,
    (mut ids, mut taxonomy): (ResMut<Ids>, ResMut<Taxonomy<Genome>>),
    mut ledger: ResMut<Ledger>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    let (all, stream) = (animals.write(), clock.stream(BREEDING));
    let chance = Chance::of(if params.breeding == Breeding::Chance { params.clone_chance } else { 1.0 });
    let rich = Row::first(all.ids.len()).filter(|&row| is_rich(&all, row));
    let willing = rich.filter(|&row| match all.phenotypes[row].sexual {
        true => index.awake.contains(row) && all.percepts[row].touching.is_some(),
        false => stream.numbered(!all.ids[row].0).happens(chance),
    });
    for row in all.oldest_first(willing.collect()) {
        let (mut genome, mut rng) = (all.genomes[row], stream.rng(all.ids[row]));
        let birthing = |row: Row<Animal>| all.genomes[row].get(Gene::Birth);
        let energy = if !is_rich(&all, row) {
            continue; // It has just paid for another's egg.
        } else if !all.phenotypes[row].sexual {
            all.vitals[row].energy.take(Energy::of(birthing(row)))
        } else if let Some(mate) = mate(&all, row, &params) {
            ledger.matings += 1;
            genome = genome.crossed(&all.genomes[mate], &params, &mut rng);
            let [own, mates] = [row, mate].map(|row| all.vitals[row].energy.take(Energy::of(birthing(row) / 2.0)));
            own + mates
        } else {
            continue;
        };
        let species = taxonomy.join_unborn(all.biographies[row].species);
        let egg = Egg { species, energy, hatches_in: params.hatching, genome: genome.mutated(&params, &mut rng) };
        eggs.add(behind(&all, row, &params), egg, &mut ids);
    }
}

/// The place just past its last segment.
fn behind(all: &AnimalColumnsMut, row: Row<Animal>, params: &Params) -> Vec2 {
    let (head, length) = (all.positions[row].at, all.read().length(row, params));
    let place = all.paths[row].segments(head, all.phenotypes[row].size).nth(length as usize + 2);
    place.unwrap_or(head).clamp(Vec2::ZERO, params.field())
}

#[inline]
fn is_rich(all: &AnimalColumnsMut, row: Row<Animal>) -> bool {
    let vitals = &all.vitals[row];
    (vitals.energy >= vitals.needs.to_breed) & vitals.role.is_some()
}

/// The one that it touches, if both are ready adults of one species. Only the suitor has to be sexual.
fn mate(all: &AnimalColumnsMut, suitor: Row<Animal>, params: &Params) -> Option<Row<Animal>> {
    let other = all.percepts[suitor].touching?;
    let ready = |row: Row<Animal>| {
        all.vitals[row].age >= params.adult_age && all.vitals[row].energy >= energy_to_mate(&all.genomes[row])
    };
    (all.biographies[other].species == all.biographies[suitor].species && ready(suitor) && ready(other))
        .then_some(other)
}
