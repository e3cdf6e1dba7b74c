//! The names of species, such as *Velox Prati Minor*.

use std::sync::LazyLock;

use bevy::platform::collections::HashMap;
use rand::seq::IndexedRandom;

use crate::basics::{Random, SpeciesId};

static WORDS: LazyLock<[Vec<&str>; 3]> = LazyLock::new(|| {
    [
        include_str!("../../assets/names/first.txt"),
        include_str!("../../assets/names/second.txt"),
        include_str!("../../assets/names/third.txt"),
    ]
    .map(|list| list.lines().collect())
});

/// Keeps the last two names of living species apart.
#[derive(Default)]
pub(super) struct Names {
    /// A pair has one holder, unless another has brought it from another island.
    holders: HashMap<String, Vec<SpeciesId>>,
}

impl Names {
    /// A new name that starts as the parent's does.
    pub fn coin(&mut self, id: SpeciesId, parent: Option<&str>, rng: &mut Random) -> String {
        const TRIES: usize = 4;
        let mut word = |list: usize| *WORDS[list].choose(rng).unwrap_or(&"");
        let first = parent.map_or_else(|| word(0), |name| split(name).0);
        let mut draw = || format!("{} {}", word(1), word(2));
        let free = (0..TRIES).map(|_| draw()).find(|pair| !self.holders.contains_key(pair));
        // With thousands of species alive, pairs run short and a number sets one apart.
        let pair = free.unwrap_or_else(|| format!("{} {}", draw(), id.0));
        let name = format!("{first} {pair}");
        self.holders.entry(pair).or_default().push(id);
        name
    }

    pub fn reserve(&mut self, id: SpeciesId, name: &str) {
        self.holders.entry(split(name).1.to_owned()).or_default().push(id);
    }

    pub fn release(&mut self, id: SpeciesId, name: &str) {
        if let Some((pair, mut holders)) = self.holders.remove_entry(split(name).1) {
            holders.retain(|&holder| holder != id);
            self.holders.extend((!holders.is_empty()).then_some((pair, holders)));
        }
    }

    /// The species whose last two names are those of this name.
    pub fn holders(&self, name: &str) -> impl Iterator<Item = SpeciesId> {
        self.holders.get(split(name).1).into_iter().flatten().copied()
    }
}

fn split(name: &str) -> (&str, &str) {
    name.split_once(' ').unwrap_or((name, ""))
}
