//! Events, which strike a whole world at once: on a button, or at a tick that a scene sets.

use std::fmt;

use bevy::prelude::*;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{Kind, OrganismEdit};
use crate::{basics::Random, ensure, error::Error};

/// A crater's radius, as a share of the picture's shorter side.
const CRATER: f32 = 0.2;

/// Something that strikes a whole world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Kills all that lives around an organism picked at random.
    Meteor,
    /// Kills all that lives around the organism nearest to a place.
    MeteorNear(f32, f32),
    /// Takes most of the food away.
    Drought,
    /// Adds plenty of food.
    Bloom,
    /// Mutates every living organism.
    GammaFlash,
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Meteor | Self::MeteorNear(..) => "meteor",
            Self::Drought => "drought",
            Self::Bloom => "bloom",
            Self::GammaFlash => "gamma flash",
        })
    }
}

impl Event {
    /// Checks that it can happen in a kind of world.
    pub(super) fn check(self, kind: Kind) -> Result<(), Error> {
        match self {
            Self::MeteorNear(x, y) => {
                ensure!(vec2(x, y).is_finite(), "({x}, {y}) is not a place");
            }
            Self::Drought | Self::Bloom => {
                ensure!(kind.tools.weather().is_some(), "the {} has no food, and so no {self}", kind.about.name);
            }
            Self::Meteor | Self::GammaFlash => {}
        }
        Ok(())
    }

    pub(super) fn strike(self, kind: Kind, world: &mut World, rng: &mut Random) -> Result<(), Error> {
        self.check(kind)?;
        let mut living = kind.living(world, &|_| true);
        let struck = match self {
            Self::Drought => {
                kind.tools.drought(world, rng);
                return Ok(());
            }
            Self::Bloom => {
                kind.tools.bloom(world, rng);
                return Ok(());
            }
            Self::GammaFlash => return kind.treat(world, &living, &OrganismEdit::Irradiate, rng),
            Self::Meteor => living.choose(rng),
            Self::MeteorNear(x, y) => super::brushes::nearest(&living, vec2(x, y)),
        };
        let (centre, radius) = (struck.map(|struck| struck.at), CRATER * kind.look.bounds(world).size().min_element());
        living.retain(|organism| centre.is_some_and(|centre| organism.at.distance(centre) <= radius));
        kind.treat(world, &living, &OrganismEdit::Kill, rng)
    }
}
