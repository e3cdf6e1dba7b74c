//! A slice of water on a grid, in which each cell runs its genome as a small program.
//!
//! `state` is the data, `rules` has a file for each rule, such as `rules/budding.rs`, and `look` shows it.

mod look;
mod rules;
mod state;

mod audit;
mod cellarium;
mod metrics;
mod organisms;
mod saving;
mod setup;
mod spawning;
#[cfg(test)]
mod tests;

use self::{
    look::{charts, drawing},
    rules::{compiling, gamma, photosynthesis, turns},
};
use crate::prelude::*;

pub(super) struct Reservoir;

impl Model for Reservoir {
    const ABOUT: About = About {
        name: "reservoir",
        presets: presets!("reservoir":
            "default", "classic", "close-kin", "flame", "red-terror", "daytime", "sinking", "large",
            "minerals-rich", "minerals-richer", "minerals-richest",
        ),
        universes: presets!("universes": "reservoir"),
        importer: Some(cellarium::IMPORTER),
        tools: spawning::TOOLS,
        layers: drawing::LAYERS,
        curves: charts::CURVES,
        pace: 60.0,
    };

    type Params = state::Params;
    type Genome = state::Tape;
    type Globals = state::Totals;
    type Saved = saving::SavedThing;

    fn plugin(app: &mut App) {
        setup::prepare(app.world_mut());
        let rules = (photosynthesis::move_sun, compiling::compile_common_tapes, turns::take_turns, gamma::flash);
        app.add_systems(FixedUpdate, rules.chain());
    }

    fn check_params(params: &Self::Params) -> Result<(), Error> {
        params.check()
    }

    fn check_genome(params: &Self::Params, genome: &Self::Genome) -> Result<(), Error> {
        genome.check(params)
    }

    fn extent(params: &Self::Params) -> Extent {
        Extent { sites: usize::from(params.columns) * usize::from(params.rows), organisms: 1 }
    }

    fn populate(world: &mut World) {
        spawning::add_founder(world);
    }

    fn retune(world: &mut World) {
        setup::retune(world);
    }

    fn save_globals(world: &World) -> Self::Globals {
        world.resource::<Self::Globals>().clone()
    }

    fn save_entities(world: &World) -> impl Iterator<Item = Self::Saved> {
        saving::save(world)
    }

    fn check_state(
        params: &Self::Params,
        tick: Tick,
        totals: &Self::Globals,
        saved: &[Self::Saved],
    ) -> Result<(), Error> {
        saving::check(params, tick, totals, saved)
    }

    fn restore(world: &mut World, totals: Self::Globals, saved: Vec<Self::Saved>) {
        saving::restore(world, totals, saved);
    }
}
