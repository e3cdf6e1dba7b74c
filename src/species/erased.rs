//! A world's species with the type of their genomes hidden, for what serves all worlds alike.

use super::{Genotype, Species, Taxonomy};
use crate::basics::{SpeciesId, Tick};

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

/// The [`Taxonomy`] of any world.
pub trait AnyTaxonomy: Send + Sync {
    /// The species that have members, living or unborn, in no fixed order.
    fn living(&self) -> Box<dyn Iterator<Item = &AnySpecies> + '_>;

    /// The species that ended in the last tick or the edits before it, oldest first, each with its last tick.
    fn ended(&self) -> Box<dyn Iterator<Item = (&AnySpecies, Tick)> + '_>;

    /// One of the living or of the ended.
    fn find(&self, id: SpeciesId) -> Option<&AnySpecies>;

    /// See [`Taxonomy::count`].
    fn count(&self) -> usize;

    /// A number that grows whenever the members of a species change.
    fn revision(&self) -> u64;

    /// The id that the next species will have.
    fn next_id(&self) -> u64;
}

impl<G: Genotype> AnyTaxonomy for Taxonomy<G> {
    fn living(&self) -> Box<dyn Iterator<Item = &AnySpecies> + '_> {
        Box::new(self.living.values().map(|species| species as &AnySpecies))
    }

    fn ended(&self) -> Box<dyn Iterator<Item = (&AnySpecies, Tick)> + '_> {
        Box::new(self.ended.iter().map(|(species, tick)| (species as &AnySpecies, *tick)))
    }

    fn find(&self, id: SpeciesId) -> Option<&AnySpecies> {
        let ended = || self.ended.binary_search_by_key(&id, |(species, _)| species.id).ok();
        Some(self.living.get(&id).or_else(|| Some(&self.ended[ended()?].0))?)
    }

    fn count(&self) -> usize {
        self.count()
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn next_id(&self) -> u64 {
        self.next_id
    }
}
