//! Sizes past which input is refused, before anything is allocated for it, and at which a run stops.

/// The most sites that a grid may have.
pub const MAX_SITES: usize = 1 << 24;

/// The most organisms that may be alive when a tick starts.
pub const MAX_ORGANISMS: usize = 8_000_000;

/// The most things of one kind, such as plants, that a world may hold when a tick starts.
pub const MAX_THINGS: usize = 32_000_000;

/// The most bytes of text in a scene, after unpacking.
pub const MAX_SCENE_BYTES: u64 = 4 << 30;

/// The largest tick, id or running total in a saved state. It leaves them room to grow.
pub const MAX_COUNT: u64 = 1 << 62;

/// The most threads that a run may use.
pub const MAX_THREADS: u16 = 1024;

/// The most runs in a sweep.
pub const MAX_RUNS: usize = 1_000_000;

/// The most values that a sweep may give one parameter.
pub const MAX_VALUES: usize = 2000;

/// The most sites and plants on all the islands of a universe.
pub const MAX_UNIVERSE_SITES: usize = 4 * MAX_SITES;

/// The most islands in a universe.
pub const MAX_ISLANDS: u16 = 1024;

/// How many of something a world holds, and how many it may.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stock {
    /// What they are, in the plural.
    pub name: &'static str,
    /// How many there are.
    pub count: usize,
    /// The most that there may be when a tick starts.
    pub limit: usize,
}
