//! Animals that jump between islands.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Ring,
    brain::Brain,
    energy::Energy,
    habitat,
    layout::Layout,
    things::{Body, Mind, Record, Things},
};
use crate::{
    presets,
    sim::{
        Clock, Dice, Living, Preset, Tick,
        universe::{Insular, Migrant},
    },
};

/// All that is in an animal, but for what it has learned.
#[derive(Serialize, Deserialize)]
pub struct Condition {
    energy: Energy,
    flesh: Energy,
    age: Tick,
    generation: u32,
    facing: i8,
    eaten: [u32; 2],
}

impl Insular for Ring {
    const UNIVERSE: &'static str = "ring-universe";
    const UNIVERSES: &'static [Preset] = presets!("universes": "ring");

    type Condition = Condition;

    fn condition(world: &World, animal: &Living) -> Condition {
        let Things { bodies, records, .. } = Things::of(world);
        let (Body { energy, facing, eaten, .. }, Record { born, generation, flesh, .. }) =
            (bodies[animal.row], records[animal.row]);
        Condition { energy, flesh, age: world.resource::<Clock>().tick - born, generation, facing, eaten }
    }

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Dice) -> Vec<bool> {
        let (layout, landed) = (Layout::of(world), vec![true; migrants.len()]);
        habitat::edit(world, |habitat| {
            for Migrant { genome, condition, species, at } in migrants {
                let Condition { energy, flesh, age, generation, facing, eaten } = condition;
                let body =
                    Body { energy, position: layout.position_at(at), look: genome.look, facing, eaten, ..default() };
                let (id, mind) =
                    (habitat.new_ids.issue(), Mind::new(Arc::new(Brain::new(&genome, habitat.params)), energy));
                let (species, born) =
                    (species.map(|id| habitat.taxonomy.join(id)), habitat.clock.tick.saturating_sub(age));
                habitat.add_animal((id, body, mind, Record { species, born, generation, flesh }));
                habitat.ledger.introduced += energy + flesh;
            }
        });
        landed
    }
}
