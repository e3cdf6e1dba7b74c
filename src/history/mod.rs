//! What is remembered of a run's past.

mod series;

pub use series::{Sample, Series};
