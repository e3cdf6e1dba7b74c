//! A universe: several worlds of one kind, its islands, between which organisms now and then jump.
//!
//! It is itself a kind of world, so whatever works on a world works on it. Its own `World` holds no organism,
//! only the islands' [`Simulation`]s, and a `Taxonomy` in which their species are counted together.

mod atlas;
mod map;
mod measures;
mod migration;
mod organisms;
mod params;
mod parts;
mod story;
mod totals;

use std::{marker::PhantomData, ops::ControlFlow};

use atlas::{Atlas, take_census};
use map::Map;
use params::Params;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use totals::IslandTotals;

use crate::{
    basics::limits::{MAX_COUNT, MAX_ISLANDS, MAX_UNIVERSE_SITES, Stock},
    error::excerpt,
    measure::JournalEvent,
    prelude::*,
    sim::{Kind, Simulation, WorldKind, admit, edit_organisms, state::State},
    species::AnyTaxonomy,
};

pub use migration::{Parcel, Receipt, deal};
pub use params::Routes;
pub use parts::Parts;

/// The kind of world whose islands are each an `M`, which is of the kind given.
pub fn universe_of<M: Organisms>(island: Kind) -> WorldKind {
    let universe: &_ = Box::leak(Box::new(Universe::<M> { island, model: PhantomData }));
    let name = format!("{}-universe", island.about.name).leak();
    let mut kind = WorldKind::new(universe);
    kind.about = About { name, presets: island.about.universes, importer: None, ..island.about };
    kind.story = island.story.map(|story| &*Box::leak(Box::new(story::OfIslands(story))) as _);
    kind.parts = Some(Box::new(universe as &dyn Parts));
    kind
}

struct Universe<M> {
    island: Kind,
    model: PhantomData<M>,
}

#[derive(Resource)]
struct Islands {
    all: Vec<Simulation>,
    /// The jumps made since tick 0.
    migrants: u64,
    totals: IslandTotals,
}

impl Islands {
    fn add_up(&mut self) {
        self.totals = self.all.iter().map(IslandTotals::of).fold(default(), IslandTotals::and);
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
}

fn islands(world: &World) -> &[Simulation] {
    &world.resource::<Islands>().all
}

fn on_island(number: usize) -> impl Fn(Error) -> Error {
    move |error| Error::at(Place::Whole, error.within(format_args!("island {}", number + 1)))
}

impl<M: Organisms> Model for Universe<M> {
    const ABOUT: About = M::ABOUT;

    type Params = Params<M::Params>;
    type Genome = M::Genome;
    type Globals = Saved<M>;
    type Saved = NoEntity;

    fn plugin(app: &mut App) {
        let migration = (migrate::<M>, take_census::<M>).chain().run_if(is_due::<M>);
        app.init_resource::<Atlas>().add_systems(FixedUpdate, (advance_islands, take_census::<M>, migration).chain());
    }

    fn check_params(params: &Self::Params) -> Result<(), Error> {
        params.check(M::check_params)?;
        params.check_extent(M::extent)
    }

    fn upgrade_params(params: &mut Self::Params, format: u32) {
        params.change_all(|params| M::upgrade_params(params, format));
    }

    fn give_way(params: &mut Self::Params, name: &str, rounds: u64) {
        params.give_way(name, |params| M::give_way(params, name, rounds));
    }

    fn check_genome(params: &Self::Params, genome: &Self::Genome) -> Result<(), Error> {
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
        organisms::settle::<M>(world);
    }

    fn save_globals(world: &World) -> Self::Globals {
        let states = islands(world).par_iter().map(|island| State::of(&island.world));
        Saved { migrants: world.resource::<Islands>().migrants, islands: states.collect() }
    }

    fn save_entities(_: &World) -> impl Iterator<Item = NoEntity> {
        std::iter::empty()
    }

    fn check_state(params: &Self::Params, tick: Tick, saved: &Saved<M>, _: &[NoEntity]) -> Result<(), Error> {
        const LAST_ID: u64 = MAX_COUNT / MAX_ISLANDS as u64;
        let (held, wanted) = (saved.islands.len(), params.routes.count());
        ensure!(held == wanted, "the state has {held} islands, and `islands` is {wanted}");
        ensure!(saved.migrants <= MAX_COUNT, "`migrants` cannot be over {MAX_COUNT}");
        for (number, state) in saved.islands.iter().enumerate() {
            let check = || {
                ensure!(state.tick == tick, "it is at tick {}, and the universe at {tick}", state.tick);
                ensure!(state.next_id <= LAST_ID, "`next_id` cannot be over {LAST_ID}");
                state.check(&params.of_island(number))
            };
            check().map_err(on_island(number))?;
        }
        Ok(())
    }

    fn restore(world: &mut World, saved: Saved<M>, _: Vec<NoEntity>) {
        start(world, saved);
    }

    fn saved_rounds(saved: &Saved<M>) -> Option<u64> {
        saved.islands.iter().filter_map(|island| M::saved_rounds(&island.globals)).min()
    }

    // The count of species over all islands is left out: it only describes them.
    fn hash_of_parts(world: &World) -> Option<u64> {
        let mut parts: Vec<_> = islands(world).par_iter().map(|island| island.state_hash().to_le_bytes()).collect();
        parts.push(world.resource::<Islands>().migrants.to_le_bytes());
        Some(xxhash_rust::xxh3::xxh3_64(parts.as_flattened()))
    }
}

fn start<M: Organisms>(world: &mut World, saved: Saved<M>) {
    let kind = WorldKind::of(world).parts().expect("it is a universe").island_kind();
    let scenes = parts::scenes(kind, world.resource(), world.resource::<Clock>().seed, saved.islands);
    let all = scenes.into_par_iter().map(Simulation::new).collect();
    world.insert_resource(Islands { all, migrants: saved.migrants, totals: default() });
    organisms::settle::<M>(world);
}

fn advance_islands(mut islands: ResMut<Islands>, mut turns: ResMut<Turns>, mut journal_events: ResMut<JournalEvents>) {
    let advance = |(number, island): (usize, &mut Simulation)| {
        let mut news = Vec::new();
        let listen = |island: &Simulation| {
            let placed =
                |it: &JournalEvent| JournalEvent { text: format!("Island {}: {}", number + 1, it.text), ..it.clone() };
            news.extend(island.journal_events().iter().map(placed));
            ControlFlow::Continue(())
        };
        island.run_with(1, listen).expect("an island is within the limits that its universe is within");
        (news, IslandTotals::of(island))
    };
    let (news, totals): (Vec<_>, Vec<_>) = islands.all.par_iter_mut().enumerate().map(advance).unzip();
    journal_events.0.extend(news.into_iter().flatten());
    islands.totals = totals.into_iter().fold(default(), IslandTotals::and);
    turns.0 = islands.totals.turns;
}

fn is_due<M: Organisms>(params: Res<Params<M::Params>>, clock: Res<Clock>) -> bool {
    params.routes.next_migration(clock.tick - 1) == Some(clock.tick)
}

fn migrate<M: Organisms>(mut islands: ResMut<Islands>, params: Res<Params<M::Params>>) {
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
    islands.add_up();
}
