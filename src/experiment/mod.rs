//! More than one run at a time.

pub mod sweep;
