//! The internal sense: how full an animal is, and how that has changed since the last tick.

use fearless_simd::Simd;
use rand::RngExt;

use super::{Sense, VISION};
use crate::{
    sim::Dice,
    worlds::ring::{
        brain::{Impressions, Tables, Winner},
        deciding::Viewer,
        deeds::{Deed, Lesson, Litter},
        energy::Energy,
        genome::{Impression, Tract, Trigger},
        params::Params,
    },
};

pub struct Internal;

pub enum Action {
    Bear(Litter),
    /// Add this to the affinity of the vision tract that acted last.
    Learn(i8),
}

impl Action {
    #[inline]
    pub fn of(bits: u8) -> Self {
        let (amount, more) = ((bits & 7) + 1, bits & 8 != 0);
        match bits {
            0..16 => Self::Learn(amount as i8 * if more { 1 } else { -1 }),
            16.. => Self::Bear(Litter { children: 1 + u8::from(more), sixteenths: amount }),
        }
    }
}

struct Feeling(Impression);

impl Impressions for Feeling {
    #[inline(always)]
    fn strongest<V: Simd>(self, _: V, tables: &Tables, _: usize) -> Winner {
        tables.internal.to(self.0)
    }
}

impl Sense for Internal {
    const NAME: &'static str = "internal";
    const TRIGGER_BITS: u32 = 4;

    fn random_tract(_: &Params, dice: &mut Dice) -> Tract {
        Tract::random(dice.random_range(0..1 << Self::TRIGGER_BITS), dice)
    }

    #[inline(always)]
    fn impressions(viewer: &Viewer<impl Simd>) -> impl Impressions {
        let (energy, full) = (viewer.body.energy, viewer.around.tariff.full * viewer.body.look.bulk());
        let over = |amount: Energy, percent: Energy| u8::from(amount * 100 > percent * full);
        let gain = energy - viewer.mind.remembered;
        let level = over(energy, 15) + over(energy, 50) + over(energy, 85);
        let bits = level << 2 | (1 - over(-gain, 10) + over(gain, 0) + over(gain, 10));
        Feeling(Impression(bits.into()))
    }

    #[inline(always)]
    fn deed(tract: Winner, viewer: &Viewer<impl Simd>) -> Option<Deed> {
        match Action::of(tract.action) {
            Action::Bear(litter) => Some(Deed::Bear(litter)),
            Action::Learn(change) => Some(Deed::Learn(Lesson { tract: viewer.mind.acted[VISION]?, change })),
        }
    }

    fn trigger_words(Trigger(bits): Trigger) -> String {
        let energy = ["starving", "hungry", "fed", "full"][usize::from(bits >> 2 & 3)];
        let change = ["losing fast", "losing", "gaining", "gaining fast"][usize::from(bits & 3)];
        format!("{energy} and {change}")
    }

    fn action_words(action: u8, _: Option<&Params>) -> String {
        match Action::of(action) {
            Action::Bear(Litter { children: 1, sixteenths }) => format!("bear a child with {sixteenths}/16"),
            Action::Bear(Litter { sixteenths, .. }) => format!("bear twins with {sixteenths}/16 each"),
            Action::Learn(change @ 0..) => format!("like the last act {change} more"),
            Action::Learn(change) => format!("like the last act {} less", -change),
        }
    }
}
