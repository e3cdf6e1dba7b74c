//! More than one run at a time.

#[cfg(feature = "cli")]
pub mod hosts;
pub mod lessons;
pub mod sweep;
