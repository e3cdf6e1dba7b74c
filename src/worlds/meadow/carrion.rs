//! The remains of animals, which rot into plants.

use bevy::prelude::*;

use super::{
    energy::Energy,
    plants::Plant,
    statistics::Books,
    things::{Thing, Things},
};

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Carrion(pub Energy);

impl Thing for Carrion {}

impl Things<'_, '_, Carrion> {
    /// Leaves remains, if there are any.
    pub fn leave(&mut self, at: Vec2, remains: Energy, books: &mut Books) {
        if remains > Energy::NONE {
            self.add(at, Carrion(remains), &mut books.ids);
        }
    }
}

pub fn rot(mut carrion: Things<Carrion>, mut plants: Things<Plant>, mut books: Books) {
    let (rot, ledger) = (Energy::of(books.params.rot), &mut *books.ledger);
    let rotted = carrion.age(|Carrion(energy)| {
        let lost = energy.take(rot);
        ledger.spent += lost;
        (lost > Energy::NONE) & (*energy == Energy::NONE)
    });
    for (at, _) in rotted {
        plants.seed(at, &mut books);
    }
}
