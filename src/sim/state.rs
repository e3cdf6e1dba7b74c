//! The saved form of a running world.

use std::fmt;

use bevy::{ecs::world::World, platform::collections::HashSet};
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{
    Deserializer,
    de::{self, SeqAccess, Visitor},
};

use super::*;
use crate::{basics::limits::MAX_COUNT, format::Since, species::Species, storage::counted};

/// The saved form of one entity.
pub trait SavedEntity: Serialize + DeserializeOwned + Clone + Send + Sync {
    /// Its id.
    fn id(&self) -> OrganismId;

    /// The species that counts it as a member, if any does.
    fn species(&self) -> Option<SpeciesId> {
        None
    }

    /// Whether it is yet to be born, as an egg is. It then keeps its species from ending, and is not counted alive.
    fn is_unborn(&self) -> bool {
        false
    }
}

/// The whole state of some kind of world, between two ticks.
pub trait SavedState: Any + Send + Sync + erased_serde::Serialize {
    /// The last tick that was run.
    fn tick(&self) -> Tick;

    /// The number of rounds that have finished, if time runs in rounds.
    fn rounds(&self) -> Option<u64>;

    /// The number of pieces that its bytes come in, so that threads can make them side by side and let each go.
    fn pieces(&self) -> usize;

    /// The bytes of one piece. Its kind of world unpacks them all, joined.
    fn pack(&self, piece: usize) -> Vec<u8>;

    /// Puts the entities in a random order, which must make no difference to a run.
    fn shuffle(&mut self, seed: u64);
}

erased_serde::serialize_trait_object!(SavedState);

#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(crate) struct State<M: Model> {
    pub tick: Tick,
    pub next_id: u64,
    pub next_species: u64,
    #[serde(default, with = "Since::<2>")]
    pub turnover: Turnover,
    pub globals: M::Globals,
    pub species: Vec<Species<M::Genome>>,
    #[serde(deserialize_with = "read_long_list")]
    pub entities: Vec<M::Saved>,
}

/// The entities that are worked on in one go.
const PIECE: usize = 4096;

/// So many saved entities, in order. Threads make them a piece at a time, so that all need never be held at once.
pub fn save_in_parallel<T: Send>(count: usize, save: impl Fn(usize) -> T + Sync) -> impl Iterator<Item = T> {
    let piece = move |first| {
        Vec::from_par_iter((first..count.min(first + PIECE)).into_par_iter().with_min_len(PIECE / 8).map(&save))
    };
    counted(count, (0..count).step_by(PIECE).flat_map(piece))
}

fn append(bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("saved state is plain data")
}

/// Makes room for all of a list at once, where serde would grow and copy it.
fn read_long_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    struct List<T>(Vec<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Vec<T>, A::Error> {
            self.0.try_reserve_exact(items.size_hint().unwrap_or(0)).map_err(de::Error::custom)?;
            while let Some(item) = items.next_element()? {
                self.0.push(item);
            }
            Ok(self.0)
        }
    }
    from.deserialize_seq(List(Vec::new()))
}

impl<M: Model> Clone for State<M> {
    fn clone(&self) -> Self {
        Self { globals: self.globals.clone(), species: self.species.clone(), entities: self.entities.clone(), ..*self }
    }
}

impl<M: Model> State<M> {
    pub fn of(world: &World) -> Self {
        let taxonomy = world.resource::<Taxonomy<M::Genome>>();
        Self {
            tick: world.resource::<Clock>().tick,
            next_id: world.resource::<Ids>().next,
            next_species: taxonomy.next_id(),
            turnover: *world.resource(),
            globals: M::save_globals(world),
            species: taxonomy.oldest_first().into_iter().cloned().collect(),
            entities: M::save_entities(world).collect(),
        }
    }

    pub fn check(&self, params: &M::Params) -> Result<(), Error> {
        let largest = self.tick.max(self.next_id).max(self.next_species);
        ensure!(largest <= MAX_COUNT, "`tick`, `next_id` and `next_species` cannot be over {MAX_COUNT}");
        ensure!(self.turnover.largest() <= MAX_COUNT, "a total in `turnover` is over {MAX_COUNT}");
        self.check_ids()?;
        self.check_species(params)?;
        M::check_state(params, self.tick, &self.globals, &self.entities)
    }

    fn check_ids(&self) -> Result<(), Error> {
        let ids = || self.entities.iter().map(|entity| entity.id().0);
        if ids().chain([self.next_id]).is_sorted_by(|earlier, later| earlier < later) {
            return Ok(());
        }
        let mut ids: Vec<_> = ids().zip(0..).collect();
        ids.sort_unstable();
        if let Some(&[_, (id, index)]) = ids.array_windows().find(|[first, second]| first.0 == second.0) {
            return Err(Error::at(Place::entity(index), format!("the id {id} is used twice")));
        }
        if let Some(&(id, index)) = ids.last().filter(|(id, _)| *id >= self.next_id) {
            let cause = format!("the id {id} is not below `next_id`, which is {}", self.next_id);
            return Err(Error::at(Place::entity(index), cause));
        }
        Ok(())
    }

    fn check_species(&self, params: &M::Params) -> Result<(), Error> {
        let mut known = HashSet::new();
        for (index, species) in self.species.iter().enumerate() {
            let SpeciesId(id) = species.id;
            let mut check = || {
                ensure!(known.insert(species.id), "its id is used twice");
                ensure!(id < self.next_species, "its id is not below `next_species`");
                ensure!(species.parent < Some(species.id), "its parent's id is not below its own");
                ensure!(species.born <= self.tick, "it is born after the present tick");
                M::check_genome(params, &species.reference)
            };
            check().map_err(|error| Error::at(Place::Item("species", index), error.within(format!("species {id}"))))?;
        }
        for (index, entity) in self.entities.iter().enumerate() {
            if let Some(SpeciesId(id)) = entity.species().filter(|id| !known.contains(id)) {
                return Err(Error::at(Place::entity(index), format!("there is no species {id}")));
            }
        }
        Ok(())
    }
}

impl<M: Model> SavedState for State<M> {
    fn tick(&self) -> Tick {
        self.tick
    }

    fn rounds(&self) -> Option<u64> {
        M::saved_rounds(&self.globals)
    }

    fn pieces(&self) -> usize {
        1 + self.entities.len().div_ceil(PIECE)
    }

    fn pack(&self, piece: usize) -> Vec<u8> {
        let Self { tick, next_id, next_species, turnover, globals, species, entities } = self;
        // In postcard a struct is its fields, and a list is its length and then its items.
        match piece.checked_sub(1).and_then(|number| entities.chunks(PIECE).nth(number)) {
            None => append(Vec::new(), &(tick, next_id, next_species, turnover, globals, species, entities.len())),
            Some(entities) => entities.iter().fold(Vec::new(), append),
        }
    }

    fn shuffle(&mut self, seed: u64) {
        let stream = Clock { tick: self.tick, seed }.stream(Purpose::named("shuffle"));
        self.entities.shuffle(&mut stream.numbered(0));
    }
}
