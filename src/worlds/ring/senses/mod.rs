//! What a sense is. A new one is a file with the three functions of [`Sense`], and an entry in [`BUILT_IN`].

pub mod internal;
pub mod vision;

use bevy::prelude::*;
use fearless_simd::Simd;

use super::{
    brain::{Impressions, Winner},
    deciding::{self, Party, Viewer},
    deeds::Deed,
    genome::{Tract, Trigger},
    params::Params,
};
use crate::sim::Dice;

/// The senses, in the order in which a genome lists their tracts.
pub const BUILT_IN: &[Organ] = &[Organ::of::<vision::Vision>(), Organ::of::<internal::Internal>()];

/// The index of the sense whose affinities change during life.
pub const VISION: usize = 0;
pub const INTERNAL: usize = 1;

/// The most senses that an animal has room for.
pub const MAX_SENSES: usize = 4;

/// A way for an animal to be moved by the world.
pub trait Sense {
    /// What the inspector and messages call it.
    const NAME: &'static str = "other";
    /// How many of a trigger's low bits it uses.
    const TRIGGER_BITS: u32 = Trigger::EXACT_BITS;
    /// It has `tracts_per_size * (size + 1)` tracts at most, divided by this.
    const SPARSENESS: usize = 4;

    /// Makes a random tract.
    fn random_tract(params: &Params, dice: &mut Dice) -> Tract;

    /// Turns the world into impressions. An array of them will do.
    fn impressions(viewer: &Viewer<impl Simd>) -> impl Impressions;

    /// Turns the action of the tract that won into a deed, if there is anything to do.
    fn deed(tract: Winner, viewer: &Viewer<impl Simd>) -> Option<Deed>;

    /// A trigger as the inspector reads it out.
    fn trigger_words(trigger: Trigger) -> String {
        format!("impression {}", trigger.0)
    }

    /// An action as the inspector reads it out: in a world with these parameters, or else in any.
    fn action_words(action: u8, _params: Option<&Params>) -> String {
        format!("action {action}")
    }
}

/// A [`Sense`] as a value, so that senses can be listed.
#[derive(Clone, Copy)]
pub struct Organ {
    pub name: &'static str,
    pub trigger_bits: u32,
    sparseness: usize,
    pub random_tract: fn(&Params, &mut Dice) -> Tract,
    /// Lets a batch of animals decide by this sense, which has this index.
    pub decide: fn(&mut Party, usize),
    pub trigger_words: fn(Trigger) -> String,
    pub action_words: fn(u8, Option<&Params>) -> String,
}

impl Organ {
    pub const fn of<S: Sense>() -> Self {
        Self {
            name: S::NAME,
            trigger_bits: S::TRIGGER_BITS,
            sparseness: S::SPARSENESS,
            random_tract: S::random_tract,
            decide: deciding::decide_by::<S>,
            trigger_words: S::trigger_words,
            action_words: S::action_words,
        }
    }

    pub fn most_tracts(&self, params: &Params, size: u8) -> usize {
        (usize::from(params.tracts_per_size) * (usize::from(size) + 1)).div_ceil(self.sparseness)
    }
}

/// The senses of this world's animals.
#[derive(Resource, Deref)]
pub struct Organs(pub Vec<Organ>);

impl Default for Organs {
    fn default() -> Self {
        Self(BUILT_IN.to_vec())
    }
}
