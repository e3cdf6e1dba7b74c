//! Where an animal's energy has come from, and so how it lives. No rule of life reads it.

use strum::EnumCount;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Food {
    Algae,
    Light,
    /// What it or its kin have killed.
    Kills,
    /// Other meat.
    Carrion,
}

impl Food {
    pub fn name(self) -> &'static str {
        ["algae", "light", "kills", "carrion"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumCount, VariantArray, Serialize, Deserialize)]
pub enum WayOfLife {
    Grazer,
    Basker,
    Hunter,
    /// It lives on carrion, or on no one thing.
    Scavenger,
}

impl WayOfLife {
    pub fn name(self) -> &'static str {
        ["grazer", "basker", "hunter", "scavenger"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["grazers", "baskers", "hunters", "scavengers"][self as usize]
    }
}

/// The energy that it has had from each [`Food`]. A bud starts with its parent's shares, weighing as much as its gift.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Diet(pub [f32; Food::COUNT]);

impl Diet {
    /// That of a newcomer, until its first meals outweigh it.
    pub fn presumed(way: WayOfLife) -> Self {
        Self(std::array::from_fn(|food| f32::from(food == way as usize)))
    }

    #[inline(always)]
    pub fn add(&mut self, food: Food, energy: f32) {
        self.0[food as usize] += energy;
    }

    /// The share of each food. All are 0 if it has had none.
    pub fn shares(self) -> [f32; Food::COUNT] {
        let total = self.0.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        self.0.map(|energy| energy / total)
    }

    /// That of the food that has given it over half of its energy.
    #[inline]
    pub fn way_of_life(self) -> WayOfLife {
        let half = 0.5 * self.0.iter().sum::<f32>();
        self.0.iter().position(|&energy| energy > half).map_or(WayOfLife::Scavenger, |food| WayOfLife::VARIANTS[food])
    }
}
