//! Events, which strike a whole world at once: on a button, or at a tick that a scene sets.

use rand::seq::IndexedRandom;

use super::{brushes::nearest, *};

/// A crater's radius, as a share of the picture's shorter side.
const CRATER: f32 = 0.2;

/// Something that strikes a whole world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Event {
    /// Kills all that lives around an organism picked at random.
    Meteor,
    /// Kills all that lives around the organism nearest to a place.
    #[strum(to_string = "meteor")]
    MeteorNear(f32, f32),
    /// Takes most of the food away.
    Drought,
    /// Adds plenty of food.
    Bloom,
    /// Mutates every living organism.
    #[strum(to_string = "gamma flash")]
    GammaFlash,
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
        let living = |world: &World| kind.living(world, &|_| true);
        match self {
            Self::Drought => kind.tools.drought(world, rng),
            Self::Bloom => kind.tools.bloom(world, rng),
            Self::GammaFlash => kind.treat(world, &living(world), &OrganismEdit::Irradiate, rng)?,
            Self::Meteor | Self::MeteorNear(..) => {
                let mut all = living(world);
                let struck =
                    if let Self::MeteorNear(x, y) = self { nearest(&all, vec2(x, y)) } else { all.choose(rng) };
                let (centre, radius) = (struck.map(|it| it.at), CRATER * kind.look.bounds(world).size().min_element());
                all.retain(|organism| centre.is_some_and(|centre| organism.at.distance(centre) <= radius));
                kind.treat(world, &all, &OrganismEdit::Kill, rng)?;
            }
        }
        Ok(())
    }
}
