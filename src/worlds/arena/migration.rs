//! Creatures that jump between islands. They have no energy, and their age is that of the round.

use bevy::prelude::*;

use super::{Arena, handling};
use crate::{
    presets,
    sim::{
        Dice, Living, Preset,
        universe::{Insular, Migrant},
    },
};

impl Insular for Arena {
    const UNIVERSE: &'static str = "arena-universe";
    const UNIVERSES: &'static [Preset] = presets!("universes": "arena");

    type Condition = ();

    fn condition(_: &World, _: &Living) {}

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Dice) -> Vec<bool> {
        handling::admit(world, migrants.into_iter().map(|migrant| (migrant.genome, migrant.species, migrant.at)))
    }
}
