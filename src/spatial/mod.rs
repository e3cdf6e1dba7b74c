//! Finding what is near, on a continuous field.
//!
//! What stays put is kept in [`Things`], and what moves in a pool with its [`Neighbours`]. Animals [`Search`] both
//! with their [`Senses`], and [`settle`] who gets what several have reached. Senses that take in all that is around
//! ask a [`Crowd`].

mod ahead;
pub mod binning;
mod contest;
mod crowd;
mod geometry;
mod index;
mod nearest;
mod neighbours;
mod search;
mod senses;
mod things;

pub use ahead::Area;
pub use contest::{Claim, settle};
pub use crowd::{Crowd, Near, Tally, from_steps, in_steps};
pub use geometry::{Position, TINY, Velocity, in_disc, in_square, in_unit_square, limited, resized};
pub use index::SpatialIndex;
pub use neighbours::{Layer, Neighbours, Placed};
pub use search::{FieldOfView, Filter, Found, Search, Searchable, Tagged};
pub use senses::{Senses, SensesFootprint, sense_and_steer};
pub use things::{Spot, Stationary, Thing, Things, ThingsRef};
