//! Laying eggs, alone or with a mate, and hatching them.

use bevy::prelude::*;

use super::{
    animal::{body_energy, energy_to_mate, length},
    carrion::Carrion,
    energy::Energy,
    genes::Gene,
    genome::Genome,
    herd::{Animals, Arrival, Herd},
    neighbours::Neighbours,
    params::{Breeding, Params},
    statistics::Books,
    things::{Thing, Things},
};
use crate::sim::{Chance, Purpose, SpeciesId};

const BREEDING: Purpose = Purpose::named("breeding");

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Egg {
    /// Its parent's, which counts it among the unborn.
    pub species: SpeciesId,
    pub energy: Energy,
    pub hatches_in: u16,
    pub genome: Genome,
}

impl Thing for Egg {
    fn tag(&self) -> u32 {
        self.genome.role as u32
    }
}

pub fn breed(mut animals: Animals, mut eggs: Things<Egg>, neighbours: Res<Neighbours>, books: Books) {
    let Books { params, clock, mut ids, mut ledger, mut taxonomy } = books;
    let (herd, dealer) = (animals.herd(), clock.dealer(BREEDING));
    let chance = Chance::of(if params.breeding == Breeding::Chance { params.clone_chance } else { 1.0 });
    let rich = (0..herd.ids.len()).filter(|&row| is_rich(&herd, row));
    let willing = rich.filter(|&row| match herd.traits[row].sexual {
        true => neighbours.is_awake(row) && herd.notices[row].touching.is_some(),
        false => dealer.numbered(!herd.ids[row].0).happens(chance),
    });
    for row in herd.oldest_first(willing.collect()) {
        let (mut genome, mut dice) = (herd.genomes[row], dealer.dice(herd.ids[row]));
        let birthing = |row: usize| herd.genomes[row].get(Gene::Birth);
        let energy = if !is_rich(&herd, row) {
            continue; // It has just paid for another's egg.
        } else if !herd.traits[row].sexual {
            herd.vitals[row].energy.take(Energy::of(birthing(row)))
        } else if let Some(mate) = mate(&herd, row, &params) {
            ledger.matings += 1;
            genome = genome.crossed(&herd.genomes[mate], &params, &mut dice);
            let [own, mates] = [row, mate].map(|row| herd.vitals[row].energy.take(Energy::of(birthing(row) / 2.0)));
            own + mates
        } else {
            continue;
        };
        let species = taxonomy.join_unborn(herd.records[row].species);
        let egg = Egg { species, energy, hatches_in: params.hatching, genome: genome.mutated(&params, &mut dice) };
        eggs.add(behind(&herd, row, &params), egg, &mut ids);
    }
}

/// The place just past its last segment.
fn behind(herd: &Herd, row: usize, params: &Params) -> Vec2 {
    let (head, length) = (herd.positions[row].at, length(&herd.genomes[row], herd.vitals[row].age, params));
    let place = herd.paths[row].segments(head, herd.traits[row].size).nth(length as usize + 2);
    place.unwrap_or(head).clamp(Vec2::ZERO, params.field())
}

#[inline]
fn is_rich(herd: &Herd, row: usize) -> bool {
    let vitals = &herd.vitals[row];
    (vitals.energy >= vitals.needs.to_breed) & vitals.role.is_some()
}

/// The one that it touches, if both are ready adults of one species. Only the suitor has to be sexual.
fn mate(herd: &Herd, suitor: usize, params: &Params) -> Option<usize> {
    let other = herd.notices[suitor].touching? as usize;
    let ready = |row: usize| {
        herd.vitals[row].age >= params.adult_age && herd.vitals[row].energy >= energy_to_mate(&herd.genomes[row])
    };
    (herd.records[other].species == herd.records[suitor].species && ready(suitor) && ready(other)).then_some(other)
}

pub fn hatch(mut animals: Animals, mut eggs: Things<Egg>, mut carrion: Things<Carrion>, mut books: Books) {
    let due = eggs.age(|egg| {
        let last = egg.hatches_in == 1;
        egg.hatches_in = egg.hatches_in.saturating_sub(1);
        last
    });
    for (at, Egg { species: parents, mut energy, genome, .. }) in due {
        let Books { params, clock, taxonomy, ledger, .. } = &mut books;
        let body = body_energy(&genome, params);
        if energy > body {
            energy.take(body);
            ledger.births += 1;
            let species = taxonomy
                .classify(parents, clock, |reference| genome.is_apart_from(reference, params).then_some(genome));
            animals.seat(Arrival { genome, species, at, energy, age: 0 }.embodied(&mut books));
        } else {
            carrion.leave(at, energy, &mut books);
        }
        books.taxonomy.leave_unborn(parents);
    }
}
