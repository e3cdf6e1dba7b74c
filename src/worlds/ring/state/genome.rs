//! A genome: a size, a shape, a type, and the tracts of each sense.

use std::ops::RangeInclusive;

use serde::{Deserializer, Serializer, de::Error as _};

use super::*;

/// The index of the sense whose affinities change during life.
pub const VISION: usize = 0;
pub const INTERNAL: usize = 1;
/// The most senses that an animal has room for.
pub const MAX_SENSES: usize = 4;

/// What can be seen of a thing. Each field is 0 to 7.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Appearance {
    pub size: u8,
    pub shape: u8,
    /// Its type.
    pub kind: u8,
}

impl Appearance {
    pub const PLANT: u8 = 0;
    /// The plant type that a corpse is seen as.
    pub const CORPSE: u8 = 1;
    pub const ANIMALS: RangeInclusive<u8> = 2..=7;
    pub const GRAZERS: RangeInclusive<u8> = 2..=4;
    pub const MEAT_EATERS: RangeInclusive<u8> = 5..=7;

    /// What its costs and gains are multiplied by.
    #[inline]
    pub fn bulk(self) -> i64 {
        i64::from(self.size) + 1
    }

    #[inline]
    pub fn eats_meat(self) -> bool {
        Self::MEAT_EATERS.contains(&self.kind)
    }

    /// How far a type is from digesting only plants (0) to digesting only meat (1).
    pub fn meatiness(kind: u8) -> f32 {
        f32::from(kind.saturating_sub(2)) / 5.0
    }

    pub fn check(self) -> Result<(), Error> {
        ensure!(self.size < 8, "the size is {}; it takes 0 to 7", self.size);
        ensure!(self.shape < 8, "the shape is {}; it takes 0 to 7", self.shape);
        Ok(())
    }
}

/// What a sense reports, as four fields of three bits, the first lowest.
#[derive(Clone, Copy)]
pub struct Impression(pub u16);

/// An impression to match, lowest field first, and then a bit for each field that matches anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Trigger(pub u16);

impl Trigger {
    pub const EXACT_BITS: u32 = 12;

    /// The value that a field has to have, unless any will do.
    #[inline]
    pub fn field(self, field: usize) -> Option<u8> {
        (self.0 >> Self::EXACT_BITS >> field & 1 == 0).then_some((self.0 >> (3 * field) & 7) as u8)
    }
}

/// A reflex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tract {
    pub trigger: Trigger,
    pub action: u8,
    pub affinity: u8,
}

impl Tract {
    pub const ACTION_BITS: u32 = 5;
    pub const AFFINITY_BITS: u32 = 5;
    pub const MAX_AFFINITY: u8 = (1 << Self::AFFINITY_BITS) - 1;

    /// A tract with this trigger, and a random action and affinity.
    pub fn random(trigger: u16, rng: &mut Random) -> Self {
        let [action, affinity] = [Self::ACTION_BITS, Self::AFFINITY_BITS].map(|bits| rng.random_range(0..1 << bits));
        Self { trigger: Trigger(trigger), action, affinity }
    }
}

/// A genome as a value that stands alone. Living animals carry it packed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genome {
    pub look: Appearance,
    /// The tracts of each sense. An animal lacks a sense for which it has none.
    pub senses: Vec<Vec<Tract>>,
}

impl Genome {
    /// The reflexes that only one of two genomes has, and the steps between their looks.
    pub fn distance(&self, other: &Self) -> usize {
        /// A step of type changes what an animal can live on, so it counts for more.
        const TYPE_WEIGHT: u8 = 3;
        let (own, its) = (self.look, other.look);
        let looks =
            own.size.abs_diff(its.size) + own.shape.abs_diff(its.shape) + TYPE_WEIGHT * own.kind.abs_diff(its.kind);
        let missing = |from: &[Tract], to: &[Tract]| {
            let shared = |tract: &Tract| to.iter().any(|it| (it.trigger, it.action) == (tract.trigger, tract.action));
            from.iter().filter(|tract| !shared(tract)).count()
        };
        let senses = self.senses.iter().zip(&other.senses);
        usize::from(looks) + senses.map(|(own, its)| missing(own, its) + missing(its, own)).sum::<usize>()
    }
}

// Words are for people. Hashing and packing, which they would slow severalfold, take the bare numbers.
impl Serialize for Genome {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(self) } else { (self.look, &self.senses).serialize(to) }
    }
}

impl<'de> Deserialize<'de> for Genome {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return String::deserialize(from)?.try_into().map_err(D::Error::custom);
        }
        Deserialize::deserialize(from).map(|(look, senses)| Self { look, senses })
    }
}
