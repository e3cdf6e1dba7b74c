//! The names of species, such as *Velox Prati Minor*.

use std::sync::LazyLock;

use bevy::platform::collections::HashSet;
use rand::seq::IndexedRandom;

use super::{Dice, SpeciesId};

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
    pairs_in_use: HashSet<String>,
}

impl Names {
    /// A new name that starts as the parent's does.
    pub fn coin(&mut self, id: SpeciesId, parent: Option<&str>, dice: &mut Dice) -> String {
        const TRIES: usize = 4;
        let mut word = |list: usize| *WORDS[list].choose(dice).unwrap_or(&"");
        let first = parent.map_or_else(|| word(0), |name| split(name).0);
        let mut draw = || format!("{} {}", word(1), word(2));
        let free = (0..TRIES).map(|_| draw()).find(|pair| !self.pairs_in_use.contains(pair));
        // With thousands of species alive, pairs run short and a number sets one apart.
        let pair = free.unwrap_or_else(|| format!("{} {}", draw(), id.0));
        let name = format!("{first} {pair}");
        self.pairs_in_use.insert(pair);
        name
    }

    pub fn reserve(&mut self, name: &str) {
        self.pairs_in_use.insert(split(name).1.to_owned());
    }

    pub fn release(&mut self, name: &str) {
        self.pairs_in_use.remove(split(name).1);
    }
}

fn split(name: &str) -> (&str, &str) {
    name.split_once(' ').unwrap_or((name, ""))
}
