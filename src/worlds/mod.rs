//! The kinds of world. Each is a folder that knows no other, and a line in [`ALL`].

mod arena;
mod meadow;
mod reservoir;
mod ring;

use std::sync::{Mutex, PoisonError};

use crate::{
    fault::{excerpt, suggestion},
    sim::{Kind, kind, universe::Universe},
};

/// Every built-in kind of world. The window opens on the first preset of the first.
pub const ALL: &[Kind] =
    &[kind::<meadow::Meadow>(), kind::<reservoir::Reservoir>(), kind::<arena::Arena>(), kind::<ring::Ring>()];

/// For each kind of world, the kind that is several of them joined.
pub const UNIVERSES: &[Kind] = &[
    kind::<Universe<meadow::Meadow>>(),
    kind::<Universe<reservoir::Reservoir>>(),
    kind::<Universe<arena::Arena>>(),
    kind::<Universe<ring::Ring>>(),
];

static ADDED: Mutex<Vec<Kind>> = Mutex::new(Vec::new());

/// Makes a world of another crate known to scenes, the command line and the window, ahead of the built-in ones.
pub fn add(kind: Kind) {
    ADDED.lock().unwrap_or_else(PoisonError::into_inner).push(kind);
}

/// Every kind of world, added or built in, and then every kind of universe.
pub fn with_universes() -> impl Iterator<Item = Kind> {
    let added = ADDED.lock().unwrap_or_else(PoisonError::into_inner).clone();
    added.into_iter().chain(ALL.iter().chain(UNIVERSES).copied())
}

/// The kind of world or universe with this name, in any letter case.
pub fn named(name: &str) -> Result<Kind, String> {
    with_universes().find(|kind| kind.about().name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("no world `{}`{}", excerpt(name), suggestion(name, with_universes().map(|kind| kind.about().name)))
    })
}
