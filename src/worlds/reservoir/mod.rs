//! A slice of water on a grid, in which each cell runs its genome as a small program.
//!
//! `state` is the data, `rules` has a file for each rule, such as `rules/budding.rs`, and `look` shows it.

mod look;
mod rules;
mod state;

mod cellarium;
mod metrics;
mod organisms;
mod saving;
mod spawning;
#[cfg(test)]
mod tests;

use self::{look::*, rules::*, saving::*, state::*};
use crate::{prelude::*, storage::TurnOrder};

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

    type Params = Params;
    type Genome = Tape;
    type Globals = Totals;
    type Saved = SavedThing;

    fn plugin(app: &mut App) {
        let world = app.world_mut();
        let Params { columns, rows, genome_length, .. } = *world.resource();
        world.insert_resource(Grid::new(columns, rows));
        world.insert_resource(TapeStore::new(genome_length));
        world.init_resource::<FreeList<Piece>>();
        world.init_resource::<Census>();
        world.init_resource::<Totals>();
        Self::retune(world);
        let rules = (photosynthesis::move_sun, compiling::compile_common_tapes, turns::take_turns, gamma::flash);
        app.add_systems(FixedUpdate, rules.chain());
    }

    fn check_params(params: &Params) -> Result<(), Error> {
        params.check()
    }

    fn check_genome(params: &Params, genome: &Self::Genome) -> Result<(), Error> {
        genome.check(params)
    }

    fn extent(params: &Params) -> Extent {
        Extent { sites: usize::from(params.columns) * usize::from(params.rows), organisms: 1 }
    }

    fn populate(world: &mut World) {
        spawning::add_founder(world);
    }

    fn retune(world: &mut World) {
        let params = world.resource::<Params>().clone();
        world.insert_resource(Interpreter::new(&params));
        world.insert_resource(Environment::new(&params, world.resource::<Clock>().tick));
        let order = world.resource_scope(|world, mut free_list: Mut<FreeList<Piece>>| {
            let things = Pieces::of(world);
            free_list.recount(|row| things.bodies[row].phase == Phase::Vacant);
            let mut order = things.oldest_first();
            order.retain(|&row| things.bodies[row].phase.takes_turns(params.pinned_take_turns()));
            order
        });
        world.insert_resource(TurnOrder(order));
    }

    fn save_globals(world: &World) -> Totals {
        world.resource::<Totals>().clone()
    }

    fn save_entities(world: &World) -> impl Iterator<Item = SavedThing> {
        saving::save(world)
    }

    fn check_state(params: &Params, tick: Tick, totals: &Totals, saved: &[SavedThing]) -> Result<(), Error> {
        saving::check(params, tick, totals, saved)
    }

    fn restore(world: &mut World, totals: Totals, saved: Vec<SavedThing>) {
        saving::restore(world, totals, saved);
        Self::retune(world);
    }
}
