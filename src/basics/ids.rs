//! The numbers that name organisms and species.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Names one species for good. Later ones have higher ids.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SpeciesId(pub u64);

/// Names one organism or other thing for good. Later ones have higher ids.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OrganismId(pub u64);

/// Hands out ids, never the same one twice.
#[derive(Resource, Debug, Default)]
pub struct Ids {
    pub(crate) next: u64,
}

impl Ids {
    /// A new id.
    pub fn issue(&mut self) -> OrganismId {
        self.next += 1;
        OrganismId(self.next - 1)
    }
}
