//! Random numbers keyed by seed, tick, purpose and organism, so that neither order nor threads matter.

use std::convert::Infallible;

use rand::{TryRng, rand_core::utils::fill_bytes_via_next_word};

use super::{OrganismId, Tick};

/// 2⁶⁴ over the golden ratio: stepping by it visits every value, evenly spread.
const GOLDEN_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64's finaliser: a one-to-one map in which every bit affects every other.
#[inline]
const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// What random numbers are for. Different purposes get unrelated numbers.
#[derive(Clone, Copy, Debug)]
pub struct Purpose(u64);

impl Purpose {
    /// The purpose with this name.
    pub const fn named(name: &str) -> Self {
        let (mut key, mut index) = (GOLDEN_STEP, 0);
        while index < name.len() {
            key = scramble(key ^ name.as_bytes()[index] as u64);
            index += 1;
        }
        Self(key)
    }
}

/// Deals each organism its own [`Random`] for one tick and purpose.
#[derive(Clone, Copy, Debug)]
pub struct RandomStream(u64);

impl RandomStream {
    pub(super) fn new(seed: u64, tick: Tick, purpose: Purpose) -> Self {
        Self(scramble(scramble(seed ^ purpose.0) ^ tick))
    }

    /// The random numbers of this organism. Asking twice gives the same numbers twice.
    #[inline]
    pub fn rng(self, id: OrganismId) -> Random {
        self.numbered(id.0)
    }

    /// Those of something that has a number and no id, or with 0, of the world as a whole.
    #[inline]
    pub fn numbered(self, number: u64) -> Random {
        // Stepping by the generator's own step would make neighbours share their numbers.
        Random(self.0.wrapping_add(number.wrapping_mul(0xD134_2543_DE82_EF95)))
    }
}

/// A portable stream of random numbers (SplitMix64). Use it through [`rand::RngExt`].
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    #[inline]
    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_STEP);
        scramble(self.0)
    }

    /// The generator as it is after so many draws.
    #[inline]
    pub fn skipping(self, rolls: u64) -> Self {
        Self(self.0.wrapping_add(GOLDEN_STEP.wrapping_mul(rolls)))
    }

    /// Whether something with this chance happens.
    #[inline]
    pub fn happens(&mut self, chance: Chance) -> bool {
        self.roll() >> 1 < chance.0
    }
}

impl TryRng for Random {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.roll() >> 32) as u32)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.roll())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

/// A probability, in the form that is quickest to roll against.
#[derive(Clone, Copy, Debug)]
pub struct Chance(u64);

impl Chance {
    /// Never at 0 or less, always at 1 or more.
    #[inline]
    pub fn of(probability: f32) -> Self {
        Self((probability * (1u64 << 63) as f32) as u64)
    }

    /// Whether it can happen at all.
    #[inline]
    pub fn is_possible(self) -> bool {
        self.0 > 0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const TEST: Purpose = Purpose::named("test");

    #[test]
    fn every_part_of_the_key_gives_other_numbers() {
        let mut seen = HashSet::new();
        for purpose in [TEST, Purpose::named("other")] {
            for key in 0..1000 {
                let mut rng = RandomStream::new(key % 10, key / 10 % 10, purpose).numbered(key / 100);
                assert!((0..10).all(|_| seen.insert(rng.roll())));
            }
        }
    }

    #[test]
    fn chances_come_true_as_often_as_they_say() {
        let stream = RandomStream::new(0, 1, TEST);
        let hits =
            |probability| (0..100_000).filter(|&id| stream.numbered(id).happens(Chance::of(probability))).count();
        assert_eq!(hits(0.0), 0);
        assert_eq!(hits(1.0), 100_000);
        assert!(hits(0.25).abs_diff(25_000) < 500);
    }
}
