//! A world's species with the type of their genomes hidden, for what serves all worlds alike.

use super::{Genotype, Species, SpeciesId, Tick};

/// A species of any world.
pub type AnySpecies = Species<dyn Reference>;

/// The reference genome of a species of any world.
pub trait Reference: Send + Sync {
    /// Its text in a scene.
    fn to_ron(&self) -> String;

    /// See [`Genotype::role`].
    fn role(&self) -> &'static str;
}

impl<G: Genotype> Reference for G {
    fn to_ron(&self) -> String {
        ron::to_string(self).expect("a genome is plain data")
    }

    fn role(&self) -> &'static str {
        Genotype::role(self)
    }
}

/// The [`super::Taxonomy`] of any world.
pub trait Register: Send + Sync {
    /// The species that have members, living or unborn, in no fixed order.
    fn living(&self) -> Box<dyn Iterator<Item = &AnySpecies> + '_>;

    /// The species that ended in the last tick or the edits before it, oldest first, each with its last tick.
    fn ended(&self) -> Box<dyn Iterator<Item = (&AnySpecies, Tick)> + '_>;

    /// One of the living or of the ended.
    fn find(&self, id: SpeciesId) -> Option<&AnySpecies>;

    /// The id that the next species will have.
    fn next_id(&self) -> u64;
}
