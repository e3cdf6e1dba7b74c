//! Species, by one rule in every world: a newborn that is too far from its species' reference
//! genome founds a new one. Each world brings its own measure of distance.

mod erased;
mod names;
mod taxonomy;

pub use erased::{AnySpecies, AnyTaxonomy, Reference};
pub use taxonomy::{Genotype, Species, Taxonomy};
