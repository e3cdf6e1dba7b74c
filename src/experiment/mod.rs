//! More than one run at a time.

pub mod hosts;
pub mod lessons;
pub mod sweep;
