//! A field of plants, prey and predators that steer by inherited weights.
//!
//! `state` is what it is made of, `rules` is what happens in a tick, and `look` is how it is shown.
//! Each rule in `plugin` below is in the file of `rules` that it is named after. What is measured is in `metrics`.

mod look;
mod metrics;
mod organisms;
mod rules;
mod saving;
mod state;
#[cfg(test)]
mod tests;
mod tools;

use self::{look::*, rules::*, saving::*, state::*};
use crate::prelude::*;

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

    type Params = Params;
    type Genome = Genome;
    type Globals = Globals;
    type Saved = Saved;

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

    fn check_params(params: &Params) -> Result<(), Error> {
        params.check()
    }

    /// Drops the changes to founder genes that have no effect, which saves of format 1 can have.
    fn upgrade_params(params: &mut Params, _: u32) {
        for (role, settings) in Role::BOTH.into_iter().zip([&mut params.prey_genes, &mut params.predator_genes]) {
            for setting in std::mem::take(settings).into_iter().filter(|setting| setting.0.acts_in(role)) {
                settings.retain(|earlier| earlier.0 != setting.0);
                settings.push(setting);
            }
        }
    }

    fn extent(params: &Params) -> Extent {
        params.extent()
    }

    fn populate(world: &mut World) {
        Thing::<Plant>::reserve(world, world.resource::<Params>().plants as usize);
        run_once(world, sprouting::sow_field);
        run_once(world, arrivals::add_founders);
        run_once(world, indexing::index_anew);
    }

    fn retune(world: &mut World) {
        run_once(world, express_anew);
    }

    fn save_globals(world: &World) -> Globals {
        Globals { totals: world.resource::<Ledger>().clone(), clusters: world.resource::<Clusters>().0.clone() }
    }

    fn save_entities(world: &World) -> impl Iterator<Item = Saved> {
        saving::save(world)
    }

    fn check_state(params: &Params, _: Tick, globals: &Globals, saved: &[Saved]) -> Result<(), Error> {
        saving::check(params, globals, saved)
    }

    fn restore(world: &mut World, globals: Globals, saved: Vec<Saved>) {
        saving::restore(world, globals, saved);
        run_once(world, indexing::index_anew);
    }
}
