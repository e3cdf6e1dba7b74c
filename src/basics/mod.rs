//! What every run is made of: time, ids, random numbers and limits.

mod clock;
mod ids;
pub mod limits;
mod random;
pub mod serde_with;

pub use clock::{Clock, Turns};
pub use ids::{Ids, OrganismId, SpeciesId};
pub use random::{Chance, Purpose, Random, RandomStream};

/// A number of ticks since the start of a run.
pub type Tick = u64;
