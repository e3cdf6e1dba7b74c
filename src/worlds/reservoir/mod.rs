//! A slice of water on a grid, in which each cell runs its genome as a small program.

mod audit;
mod budding;
mod calendar;
mod cell;
mod cellarium;
mod drawing;
mod eating;
mod editor;
mod execution;
mod gamma;
mod genome;
mod grid;
mod handling;
mod inspection;
mod migration;
mod minerals;
mod movement;
mod mutation;
mod params;
mod photosynthesis;
mod pond;
mod saving;
mod senses;
mod sharing;
mod shortcuts;
mod sinking;
mod spawning;
mod statistics;
mod story;
mod tape;
#[cfg(test)]
mod tests;
mod turns;
mod upkeep;
mod views;
mod water;

use bevy::prelude::*;

use crate::{
    fault::Fault,
    presets,
    sim::{About, Canvas, Card, Extent, Fact, Lens, Metric, Model, OrganismId, Story, Tick, Traits, View},
};

pub(super) struct Reservoir;

impl Model for Reservoir {
    const ABOUT: About = About {
        name: "reservoir",
        presets: presets!("reservoir":
            "default", "classic", "close-kin", "flame", "red-terror", "daytime", "sinking", "large",
            "minerals-rich", "minerals-richer", "minerals-richest",
        ),
        importer: Some(cellarium::IMPORTER),
        tools: spawning::TOOLS,
        layers: drawing::LAYERS,
        curves: statistics::CURVES,
        pace: 60.0,
    };
    const STORY: Story = story::STORY;

    type Params = params::Params;
    type Genome = tape::Tape;
    type Globals = statistics::Ledger;
    type Saved = saving::Saved;

    fn plugin(app: &mut App) {
        pond::prepare(app.world_mut());
        let rules = (photosynthesis::move_sun, shortcuts::compile_common_tapes, turns::take_turns, gamma::flash);
        app.add_systems(FixedUpdate, rules.chain());
    }

    fn check_params(params: &Self::Params) -> Result<(), Fault> {
        params.check()
    }

    fn check_genome(params: &Self::Params, genome: &Self::Genome) -> Result<(), String> {
        genome.check(params)
    }

    fn extent(params: &Self::Params) -> Extent {
        Extent { sites: usize::from(params.columns) * usize::from(params.rows), organisms: 1 }
    }

    fn populate(world: &mut World) {
        spawning::add_founder(world);
    }

    fn retune(world: &mut World) {
        pond::retune(world);
    }

    fn use_tool(world: &mut World, tool: usize, at: Vec2) {
        spawning::use_tool(world, tool, at);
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
        ledger: &Self::Globals,
        saved: &[Self::Saved],
    ) -> Result<(), Fault> {
        saving::check(params, tick, ledger, saved)
    }

    fn restore(world: &mut World, ledger: Self::Globals, saved: Vec<Self::Saved>) {
        saving::restore(world, ledger, saved);
    }

    fn audit(world: &World) -> Result<(), String> {
        audit::audit(world)
    }

    fn population(world: &World) -> usize {
        world.resource::<statistics::Census>().cells
    }

    fn metrics(world: &World) -> Vec<Metric> {
        statistics::metrics(world)
    }

    fn traits(_: &World, genome: &Self::Genome) -> Traits {
        story::traits(genome)
    }

    fn figures(world: &World) -> Vec<Fact> {
        statistics::figures(world)
    }

    fn views() -> Vec<View> {
        views::all()
    }

    fn bounds(world: &World) -> Rect {
        world.resource::<grid::Grid>().bounds()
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
