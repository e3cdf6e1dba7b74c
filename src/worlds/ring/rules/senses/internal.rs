//! The internal sense: how full an animal is, and how that has changed since the last tick.

use super::*;

pub struct Internal;

impl Sense for Internal {
    const NAME: &'static str = "internal";
    const TRIGGER_BITS: u32 = 4;

    fn random_tract(_: &Params, rng: &mut Random) -> Tract {
        Tract::random(rng.random_range(0..1 << Self::TRIGGER_BITS), rng)
    }

    #[inline(always)]
    fn impressions(viewer: &Viewer) -> impl Impressions {
        let (energy, full) = (viewer.body.energy, viewer.around.energies.full * viewer.body.look.bulk());
        let over = |amount: Energy, percent: Energy| u8::from(amount * 100 > percent * full);
        let gain = energy - viewer.mind.remembered;
        let level = over(energy, 15) + over(energy, 50) + over(energy, 85);
        Feeling(level << 2 | (1 - over(-gain, 10) + over(gain, 0) + over(gain, 10)))
    }

    #[inline(always)]
    fn deed(action: u8, _: bool) -> Deed {
        let (amount, more) = ((action & 7) + 1, action & 8 != 0);
        match action {
            0..16 => Deed::Learn { change: amount as i8 * if more { 1 } else { -1 } },
            16.. => Deed::Bear(Litter { children: 1 + u8::from(more), sixteenths: amount }),
        }
    }

    fn trigger_words(Trigger(bits): Trigger) -> String {
        let energy = ["starving", "hungry", "fed", "full"][usize::from(bits >> 2 & 3)];
        let change = ["losing fast", "losing", "gaining", "gaining fast"][usize::from(bits & 3)];
        format!("{energy} and {change}")
    }
}
