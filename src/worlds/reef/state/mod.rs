//! What the reef is made of: its parameters, genomes, bodies, brains, water and totals.

mod animal;
mod animals;
mod body;
mod brain;
mod diet;
mod energy;
mod genealogy;
mod genome;
mod ledger;
mod meals;
mod meat;
mod notation;
mod params;
mod parts;
mod plans;
mod plots;
mod sightings;

use crate::prelude::*;

pub use self::{
    animal::*, animals::*, body::*, brain::*, diet::*, energy::*, genealogy::*, genome::*, ledger::*, meals::*,
    meat::*, params::*, parts::*, plans::*, plots::*, sightings::*,
};
pub use crate::spatial::Position;

/// The ticks from one beat to the next. Animals move in every tick, and all else happens on a beat.
pub const BEAT: u16 = 4;

/// Whether this tick has a beat, as the first does.
pub fn is_beat(clock: Res<Clock>) -> bool {
    clock.tick % u64::from(BEAT) == 1
}

pub fn plugin(app: &mut App) {
    let field = app.world().resource::<Params>().field();
    app.insert_resource(Sightings::new(field, Vec2::new(32.0, 128.0)))
        .init_resource::<Dense<Animal>>()
        .init_resource::<Dense<Meat>>()
        .init_resource::<Attempts>()
        .init_resource::<Genealogy>()
        .init_resource::<Ledger>();
}
