//! Prey that pick a plant up, and sow it where they next bump into something.

use bevy::prelude::*;

use super::{
    energy::Energy,
    genes::Gene,
    herd::{Animals, Herd},
    neighbours::Neighbours,
    plants::{Cluster, Clusters, Plant},
    statistics::Books,
    things::Things,
};
use crate::sim::{Chance, Dice};

/// Whether it carries this plant off instead of eating it. It can carry only one.
pub fn picks_up(herd: &mut Herd, row: usize, plant: Energy, dice: &mut Dice, books: &mut Books) -> bool {
    let vitals = &mut herd.vitals[row];
    let carries = vitals.load == Energy::NONE && dice.happens(Chance::of(herd.genomes[row].get(Gene::Carrying)));
    if carries {
        vitals.load = plant;
        books.ledger.spent += vitals.energy.take(Energy::of(books.params.carrying_cost));
    }
    carries
}

pub fn drop_plants(
    mut animals: Animals,
    mut plants: Things<Plant>,
    mut clusters: ResMut<Clusters>,
    neighbours: Res<Neighbours>,
    mut books: Books,
) {
    let (herd, inside) = (animals.herd(), books.params.bounds());
    let collides = |row: usize| {
        herd.notices[row].touching.is_some()
            || !inside.inflate(-herd.traits[row].reach()).contains(herd.positions[row].at)
    };
    let drops = |row: usize| (herd.vitals[row].load > Energy::NONE && collides(row)).then_some(row);
    for row in herd.oldest_first(neighbours.gather(drops)) {
        let (at, load) = (herd.positions[row].at, std::mem::take(&mut herd.vitals[row].load));
        clusters.0.push(Cluster::new(at, books.params.dropped_cluster_life));
        if !plants.root(at, load, &mut books) {
            books.ledger.spent += load;
        }
    }
}
