//! How far the round has come, and the totals of all rounds.

use super::*;
use crate::format::Since;

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    /// The number of rounds that have finished.
    pub finished: u64,
    /// The steps that have been taken in this round.
    pub step: u32,
    /// The creatures that have left this round alive. They keep their rows, and are not among its entrants.
    #[serde(default, with = "Since::<2>")]
    pub departed: u32,
    /// The last generation that was random, and not bred.
    pub founded: u64,
    /// The survivors of the last finished round, of how many, and biosim4's estimate of how varied those were.
    pub survivors: u32,
    pub entrants: u32,
    pub diversity: f32,
    /// Once this round is over, the parents of the next generation, best first.
    pub parents: Option<Vec<OrganismId>>,
}

impl Round {
    /// The number of the generation that is on the grid. The first is 0.
    pub fn playing(&self) -> u64 {
        self.finished - u64::from(self.parents.is_some())
    }

    pub fn finish(&mut self, parents: Vec<OrganismId>, rows: usize, diversity: f32) {
        let (finished, survivors, entrants) = (self.finished + 1, parents.len() as u32, rows as u32 - self.departed);
        *self = Self { finished, survivors, entrants, diversity, parents: Some(parents), ..*self };
    }
}

/// Totals since tick 0. They count every creature in and out, so the metrics take the `Turnover` off them.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Totals {
    /// With those who arrived.
    pub births: u64,
    /// With those who were struck, and those who left.
    pub deaths_killed: u64,
    pub deaths_radiation: u64,
    /// Those who lived to the end of a round and failed.
    pub deaths_unfit: u64,
    /// Survivors, who make way for their children.
    pub deaths_old: u64,
}

impl Totals {
    pub fn deaths(&self) -> [u64; 4] {
        [self.deaths_killed, self.deaths_radiation, self.deaths_unfit, self.deaths_old]
    }

    #[inline]
    pub fn living(&self) -> usize {
        (self.births - self.deaths().iter().sum::<u64>()) as usize
    }
}
