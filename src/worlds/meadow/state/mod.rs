//! What the meadow is made of: its parameters, components, genomes, indexes and totals.

mod animal;
mod animals;
mod energy;
mod genes;
mod genome;
mod ledger;
mod params;
mod path;
mod phenotype;
mod surroundings;
mod things;

use crate::prelude::*;

pub use self::{
    animal::*, animals::*, energy::*, genes::*, genome::*, ledger::*, params::*, path::*, phenotype::*,
    surroundings::*, things::*,
};
// The parts of the state that are not the meadow's own.
pub use crate::spatial::{Position, Stationary, Thing, Things, ThingsRef};

pub fn plugin(app: &mut App) {
    let field = app.world().resource::<Params>().field();
    Thing::<Plant>::register(app, field);
    Thing::<Egg>::register(app, field);
    Thing::<Carrion>::register(app, field);
    Thing::<Mark>::register(app, field);
    app.insert_resource(AnimalIndex::new(field, [Vec2::new(64.0, 160.0), Vec2::new(256.0, 256.0)]))
        .init_resource::<FreeList<Animal>>()
        .init_resource::<Census>()
        .init_resource::<Clusters>()
        .init_resource::<Ledger>()
        .init_resource::<Strikes>();
}
