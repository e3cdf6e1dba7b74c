//! A circle of positions, on which animals made of random reflexes have to evolve to eat, move and breed.

mod arrivals;
mod audit;
mod band;
mod birth;
mod brain;
mod deciding;
mod deeds;
mod drawing;
mod eating;
mod editor;
mod energy;
mod exertion;
mod gaze;
mod genome;
mod habitat;
mod handling;
mod inspection;
mod layout;
mod learning;
mod migration;
mod movement;
mod mutation;
mod notation;
mod packing;
mod params;
mod places;
mod plants;
mod roster;
mod saving;
mod senses;
mod society;
mod stacks;
mod statistics;
mod story;
#[cfg(test)]
mod tests;
mod things;
mod tidying;
mod upkeep;
mod views;

use bevy::prelude::*;

use crate::{
    fault::Fault,
    presets,
    sim::{
        About, Canvas, Card, Extent, Fact, Lens, Metric, Model, OrganismId, Story, Tick, Traits, View,
        limits::{MAX_THINGS, Stock},
    },
};

pub(super) struct Ring;

impl Model for Ring {
    const ABOUT: About = About {
        name: "ring",
        presets: presets!("ring": "default", "classic", "learning", "social", "crowd"),
        importer: None,
        tools: arrivals::TOOLS,
        layers: drawing::LAYERS,
        curves: statistics::CURVES,
        pace: 60.0,
    };
    const STORY: Story = story::STORY;

    type Params = params::Params;
    type Genome = genome::Genome;
    type Globals = statistics::Ledger;
    type Saved = saving::Saved;

    fn plugin(app: &mut App) {
        habitat::prepare(app);
        let act = (
            birth::give_birth,
            (society::give, society::show_shapes).chain().run_if(society::is_on),
            eating::claim_food_and_attack,
            exertion::eat_step_and_pay_upkeep,
        );
        let keep_house = (
            plants::grow_and_decay,
            upkeep::leave_corpses,
            plants::sprout,
            arrivals::admit_immigrants,
            (places::index_places, tidying::sort_rows).chain().run_if(tidying::is_due),
            places::index_places,
            band::record,
        );
        app.init_resource::<band::Band>();
        app.add_systems(FixedUpdate, (deciding::decide, act.chain(), keep_house.chain()).chain());
    }

    fn check_params(params: &Self::Params) -> Result<(), Fault> {
        params.check()
    }

    fn check_genome(params: &Self::Params, genome: &Self::Genome) -> Result<(), String> {
        genome.check(params, senses::BUILT_IN)
    }

    fn extent(params: &Self::Params) -> Extent {
        Extent { sites: params.positions as usize + params.most_plants(), organisms: params.init_animals as usize }
    }

    fn populate(world: &mut World) {
        arrivals::populate(world);
    }

    fn retune(world: &mut World) {
        let tariff = energy::Tariff::from_world(world);
        world.insert_resource(tariff);
        // What is seen of shapes may have changed.
        habitat::edit(world, |_| {});
    }

    fn use_tool(world: &mut World, tool: usize, at: Vec2) {
        arrivals::use_tool(world, tool, at);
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
        world.resource::<statistics::Census>().animals
    }

    fn stocks(world: &World) -> impl Iterator<Item = Stock> {
        let count = world.resource::<statistics::Census>().foods;
        [Stock { name: "plants and corpses", count, limit: MAX_THINGS }].into_iter()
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
        layout::Layout::of(world).bounds
    }

    fn draw(world: &World, lens: &Lens, canvas: &mut Canvas) {
        drawing::draw(world, lens, canvas);
    }

    fn pick(world: &World, lens: &Lens, at: Vec2) -> Option<OrganismId> {
        stacks::Stacks::new(world, lens).pick(at)
    }

    fn inspect(world: &World, lens: &Lens, id: OrganismId) -> Option<Card> {
        inspection::card(world, lens, id)
    }
}
