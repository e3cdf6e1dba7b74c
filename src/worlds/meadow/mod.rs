//! A field of plants, prey and predators that steer by inherited weights.

mod animal;
mod audit;
mod breeding;
mod carrion;
mod carrying;
mod drawing;
mod eating;
mod editor;
mod energy;
mod genes;
mod genome;
mod geometry;
mod handling;
mod herd;
mod heredity;
mod index;
mod inspection;
mod migration;
mod movement;
mod nearest;
mod neighbours;
mod params;
mod path;
mod pheromones;
mod plants;
mod saving;
mod senses;
mod sensing;
mod spawning;
mod statistics;
mod steering;
mod story;
#[cfg(test)]
mod tests;
mod things;
mod upkeep;
mod views;

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use self::things::Register;
use crate::{
    fault::Fault,
    presets,
    sim::{
        About, Canvas, Card, Extent, Fact, Lens, Metric, Model, OrganismId, Story, Tick, Traits, View, limits::Stock,
    },
};

pub(super) struct Meadow;

impl Model for Meadow {
    const ABOUT: About = About {
        name: "meadow",
        presets: presets!("meadow": "default", "small", "islands", "trails", "empty", "crowd"),
        importer: None,
        tools: spawning::TOOLS,
        layers: drawing::LAYERS,
        curves: statistics::CURVES,
        pace: 60.0,
    };
    const STORY: Story = story::STORY;

    type Params = params::Params;
    type Genome = genome::Genome;
    type Globals = saving::Globals;
    type Saved = saving::Saved;

    fn plugin(app: &mut App) {
        let field = app.world().resource::<Self::Params>().field();
        app.insert_resource(Register::<plants::Plant>::new(field))
            .insert_resource(Register::<breeding::Egg>::new(field))
            .insert_resource(Register::<carrion::Carrion>::new(field))
            .insert_resource(Register::<pheromones::Mark>::new(field))
            .insert_resource(neighbours::Neighbours::new(field))
            .init_resource::<herd::Roll>()
            .init_resource::<plants::Clusters>()
            .init_resource::<statistics::Ledger>()
            .init_resource::<eating::Strikes>();
        let rules = (
            plants::photosynthesise,
            plants::sprout,
            neighbours::index_neighbours,
            sensing::sense_and_steer,
            movement::advance,
            eating::eat,
            carrying::drop_plants,
            upkeep::pay_upkeep,
            breeding::breed,
            breeding::hatch,
            pheromones::lay_and_fade,
            carrion::rot,
            spawning::immigrate,
        );
        app.add_systems(FixedUpdate, rules.chain());
    }

    fn check_params(params: &Self::Params) -> Result<(), Fault> {
        params.check()
    }

    fn upgrade_params(params: &mut Self::Params, _: u32) {
        params.drop_idle_genes();
    }

    fn extent(params: &Self::Params) -> Extent {
        params.extent()
    }

    fn populate(world: &mut World) {
        things::make_room::<plants::Plant>(world, world.resource::<Self::Params>().plants);
        run_once(world, plants::sow_field, ());
        run_once(world, spawning::add_founders, ());
        run_once(world, neighbours::index_anew, ());
    }

    fn retune(world: &mut World) {
        run_once(world, herd::express_anew, ());
    }

    fn use_tool(world: &mut World, tool: usize, at: Vec2) {
        spawning::use_tool(world, tool, at);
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
        world.resource::<herd::Roll>().total()
    }

    fn stocks(world: &World) -> impl Iterator<Item = Stock> {
        statistics::stocks(world).into_iter()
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
        world.resource::<Self::Params>().bounds()
    }

    fn opening_area(world: &World) -> Rect {
        drawing::busiest_area(world)
    }

    fn draw(world: &World, lens: &Lens, canvas: &mut Canvas) {
        drawing::draw(world, lens, canvas);
    }

    fn pick(world: &World, lens: &Lens, at: Vec2) -> Option<OrganismId> {
        inspection::pick(world, lens, at)
    }

    fn inspect(world: &World, lens: &Lens, id: OrganismId) -> Option<Card> {
        inspection::card(world, lens, id)
    }
}

/// Runs a system between two ticks.
fn run_once<I: 'static, M>(world: &mut World, system: impl IntoSystem<In<I>, (), M>, input: I) {
    world.run_system_once_with(system, input).expect("the meadow's resources are never removed");
}
