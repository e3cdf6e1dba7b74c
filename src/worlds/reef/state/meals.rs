//! Who has eaten what, lately. No rule of life reads it.

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::{BEAT, WayOfLife};
use crate::basics::Tick;

/// What a meal was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meal {
    Algae,
    Light,
    /// An animal that was not killed.
    Carrion,
    /// One that was, and lived in this way.
    Killed(WayOfLife),
}

impl Meal {
    pub const COUNT: usize = 3 + WayOfLife::COUNT;

    pub fn index(self) -> usize {
        match self {
            Self::Algae => 0,
            Self::Light => 1,
            Self::Carrion => 2,
            Self::Killed(way) => 3 + way as usize,
        }
    }
}

/// The parts of [`super::Energy`] that each way of life has taken in from each [`Meal`].
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Meals(pub [[u64; Meal::COUNT]; WayOfLife::COUNT]);

impl Meals {
    pub fn of(&mut self, eater: WayOfLife, meal: Meal) -> &mut u64 {
        &mut self.0[eater as usize][meal.index()]
    }
}

/// The meals of the period that is under way, and of the one before it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecentMeals {
    pub now: Meals,
    pub before: Meals,
}

impl RecentMeals {
    /// In ticks. A period ends with each multiple of it.
    pub const PERIOD: Tick = 500;

    /// The ticks that they cover at the end of a tick. A beat's meals are for all its ticks.
    pub fn ticks(now: Tick) -> Tick {
        let fed = now.next_multiple_of(BEAT.into());
        fed.min(Self::PERIOD + fed.saturating_sub(1) % Self::PERIOD + 1)
    }

    pub fn largest(&self) -> u64 {
        [&self.now, &self.before].into_iter().flat_map(|meals| meals.0.as_flattened()).fold(0, |most, &it| most.max(it))
    }
}
