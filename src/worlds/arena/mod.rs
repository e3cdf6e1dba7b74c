//! A grid of creatures with small neural networks, bred round after round from those that meet a rule.

mod biosim4;
mod diversity;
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

pub(super) struct Arena;

impl Model for Arena {
    const ABOUT: About = About {
        name: "arena",
        presets: presets!("arena":
            "default", "corners", "centre", "maze", "pheromones", "radioactive", "kill", "biosim4",
        ),
        universes: presets!("universes": "arena"),
        importer: Some(biosim4::IMPORTER),
        tools: tools::TOOLS,
        layers: drawing::LAYERS,
        curves: charts::CURVES,
        pace: 120.0,
    };

    type Params = Params;
    type Genome = Genome;
    type Globals = Globals;
    type Saved = Saved;

    fn plugin(app: &mut App) {
        app.init_resource::<Dense<Creature>>()
            .init_resource::<BrainBlocks>()
            .init_resource::<diversity::DiversityCache>();
        app.add_systems(
            FixedUpdate,
            (
                rounds::start_next.run_if(rounds::is_over),
                thinking::sense_and_think,
                deaths::kill,
                deaths::irradiate,
                challenges::note_progress,
                movement::step_and_mark,
                rounds::count_step,
                selection::select.run_if(rounds::is_out_of_steps),
            )
                .chain(),
        );
    }

    fn check_params(params: &Params) -> Result<(), Error> {
        params.check()?;
        params.check_changes().map_err(|(index, error)| {
            let cause = format!("the change at generation {}: {error}", params.changes[index].0);
            Error::at(Place::Params(&["changes"]), cause)
        })
    }

    fn give_way(params: &mut Params, name: &str, rounds: u64) {
        params.drop_changes_in_force(name, rounds);
    }

    fn check_genome(_: &Params, genome: &Self::Genome) -> Result<(), Error> {
        genome.check()
    }

    fn extent(params: &Params) -> Extent {
        Extent { sites: params.size().sites(), organisms: params.population as usize }
    }

    fn populate(world: &mut World) {
        rounds::start_first(world);
    }

    fn retune(world: &mut World) {
        changes::retune(world);
    }

    fn save_globals(world: &World) -> Globals {
        saving::globals(world)
    }

    fn save_entities(world: &World) -> impl Iterator<Item = Saved> {
        saving::save(world)
    }

    fn check_state(params: &Params, _: Tick, globals: &Globals, saved: &[Saved]) -> Result<(), Error> {
        saving::check(params, globals, saved)
    }

    fn restore(world: &mut World, globals: Globals, saved: Vec<Saved>) {
        saving::restore(world, globals, saved);
    }

    fn saved_rounds(globals: &Globals) -> Option<u64> {
        Some(globals.round.finished)
    }
}
