//! Taking a universe apart into islands that run by themselves, and putting it together again.

use std::any::Any;

use rand::RngExt;

use super::*;
use crate::sim::{SavedState, Scene};

const ISLAND_SEEDS: Purpose = Purpose::named("seeds of islands");

/// What can be done with a universe of any kind, and with no other world.
///
/// The scenes and islands that are passed in have to be of this kind.
pub trait Parts: Send + Sync {
    /// The kind of its islands.
    fn island_kind(&self) -> Kind;

    /// How its islands are joined.
    fn routes(&self, universe: &Scene) -> Routes;

    /// Each island, as a scene of its own.
    fn split(&self, universe: &Scene) -> Vec<Scene>;

    /// The universe at a later tick, from saves of its islands and the number of jumps that were made since.
    fn join(&self, universe: &Scene, islands: Vec<Scene>, migrants: u64) -> Result<Scene, Error>;

    /// Packs those who would jump off the island with this number. They stay until they are seen off.
    fn offer(&self, island: &Simulation, number: usize, routes: &Routes) -> Vec<Parcel>;

    /// Lands those who fit, of all the parcels for an island. Their order makes no difference.
    fn land(&self, island: &mut Simulation, parcels: Vec<Parcel>) -> Result<Vec<Receipt>, Error>;

    /// Takes those who have landed elsewhere off their island, and gives their number.
    fn see_off(&self, island: &mut Simulation, receipts: Vec<Receipt>) -> u64;
}

impl WorldKind {
    /// What takes it apart, if it is a universe.
    pub fn parts(&self) -> Option<&'static dyn Parts> {
        self.parts.as_ref()?.downcast_ref().copied()
    }
}

fn params<M: Organisms>(universe: &Scene) -> &Params<M::Params> {
    (universe.params() as &dyn Any).downcast_ref().expect("the scene is a universe of this kind")
}

fn state<M: Organisms>(universe: &Scene) -> Option<&State<Universe<M>>> {
    (universe.state()? as &dyn Any).downcast_ref()
}

/// The islands' scenes, with these states if there are any.
pub(super) fn scenes<M: Organisms>(
    kind: Kind,
    params: &Params<M::Params>,
    seed: u64,
    states: Vec<State<M>>,
) -> Vec<Scene> {
    let (stream, mut states) = (Clock { tick: 0, seed }.stream(ISLAND_SEEDS), states.into_iter());
    let scene = |number| {
        let mut scene = Scene::new(kind, Box::new(params.of_island(number)), None).expect("the parameters are checked");
        scene.state = states.next().map(|state| Box::new(state) as Box<dyn SavedState>);
        scene.seed = stream.numbered(number as u64).random();
        scene
    };
    (0..params.routes.count()).map(scene).collect()
}

impl<M: Organisms> Parts for Universe<M> {
    fn island_kind(&self) -> Kind {
        self.island
    }

    fn routes(&self, universe: &Scene) -> Routes {
        params::<M>(universe).routes.clone()
    }

    fn split(&self, universe: &Scene) -> Vec<Scene> {
        let states = state::<M>(universe).map(|state| state.globals.islands.clone());
        scenes::<M>(self.island, params::<M>(universe), universe.seed, states.unwrap_or_default())
    }

    fn join(&self, universe: &Scene, islands: Vec<Scene>, migrants: u64) -> Result<Scene, Error> {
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
        let mut joined = universe.at(Some(Box::new(state)));
        joined.history = universe.history.as_ref().map(|history| history.duplicate());
        Ok(joined)
    }

    fn offer(&self, island: &Simulation, number: usize, routes: &Routes) -> Vec<Parcel> {
        migration::offer::<M>(island, number, routes)
    }

    fn land(&self, island: &mut Simulation, parcels: Vec<Parcel>) -> Result<Vec<Receipt>, Error> {
        migration::land::<M>(island, parcels)
    }

    fn see_off(&self, island: &mut Simulation, receipts: Vec<Receipt>) -> u64 {
        migration::see_off::<M>(island, receipts)
    }
}
