//! A field of plants, prey and predators that steer by inherited weights.
//!
//! `state` is what it is made of, `rules` is what happens in a tick, and `look` is how it is shown.
//! Each rule in `plugin` below is in the file of `rules` that it is named after. What is measured is in `metrics`.

mod audit;
mod look;
mod metrics;
mod organisms;
mod rules;
mod saving;
mod state;
#[cfg(test)]
mod tests;
mod tools;

use bevy::ecs::system::RunSystemOnce;

use self::{look::drawing, rules::*};
use crate::{prelude::*, spatial::Thing};

pub(super) struct Meadow;

impl Model for Meadow {
    const ABOUT: About = About {
        name: "meadow",
        presets: presets!("meadow": "default", "small", "islands", "trails", "empty", "crowd"),
        universes: presets!("universes": "meadow"),
        importer: None,
        tools: tools::TOOLS,
        layers: drawing::LAYERS,
        curves: metrics::CURVES,
        pace: 60.0,
    };

    type Params = state::Params;
    type Genome = state::Genome;
    type Globals = saving::Globals;
    type Saved = saving::Saved;

    fn plugin(app: &mut App) {
        state::plugin(app);
        let rules = (
            growing::photosynthesise,
            sprouting::sprout,
            indexing::index_animals,
            steering::sense_and_steer,
            movement::advance,
            eating::eat,
            carrying::drop_plants,
            upkeep::pay_upkeep,
            breeding::breed,
            hatching::hatch,
            pheromones::lay_and_fade,
            rotting::rot,
            arrivals::immigrate,
        );
        app.add_systems(FixedUpdate, rules.chain());
    }

    fn check_params(params: &Self::Params) -> Result<(), Error> {
        params.check()
    }

    fn upgrade_params(params: &mut Self::Params, _: u32) {
        params.drop_idle_genes();
    }

    fn extent(params: &Self::Params) -> Extent {
        params.extent()
    }

    fn populate(world: &mut World) {
        Thing::<state::Plant>::reserve(world, world.resource::<Self::Params>().plants as usize);
        run_once(world, sprouting::sow_field);
        run_once(world, founding::add_founders);
        run_once(world, indexing::index_anew);
    }

    fn retune(world: &mut World) {
        run_once(world, state::express_anew);
    }

    fn save_globals(world: &World) -> Self::Globals {
        saving::Globals::of(world)
    }

    fn save_entities(world: &World) -> impl Iterator<Item = Self::Saved> {
        saving::save(world)
    }

    fn check_state(
        params: &Self::Params,
        _: Tick,
        globals: &Self::Globals,
        saved: &[Self::Saved],
    ) -> Result<(), Error> {
        saving::check(params, globals, saved)
    }

    fn restore(world: &mut World, globals: Self::Globals, saved: Vec<Self::Saved>) {
        saving::restore(world, globals, saved);
        run_once(world, indexing::index_anew);
    }
}

/// Runs a system between two ticks.
fn run_once<M>(world: &mut World, system: impl IntoSystem<(), (), M>) {
    world.run_system_once(system).expect("the meadow's resources are never removed");
}
