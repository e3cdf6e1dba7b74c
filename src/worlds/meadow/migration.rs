//! Animals that jump between islands.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Meadow,
    animal::{Diet, Record, Vitals},
    energy::Energy,
    herd::{Animals, Arrival, Table},
    statistics::Books,
};
use crate::{
    presets,
    sim::{
        Dice, Living, Preset,
        universe::{Insular, Migrant},
        with_access,
    },
};

/// All that is in an animal. What it remembers of places stays behind.
#[derive(Serialize, Deserialize)]
pub struct Condition {
    energy: Energy,
    body: Energy,
    load: Energy,
    age: u32,
    rest: u16,
    diet: Diet,
}

impl Insular for Meadow {
    const UNIVERSE: &'static str = "meadow-universe";
    const UNIVERSES: &'static [Preset] = presets!("universes": "meadow");

    type Condition = Condition;

    fn condition(world: &World, animal: &Living) -> Condition {
        let Table { vitals, records, .. } = Table::of(world);
        let (Vitals { energy, load, age, rest, .. }, Record { body, diet, .. }) =
            (vitals[animal.row], records[animal.row]);
        Condition { energy, body, load, age, rest, diet }
    }

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Dice) -> Vec<bool> {
        let landed = migrants.iter().map(|migrant| migrant.species.is_some()).collect();
        with_access::<(Animals, Books)>(world, |(mut animals, mut books)| {
            for Migrant { genome, condition, species, at } in migrants {
                let (Condition { energy, body, load, age, rest, diet }, Some(species)) = (condition, species) else {
                    continue;
                };
                let at = at.clamp(Vec2::ZERO, books.params.field());
                let mut animal =
                    Arrival { genome, species: books.taxonomy.join(species), at, energy, age }.embodied(&mut books);
                (animal.vitals.load, animal.vitals.rest) = (load, rest);
                (animal.record.body, animal.record.diet) = (body, diet);
                books.ledger.introduced += energy + body + load;
                animals.seat(animal);
            }
        });
        landed
    }
}
