//! Sunlit water in which bodies, brains and ways of life evolve from one small grazer.
//!
//! `state` is what it is made of, `rules` is what happens in a tick, and `look` is how it is shown.
//! What is measured is in `metrics`, and what is told of it in `story`.

mod audit;
mod charts;
mod look;
mod metrics;
mod organisms;
mod rules;
mod saving;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod tools;

use self::{rules::*, state::*};
use crate::prelude::*;

pub(super) struct Reef;

impl Model for Reef {
    const ABOUT: About = About {
        name: "reef",
        presets: presets!("reef": "default", "peace", "ancient", "schools", "crowd"),
        universes: presets!("universes": "reef"),
        importer: None,
        tools: tools::TOOLS,
        layers: look::LAYERS,
        curves: charts::CURVES,
        pace: 60.0,
    };

    type Params = Params;
    type Genome = Genome;
    type Globals = saving::Globals;
    type Saved = saving::Saved;

    fn plugin(app: &mut App) {
        state::plugin(app);
        let beat = (
            forgetting::forget,
            growing::grow_algae,
            rotting::rot_meat,
            indexing::note_places,
            sensing::sense_and_think,
            jaws::use_jaws,
            steering::steer,
            feeding::feed,
            upkeep::pay_upkeep,
            death::die,
            budding::grow_or_bud,
            speciation::split_species,
        );
        app.add_systems(FixedUpdate, (beat.chain().run_if(is_beat), movement::swim).chain());
    }

    fn check_params(params: &Self::Params) -> Result<(), Error> {
        params.check()
    }

    fn extent(params: &Self::Params) -> Extent {
        params.extent()
    }

    fn populate(world: &mut World) {
        run_once(world, founding::lay_plots);
        run_once(world, founding::add_founders);
    }

    fn retune(world: &mut World) {
        run_once(world, express_anew);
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
    }
}
