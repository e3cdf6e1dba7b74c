//! What brains are made of: networks in whole numbers that think side by side, one in each lane, and tables of patterns.

mod circuit;
mod lanes;
pub mod patterns;
mod value;

pub use circuit::{AT_REST, Circuit, FIRST_NEURON, FIRST_SPARE, Network, WORKSPACE, Workspace};
pub use lanes::{LANES, Lanes, lanes, splat, weighted_sum};
pub use value::{Divisor, HALF, LookupTable, ONE, Value, real, rounded, setting, tanh, value};
