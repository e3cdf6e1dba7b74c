//! The kinds of world. Each is a folder that knows no other, and a line in `BUILT_IN`.

mod arena;
mod meadow;
mod reef;
mod reservoir;
mod ring;

use std::sync::{LazyLock, Mutex, PoisonError};

use crate::{
    error::{Error, excerpt, suggestion},
    islands,
    sim::{Kind, Look, Measures, Organisms, Tools, WorldKind},
};

/// The window opens on the first preset of the first.
static BUILT_IN: LazyLock<[[Kind; 2]; 5]> = LazyLock::new(|| {
    [kinds(meadow::Meadow), kinds(reef::Reef), kinds(reservoir::Reservoir), kinds(arena::Arena), kinds(ring::Ring)]
});
static ADDED: Mutex<Vec<[Kind; 2]>> = Mutex::new(Vec::new());

/// A world's kind, and that of its universes.
fn kinds<M: Organisms + Look + Measures + Tools>(world: M) -> [Kind; 2] {
    let kind: Kind = Box::leak(Box::new(WorldKind::new(Box::leak(Box::new(world)))));
    [kind, Box::leak(Box::new(islands::universe_of::<M>(kind)))]
}

/// Makes a world of another crate, and its universes, known to scenes, the command line and the window.
pub fn add(world: impl Organisms + Look + Measures + Tools) {
    ADDED.lock().unwrap_or_else(PoisonError::into_inner).push(kinds(world));
}

fn pairs() -> impl Iterator<Item = [Kind; 2]> {
    ADDED.lock().unwrap_or_else(PoisonError::into_inner).clone().into_iter().chain(*BUILT_IN)
}

/// Every kind of world: those that were added, and then those that are built in.
pub fn all() -> impl Iterator<Item = Kind> {
    pairs().map(|[world, _]| world)
}

/// For each of them, the kind that is several of them joined.
pub fn universes() -> impl Iterator<Item = Kind> {
    pairs().map(|[_, universe]| universe)
}

/// Every kind of world, and then every kind of universe.
pub fn with_universes() -> impl Iterator<Item = Kind> {
    all().chain(universes())
}

/// The kind of world or universe with this name, in any letter case.
pub fn named(name: &str) -> Result<Kind, Error> {
    with_universes().find(|kind| kind.about.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("no world `{}`{}", excerpt(name), suggestion(name, with_universes().map(|kind| kind.about.name))).into()
    })
}
