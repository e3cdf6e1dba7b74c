//! A grid of creatures with small neural networks, bred round after round from those that meet a rule.

mod actions;
mod areas;
mod audit;
mod barriers;
mod biosim4;
mod births;
mod brain;
mod breeding;
mod challenges;
mod changes;
mod circuit;
mod creature;
mod deaths;
mod diversity;
mod drawing;
mod editor;
mod field;
mod firing;
mod founders;
mod genome;
mod grid;
mod handling;
mod inspection;
mod kinship;
mod level;
mod migration;
mod movement;
mod neighbourhood;
mod params;
mod pheromone;
mod rounds;
mod rules;
mod saving;
mod selection;
mod sensing;
mod sensors;
mod similarity;
mod statistics;
mod story;
mod team;
mod terrain;
#[cfg(test)]
mod tests;
mod thinking;
mod tools;
mod views;
mod wiring;
mod workspace;

use bevy::prelude::*;

use crate::{
    fault::Fault,
    presets,
    sim::{
        About, Canvas, Card, Extent, Fact, Lens, Metric, Model, OrganismId, Story, Tick, Traits, View,
        limits::{MAX_ORGANISMS, Stock},
    },
};

pub(super) struct Arena;

impl Model for Arena {
    const ABOUT: About = About {
        name: "arena",
        presets: presets!("arena":
            "default", "corners", "centre", "maze", "pheromones", "radioactive", "kill", "biosim4",
        ),
        importer: Some(biosim4::IMPORTER),
        tools: tools::TOOLS,
        layers: drawing::LAYERS,
        curves: statistics::CURVES,
        pace: 120.0,
    };
    const STORY: Story = story::STORY;

    type Params = params::Params;
    type Genome = genome::Genome;
    type Globals = saving::Globals;
    type Saved = saving::Saved;

    fn plugin(app: &mut App) {
        app.init_resource::<diversity::Remembered>().add_systems(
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

    fn check_params(params: &Self::Params) -> Result<(), Fault> {
        params.check()?;
        changes::check(params).map_err(|(index, cause)| changes::fault(params, index, &cause))
    }

    fn give_way(params: &mut Self::Params, name: &str, rounds: u64) {
        changes::drop_those_in_force(params, name, rounds);
    }

    fn check_genome(_: &Self::Params, genome: &Self::Genome) -> Result<(), String> {
        genome.check()
    }

    fn extent(params: &Self::Params) -> Extent {
        Extent { sites: params.size().sites(), organisms: params.population as usize }
    }

    fn populate(world: &mut World) {
        rounds::start_first(world);
    }

    fn retune(world: &mut World) {
        rules::retune(world);
    }

    fn use_tool(world: &mut World, tool: usize, at: Vec2) {
        tools::use_tool(world, tool, at);
    }

    fn save_globals(world: &World) -> Self::Globals {
        saving::globals(world)
    }

    fn save_entities(world: &World) -> impl Iterator<Item = Self::Saved> {
        saving::save(world)
    }

    fn check_state(
        params: &Self::Params,
        _: Tick,
        globals: &Self::Globals,
        saved: &[Self::Saved],
    ) -> Result<(), Fault> {
        saving::check(params, globals, saved)
    }

    fn restore(world: &mut World, globals: Self::Globals, saved: Vec<Self::Saved>) {
        saving::restore(world, globals, saved);
    }

    fn audit(world: &World) -> Result<(), String> {
        audit::audit(world)
    }

    fn population(world: &World) -> usize {
        world.resource::<statistics::Ledger>().living()
    }

    fn stocks(world: &World) -> impl Iterator<Item = Stock> {
        let count = world.resource::<circuit::Circuits>().len() * level::TEAM;
        [Stock { name: "creatures in one round, with those that are gone", count, limit: 2 * MAX_ORGANISMS }]
            .into_iter()
    }

    fn saved_rounds(globals: &Self::Globals) -> Option<u64> {
        Some(globals.rounds())
    }

    fn rounds(world: &World) -> Option<u64> {
        Some(world.resource::<rounds::Round>().finished)
    }

    fn metrics(world: &World) -> Vec<Metric> {
        statistics::metrics(world)
    }

    fn traits(world: &World, genome: &Self::Genome) -> Traits {
        story::traits(world, genome)
    }

    fn genes(world: &World, genome: &Self::Genome) -> Vec<Fact> {
        story::genes(world, genome)
    }

    fn figures(world: &World) -> Vec<Fact> {
        statistics::figures(world)
    }

    fn views() -> Vec<View> {
        views::all()
    }

    fn bounds(world: &World) -> Rect {
        world.resource::<grid::Grid>().size().bounds()
    }

    fn draw(world: &World, lens: &Lens, canvas: &mut Canvas) {
        drawing::draw(world, lens, canvas);
    }

    fn pick(world: &World, _: &Lens, at: Vec2) -> Option<OrganismId> {
        inspection::pick(world, at)
    }

    fn inspect(world: &World, lens: &Lens, id: OrganismId) -> Option<Card> {
        inspection::card(world, lens, id)
    }
}
