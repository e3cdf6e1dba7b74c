//! More than one run at a time.

#[cfg(feature = "hosts")]
pub mod hosts;
pub mod lessons;
pub mod sweep;
