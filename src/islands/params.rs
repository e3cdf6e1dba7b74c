//! A universe's parameters: its own, then those of its kind of world, which single islands can depart from.

use std::{
    any::TypeId,
    collections::{BTreeMap, HashMap},
    fmt,
    sync::{LazyLock, Mutex, PoisonError},
};

use rand::RngExt;
use ron::value::RawValue;
use serde::{
    Deserializer,
    de::{self, MapAccess, Visitor},
};
use strum::{IntoStaticStr, VariantArray};

use super::*;
use crate::{basics::limits::MAX_ORGANISMS, params::Param};

parameters! {
    /// The islands of a universe, and the ways between them.
    pub struct Routes {
        "Islands" {
            /// The chance that an organism jumps to a neighbouring island, each time that any do.
            migration: f32 = 0.01, range(0, 1);
            /// The time between jumps. They come after the first tick of each period.
            migration_period: u32 = 200, range(1, 1_000_000_000), unit("ticks");
            /// Which islands are neighbours: each and the next, and the last and the first; or all.
            links: Links = Links::Ring;
            /// The number of islands.
            islands: u16 = 4, range(1, MAX_ISLANDS), restart();
            /// What each island has in place of the values below, as in `[{"name": 5}, {}]`. A short list repeats.
            per_island: Vec<Overrides> = Vec::new(), restart();
        }
    }
}

/// Which islands are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Links {
    Ring,
    Full,
}

impl Choice for Links {}

/// The parameters in which one island departs from the rest, as RON with no space or comment around it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Overrides(BTreeMap<String, Box<RawValue>>);

// A plain map would keep the last of two values for one name, and say nothing.
impl<'de> Deserialize<'de> for Overrides {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Overrides {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("parameters, as in `{\"name\": 5}`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, Box<RawValue>>()? {
            if self.0.insert(name.to_lowercase(), value.trim_boxed()).is_some() {
                return Err(de::Error::custom(format!("`{}` is set twice for one island", excerpt(&name))));
            }
        }
        Ok(self)
    }
}

impl Routes {
    /// The number of islands.
    pub fn count(&self) -> usize {
        self.islands.into()
    }

    /// The first tick later than this one after which organisms jump, if they ever do.
    pub fn next_migration(&self, tick: Tick) -> Option<Tick> {
        // Not the last tick of a period: where it is a whole number of rounds, arrivals would be too late to breed.
        (self.islands > 1 && self.migration > 0.0).then(|| tick.next_multiple_of(self.migration_period.into()) + 1)
    }

    pub(super) fn neighbour(&self, of: usize, rng: &mut Random) -> usize {
        let ahead = match self.links {
            Links::Ring if rng.random() => 1,
            Links::Ring => self.islands - 1,
            Links::Full => rng.random_range(1..self.islands),
        };
        (of + usize::from(ahead)) % self.count()
    }

    /// The names and values in which an island departs from the rest.
    pub(super) fn settings(&self, island: usize) -> impl Iterator<Item = (&str, &str)> {
        let own = island.checked_rem(self.per_island.len()).map(|index| &self.per_island[index]);
        own.into_iter().flat_map(|own| &own.0).map(|(name, value)| (name.as_str(), value.get_ron()))
    }
}

/// The parameters of a universe whose islands have `P`.
#[derive(Resource, Clone, Default)]
pub struct Params<P: Parameters> {
    pub(super) routes: Routes,
    shared: P,
}

impl<P: Parameters + Clone> Params<P> {
    fn try_of_island(&self, island: usize) -> Result<P, Error> {
        let mut params = self.shared.clone();
        self.routes.settings(island).try_for_each(|(name, value)| params.set(name, value).map(drop))?;
        Ok(params)
    }

    pub(super) fn of_island(&self, island: usize) -> P {
        self.try_of_island(island).expect("a scene's parameters are checked")
    }

    /// Changes the shared parameters and each island's own alike.
    pub(super) fn change_all(&mut self, change: impl Fn(&mut P)) {
        for island in 0..self.routes.per_island.len() {
            let Ok(mut own) = self.try_of_island(island) else { continue };
            let before = own.values();
            change(&mut own);
            for ((param, after), before) in own.table().iter().zip(own.values()).zip(before) {
                let setting = self.routes.per_island[island].0.iter_mut().find(|(name, _)| param.answers_to(name));
                if let Some((_, setting)) = setting.filter(|_| after != before) {
                    *setting = RawValue::from_boxed_ron(after.into()).expect("a parameter's text is RON");
                }
            }
        }
        change(&mut self.shared);
    }

    /// Lets a shared value hold everywhere, if no island would have it otherwise. `inner` does so within an island.
    pub(super) fn give_way(&mut self, name: &str, inner: impl Fn(&mut P)) {
        let Ok(param) = self.shared.find(name) else { return };
        if self.is_overridden_everywhere(param) {
            self.routes.per_island.iter_mut().for_each(|own| own.0.retain(|own, _| !param.answers_to(own)));
        }
        self.change_all(inner);
    }

    fn is_overridden_everywhere(&self, param: &Param) -> bool {
        let has_own = |island| self.routes.settings(island).any(|(own, _)| param.answers_to(own));
        (0..self.sorts().min(self.routes.count())).all(has_own)
    }

    /// The number of islands after which their parameters repeat.
    fn sorts(&self) -> usize {
        self.routes.per_island.len().max(1)
    }

    pub(super) fn check(&self, check: impl Fn(&P) -> Result<(), Error>) -> Result<(), Error> {
        if self.routes.per_island.is_empty() {
            return check(&self.shared);
        }
        (0..self.sorts()).try_for_each(|island| {
            let checked = self.try_of_island(island).and_then(|params| check(&params));
            checked.map_err(|cause| Error::at(Place::Params(&["per_island"]), on_island(island)(cause)))
        })
    }

    /// Refuses islands that are too large together. Each has to have passed [`Self::check`].
    pub(super) fn check_extent(&self, extent: impl Fn(&P) -> Extent) -> Result<(), Error> {
        let sorts: Vec<_> = (0..self.sorts()).map(|island| extent(&self.of_island(island))).collect();
        let islands = || sorts.iter().cycle().take(self.routes.count());
        let organisms = (islands().map(|island| island.organisms).sum::<usize>(), MAX_ORGANISMS, "organisms");
        let sites = (islands().map(|island| island.sites).sum(), MAX_UNIVERSE_SITES, "sites and plants");
        [organisms, sites].into_iter().find(|(total, limit, _)| total > limit).map_or(Ok(()), |(total, limit, what)| {
            let cause = format!("the islands have {} {what}, past the limit of {}", grouped(total), grouped(limit));
            Err(Error::at(Place::Params(&["islands"]), cause))
        })
    }

    /// The parameters of the first island that passes a check, or else the last one's objection.
    pub(super) fn suiting(&self, check: impl Fn(&P) -> Result<(), Error>) -> Result<P, Error> {
        let attempt = |island| self.try_of_island(island).and_then(|params| check(&params).map(|()| params));
        (1..self.sorts()).fold(attempt(0), |found, island| found.or_else(|_| attempt(island)))
    }
}

impl<P: Parameters + Clone> Parameters for Params<P> {
    fn table(&self) -> &'static [Param] {
        // A static in a generic function is one for all types.
        static TABLES: LazyLock<Mutex<HashMap<TypeId, &[Param]>>> = LazyLock::new(Mutex::default);
        let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
        tables.entry(TypeId::of::<P>()).or_insert_with(|| [self.routes.table(), self.shared.table()].concat().leak())
    }

    fn values(&self) -> Vec<String> {
        [self.routes.values(), self.shared.values()].concat()
    }

    fn assign(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.routes.assign(name, text).and_then(|()| self.shared.assign(name, text))
    }

    fn duplicate(&self) -> Box<dyn Parameters> {
        Box::new(self.clone())
    }

    fn idle(&self) -> Vec<String> {
        let given = self.shared.table().iter().zip(self.shared.values()).filter(|(it, value)| *value != it.default);
        let hidden = given.filter(|(param, _)| self.is_overridden_everywhere(param));
        let (entries, islands) = (self.routes.per_island.len(), self.routes.count());
        hidden
            .map(|(param, _)| format!("`{}` has no effect, since `per_island` gives every island its own", param.name))
            .chain(
                (entries > islands)
                    .then(|| format!("only {islands} of the {entries} entries of `per_island` are used")),
            )
            .collect()
    }
}
