//! A universe: several worlds of one kind, its islands, between which organisms now and then jump.
//!
//! It is itself a [`Model`], so whatever works on a world works on it. Its own `World` holds no organism,
//! only the islands' [`Simulation`]s, and a [`super::Taxonomy`] in which their species are counted together.

mod atlas;
mod handling;
mod map;
mod measures;
mod migration;
mod params;
mod parts;
mod summary;

use std::{marker::PhantomData, ops::ControlFlow};

use bevy::prelude::*;
pub use migration::{Migrant, Parcel, Receipt, deal};
pub use params::Routes;
pub use parts::Parts;
use rayon::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    About, Canvas, Card, Clock, Dice, Fact, Handling, Happening, Happenings, Lens, Living, Metric, Model, OrganismId,
    Preset, SavedEntity, Simulation, SpeciesId, Story, Tick, Traits, Turns, View,
    limits::{MAX_COUNT, MAX_ISLANDS, Stock},
    state::State,
};
use crate::{ensure, fault::Fault};
use map::Map;
use params::Params;
use summary::Summary;

/// A kind of world that there can be universes of.
pub trait Insular: Handling {
    /// The name of its universes in scenes.
    const UNIVERSE: &'static str;
    /// Its built-in universes.
    const UNIVERSES: &'static [Preset];

    /// What a migrant takes along besides its genome, such as its energy and its age.
    type Condition: Serialize + DeserializeOwned;

    /// The condition of a living organism.
    fn condition(world: &World, organism: &Living) -> Self::Condition;

    /// Adds each migrant as it was, if there is room near its place, and says for each whether there was.
    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, dice: &mut Dice) -> Vec<bool>
    where
        Self: Sized;
}

/// The kind of world whose islands are each an `M`.
pub struct Universe<M>(PhantomData<M>);

#[derive(Resource)]
struct Islands {
    all: Vec<Simulation>,
    /// The jumps made since tick 0.
    migrants: u64,
    summary: Summary,
}

impl Islands {
    fn summarise<M: Model>(&mut self) {
        self.summary = self.all.iter().map(Summary::of::<M>).fold(default(), Summary::and);
    }
}

/// The saved form of a universe.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Saved<M: Model> {
    migrants: u64,
    islands: Vec<State<M>>,
}

impl<M: Model> Clone for Saved<M> {
    fn clone(&self) -> Self {
        Self { migrants: self.migrants, islands: self.islands.clone() }
    }
}

/// Every entity belongs to an island, and is saved with it.
#[derive(Clone, Serialize, Deserialize)]
pub enum NoEntity {}

impl SavedEntity for NoEntity {
    fn id(&self) -> OrganismId {
        match *self {}
    }

    fn species(&self) -> Option<SpeciesId> {
        match *self {}
    }
}

fn islands(world: &World) -> &[Simulation] {
    &world.resource::<Islands>().all
}

fn on_island(number: usize) -> impl Fn(String) -> String {
    move |text| format!("island {}: {text}", number + 1)
}

impl<M: Insular> Model for Universe<M> {
    const ABOUT: About = About { name: M::UNIVERSE, presets: M::UNIVERSES, importer: None, ..M::ABOUT };
    const STORY: Story = M::STORY;
    const PARTS: Option<&'static dyn Parts> = Some(&Self(PhantomData));

    type Params = Params<M::Params>;
    type Genome = M::Genome;
    type Globals = Saved<M>;
    type Saved = NoEntity;

    fn plugin(app: &mut App) {
        app.init_resource::<atlas::Atlas>().add_systems(
            FixedUpdate,
            (
                advance_islands::<M>,
                atlas::take_census::<M>,
                (migrate::<M>, atlas::take_census::<M>).chain().run_if(is_due::<M>),
            )
                .chain(),
        );
    }

    fn check_params(params: &Self::Params) -> Result<(), Fault> {
        params.check(M::check_params)?;
        params.check_extent(M::extent)
    }

    fn upgrade_params(params: &mut Self::Params, format: u32) {
        params.change_all(|params| M::upgrade_params(params, format));
    }

    fn give_way(params: &mut Self::Params, name: &str, rounds: u64) {
        params.give_way(name, |params| M::give_way(params, name, rounds));
    }

    fn check_genome(params: &Self::Params, genome: &Self::Genome) -> Result<(), String> {
        params.suiting(|params| M::check_genome(params, genome)).map(drop)
    }

    fn populate(world: &mut World) {
        start::<M>(world, Saved { migrants: 0, islands: Vec::new() });
    }

    fn retune(world: &mut World) {
        let params = world.resource::<Self::Params>().clone();
        for (number, island) in world.resource_mut::<Islands>().all.iter_mut().enumerate() {
            island.kind.retune(&mut island.world, Box::new(params.of_island(number)));
        }
        handling::settle::<M>(world);
    }

    fn use_tool(world: &mut World, tool: usize, at: Vec2) {
        let (number, at) = Map::of(world).locate(at);
        let island = &mut world.resource_mut::<Islands>().into_inner().all[number];
        island.kind.use_tool(&mut island.world, tool, at);
        handling::settle::<M>(world);
    }

    fn save_globals(world: &World) -> Self::Globals {
        let states = islands(world).par_iter().map(|island| State::of(&island.world));
        Saved { migrants: world.resource::<Islands>().migrants, islands: states.collect() }
    }

    fn save_entities(_: &World) -> impl Iterator<Item = NoEntity> {
        std::iter::empty()
    }

    fn check_state(params: &Self::Params, tick: Tick, saved: &Saved<M>, _: &[NoEntity]) -> Result<(), Fault> {
        const LAST_ID: u64 = MAX_COUNT / MAX_ISLANDS as u64;
        let (held, wanted) = (saved.islands.len(), params.routes.count());
        ensure!(held == wanted, "the state has {held} islands, and `islands` is {wanted}");
        ensure!(saved.migrants <= MAX_COUNT, "`migrants` cannot be over {MAX_COUNT}");
        for (number, state) in saved.islands.iter().enumerate() {
            let check = || {
                ensure!(state.tick == tick, "it is at tick {}, and the universe at {tick}", state.tick);
                ensure!(state.next_id <= LAST_ID, "`next_id` cannot be over {LAST_ID}");
                state.check(&params.of_island(number)).map_err(|fault| fault.cause)
            };
            check().map_err(on_island(number))?;
        }
        Ok(())
    }

    fn restore(world: &mut World, saved: Saved<M>, _: Vec<NoEntity>) {
        start(world, saved);
    }

    fn audit(world: &World) -> Result<(), String> {
        let mut audits = islands(world).iter().enumerate();
        audits.try_for_each(|(number, island)| island.audit().map_err(on_island(number)))?;
        atlas::audit::<M>(world)
    }

    fn population(world: &World) -> usize {
        world.resource::<Islands>().summary.population
    }

    fn stocks(world: &World) -> impl Iterator<Item = Stock> {
        world.resource::<Islands>().summary.stocks()
    }

    fn saved_rounds(saved: &Saved<M>) -> Option<u64> {
        saved.islands.iter().filter_map(|island| M::saved_rounds(&island.globals)).min()
    }

    fn rounds(world: &World) -> Option<u64> {
        islands(world).iter().filter_map(Simulation::rounds).min()
    }

    fn metrics(world: &World) -> Vec<Metric> {
        measures::metrics::<M>(world)
    }

    fn figures(world: &World) -> Vec<Fact> {
        measures::figures::<M>(world)
    }

    fn traits(world: &World, genome: &M::Genome) -> Traits {
        M::traits(&islands(world)[0].world, genome)
    }

    fn genes(world: &World, genome: &M::Genome) -> Vec<Fact> {
        M::genes(&islands(world)[0].world, genome)
    }

    fn views() -> Vec<View> {
        M::views()
    }

    fn bounds(world: &World) -> Rect {
        Map::of(world).bounds()
    }

    fn draw(world: &World, lens: &Lens, canvas: &mut Canvas) {
        map::draw::<M>(world, lens, canvas);
    }

    fn pick(world: &World, lens: &Lens, at: Vec2) -> Option<OrganismId> {
        let map = Map::of(world);
        let (number, at) = map.locate(at);
        M::pick(&islands(world)[number].world, &map.lens(number, lens), at).map(|id| map.outer_id(number, id))
    }

    fn inspect(world: &World, lens: &Lens, id: OrganismId) -> Option<Card> {
        let map = Map::of(world);
        let (number, inner) = map.inner_id(id);
        let card = M::inspect(&islands(world)[number].world, &map.lens(number, lens), inner)?;
        let species = card.species.and_then(|species| world.resource::<atlas::Atlas>().outer(number, species));
        Some(Card { id, species, at: card.at + map.offset(number), ..card })
    }
}

fn start<M: Insular>(world: &mut World, saved: Saved<M>) {
    let scenes = parts::scenes(world.resource(), world.resource::<Clock>().seed, saved.islands);
    let all = scenes.into_par_iter().map(Simulation::new).collect();
    world.insert_resource(Islands { all, migrants: saved.migrants, summary: default() });
    handling::settle::<M>(world);
}

fn advance_islands<M: Model>(
    mut islands: ResMut<Islands>,
    mut turns: ResMut<Turns>,
    mut happenings: ResMut<Happenings>,
) {
    let advance = |(number, island): (usize, &mut Simulation)| {
        let mut news = Vec::new();
        let listen = |island: &Simulation| {
            let placed =
                |it: &Happening| Happening { text: format!("Island {}: {}", number + 1, it.text), ..it.clone() };
            news.extend(island.happenings().iter().map(placed));
            ControlFlow::Continue(())
        };
        island.run_with(1, listen).expect("an island is within the limits that its universe is within");
        (news, Summary::of::<M>(island))
    };
    let (news, summaries): (Vec<_>, Vec<_>) = islands.all.par_iter_mut().enumerate().map(advance).unzip();
    happenings.0.extend(news.into_iter().flatten());
    islands.summary = summaries.into_iter().fold(default(), Summary::and);
    turns.0 = islands.summary.turns;
}

fn is_due<M: Insular>(params: Res<Params<M::Params>>, clock: Res<Clock>) -> bool {
    params.routes.next_migration(clock.tick - 1) == Some(clock.tick)
}

fn migrate<M: Insular>(mut islands: ResMut<Islands>, params: Res<Params<M::Params>>) {
    let all = &mut islands.all;
    let offer = |(number, island)| migration::offer::<M>(island, number, &params.routes);
    let parcels: Vec<_> = all.par_iter().enumerate().flat_map_iter(offer).collect();
    let land = |(island, parcels)| migration::land::<M>(island, parcels).expect("what was packed here can be unpacked");
    let parcels = deal(parcels, all.len(), |parcel| parcel.to);
    let receipts: Vec<_> = all.par_iter_mut().zip(parcels).flat_map_iter(land).collect();
    let receipts = deal(receipts, all.len(), |receipt| receipt.home);
    let jumps = all.par_iter_mut().zip(receipts).map(|(island, receipts)| migration::see_off::<M>(island, receipts));
    let jumps: u64 = jumps.sum();
    islands.migrants += jumps;
    islands.summarise::<M>();
}
