//! Taking a universe apart into islands that run by themselves, and putting it together again.

use std::any::Any;

use bevy::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use super::{Insular, Islands, Params, Parcel, Receipt, Routes, Saved, Universe, islands, migration};
use crate::{
    fault::Fault,
    sim::{Clock, Purpose, SavedState, Scene, Simulation, kind, state::State},
};

const ISLAND_SEEDS: Purpose = Purpose::named("seeds of islands");

/// What can be done with a universe of any kind, and with no other world.
///
/// The scenes and islands that are passed in have to be of this kind.
pub trait Parts: Send + Sync {
    /// How its islands are joined.
    fn routes(&self, universe: &Scene) -> Routes;

    /// Each island, as a scene of its own.
    fn split(&self, universe: &Scene) -> Vec<Scene>;

    /// The universe at a later tick, from saves of its islands and the number of jumps that were made since.
    fn join(&self, universe: &Scene, islands: Vec<Scene>, migrants: u64) -> Result<Scene, Fault>;

    /// Packs those who would jump off the island with this number. They stay until they are seen off.
    fn offer(&self, island: &Simulation, number: usize, routes: &Routes) -> Vec<Parcel>;

    /// Lands those who fit, of all the parcels for an island. Their order makes no difference.
    fn land(&self, island: &mut Simulation, parcels: Vec<Parcel>) -> Result<Vec<Receipt>, String>;

    /// Takes those who have landed elsewhere off their island, and gives their number.
    fn see_off(&self, island: &mut Simulation, receipts: Vec<Receipt>) -> u64;

    /// A hash of the islands. The count of species over all of them is left out: it only describes them.
    fn hash(&self, world: &World) -> u64;
}

fn params<M: Insular>(universe: &Scene) -> &Params<M::Params> {
    (universe.params() as &dyn Any).downcast_ref().expect("the scene is a universe of this kind")
}

fn state<M: Insular>(universe: &Scene) -> Option<&State<Universe<M>>> {
    (universe.state()? as &dyn Any).downcast_ref()
}

/// The islands' scenes, with these states if there are any.
pub(super) fn scenes<M: Insular>(params: &Params<M::Params>, seed: u64, states: Vec<State<M>>) -> Vec<Scene> {
    let (dealer, mut states) = (Clock { tick: 0, seed }.dealer(ISLAND_SEEDS), states.into_iter());
    let scene = |number| {
        let scene = Scene::new(kind::<M>(), Box::new(params.of_island(number)), None);
        let state = states.next().map(|state| Box::new(state) as Box<dyn SavedState>);
        Scene { seed: dealer.numbered(number as u64).random(), state, ..scene.expect("the parameters are checked") }
    };
    (0..params.routes.count()).map(scene).collect()
}

impl<M: Insular> Parts for Universe<M> {
    fn routes(&self, universe: &Scene) -> Routes {
        params::<M>(universe).routes.clone()
    }

    fn split(&self, universe: &Scene) -> Vec<Scene> {
        let states = state::<M>(universe).map(|state| state.globals.islands.clone());
        scenes::<M>(params::<M>(universe), universe.seed, states.unwrap_or_default())
    }

    fn join(&self, universe: &Scene, islands: Vec<Scene>, migrants: u64) -> Result<Scene, Fault> {
        let own = |island: Scene| (island.state? as Box<dyn Any>).downcast::<State<M>>().ok().map(|state| *state);
        let islands: Option<Vec<_>> = islands.into_iter().map(own).collect();
        let islands = islands.ok_or_else(|| format!("an island is not a saved {}", M::ABOUT.name))?;
        let before = state::<M>(universe);
        let state = State::<Self> {
            tick: islands.first().map_or(0, |island| island.tick),
            next_id: before.map_or(0, |state| state.next_id),
            next_species: before.map_or(0, |state| state.next_species),
            turnover: before.map(|state| state.turnover).unwrap_or_default(),
            species: before.map(|state| state.species.clone()).unwrap_or_default(),
            globals: Saved { migrants: before.map_or(0, |state| state.globals.migrants) + migrants, islands },
            entities: Vec::new(),
        };
        state.check(params::<M>(universe))?;
        Ok(Scene { history: universe.history.clone(), ..universe.at(Some(Box::new(state))) })
    }

    fn offer(&self, island: &Simulation, number: usize, routes: &Routes) -> Vec<Parcel> {
        migration::offer::<M>(island, number, routes)
    }

    fn land(&self, island: &mut Simulation, parcels: Vec<Parcel>) -> Result<Vec<Receipt>, String> {
        migration::land::<M>(island, parcels)
    }

    fn see_off(&self, island: &mut Simulation, receipts: Vec<Receipt>) -> u64 {
        migration::see_off::<M>(island, receipts)
    }

    fn hash(&self, world: &World) -> u64 {
        let mut parts: Vec<_> = islands(world).par_iter().map(|island| island.state_hash().to_le_bytes()).collect();
        parts.push(world.resource::<Islands>().migrants.to_le_bytes());
        xxhash_rust::xxh3::xxh3_64(parts.as_flattened())
    }
}
