//! Marks that an animal lays after a meal, which show its species the way there.

use bevy::prelude::*;

use super::{
    animal::tag,
    energy::Energy,
    herd::Animals,
    neighbours::Neighbours,
    statistics::Books,
    things::{Thing, Things},
};
use crate::sim::SpeciesId;

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Mark {
    /// It may be extinct.
    pub species: SpeciesId,
    /// The place that it leads to.
    pub food: Vec2,
    /// The ticks until it has faded.
    pub strength: u16,
}

impl Thing for Mark {
    const CELL: Vec2 = Vec2::new(128.0, 128.0);

    fn tag(&self) -> u32 {
        tag(self.species)
    }
}

pub fn lay_and_fade(mut animals: Animals, mut marks: Things<Mark>, neighbours: Res<Neighbours>, mut books: Books) {
    marks.age(|mark| {
        let last = mark.strength == 1;
        mark.strength = mark.strength.saturating_sub(1);
        last
    });
    if !books.clock.tick.is_multiple_of(books.params.mark_interval.into()) {
        return;
    }
    let (herd, cost) = (animals.herd(), Energy::of(books.params.mark_cost));
    let lays =
        |&row: &usize| herd.minds[row].trail.1 > 0 && herd.vitals[row].rest == 0 && herd.vitals[row].energy > cost;
    for row in herd.oldest_first(neighbours.gather(|row| Some(row).filter(lays))) {
        let (food, left) = &mut herd.minds[row].trail;
        *left -= 1;
        books.ledger.spent += herd.vitals[row].energy.take(cost);
        let mark = Mark { species: herd.records[row].species, food: *food, strength: books.params.mark_life };
        marks.add(herd.positions[row].at, mark, &mut books.ids);
    }
}
