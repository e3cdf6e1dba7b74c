//! Counts of what is on the ring, and running totals.

use std::ops::{AddAssign, RangeInclusive};

use super::*;

/// What is on the ring now.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    pub animals: usize,
    pub plants: usize,
    /// Animals that have a parent.
    pub natives: isize,
    pub by_type: [isize; 8],
    /// The sum of the animals' generations.
    pub generations: i64,
}

impl Census {
    /// Counts an animal in, with 1, or out, with -1.
    #[inline]
    pub fn count_animal(&mut self, body: &Body, record: &Origin, change: isize) {
        self.animals = self.animals.wrapping_add_signed(change);
        self.natives += change * isize::from(record.generation > 0);
        self.by_type[usize::from(body.look.kind)] += change;
        self.generations += change as i64 * i64::from(record.generation);
    }

    pub fn of_types(&self, kinds: RangeInclusive<u8>) -> isize {
        kinds.map(|kind| self.by_type[usize::from(kind)]).sum()
    }
}

/// Deeds done to other animals, and how many of those had the doer's shape.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KinTally {
    pub all: i64,
    pub kin: i64,
    /// How many would have been kin by chance, in [`Self::PARTS`] of one.
    pub by_chance: i64,
}

impl KinTally {
    pub const PARTS: i64 = 1000;

    /// One deed, by an animal that saw `seen` others, of which `kin_seen` were kin.
    pub fn one(to_kin: bool, kin_seen: u32, seen: u32) -> Self {
        let by_chance = (kin_seen * Self::PARTS as u32 + seen / 2) / seen.max(1);
        Self { all: 1, kin: to_kin.into(), by_chance: by_chance.into() }
    }
}

impl AddAssign for KinTally {
    fn add_assign(&mut self, more: Self) {
        *self = Self { all: self.all + more.all, kin: self.kin + more.kin, by_chance: self.by_chance + more.by_chance };
    }
}

/// What grazers and meat eaters have each had from plants and from meat.
pub type Meals = [[Energy; 2]; 2];

/// Totals since tick 0.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    pub births: i64,
    pub immigrants: i64,
    pub deaths_starved: i64,
    /// Deaths in a tick in which the animal was attacked.
    pub deaths_killed: i64,
    pub attacks: KinTally,
    pub gifts: KinTally,
    pub shows: i64,
    pub steps: i64,
    pub eaten: Meals,
    /// Energy that came with animals from outside.
    pub introduced: Energy,
    /// Energy that came with plants.
    pub grown: Energy,
    /// Energy that went on upkeep, steps, wounds and decay.
    pub spent: Energy,
}

impl Ledger {
    pub fn totals(&self) -> impl Iterator<Item = i64> {
        let Self { births, immigrants, deaths_starved, deaths_killed, shows, steps, introduced, grown, spent, .. } =
            *self;
        let tallies = [self.attacks, self.gifts].map(|KinTally { all, kin, by_chance }| [all, kin, by_chance]);
        let plain = [births, immigrants, deaths_starved, deaths_killed, shows, steps, introduced, grown, spent];
        plain.into_iter().chain(tallies.into_iter().flatten()).chain(self.eaten.into_iter().flatten())
    }
}
