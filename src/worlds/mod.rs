//! The kinds of world. Each is a folder that knows no other, and a line in [`ALL`].

mod arena;
mod meadow;
mod reservoir;
mod ring;

use crate::{
    fault::{excerpt, suggestion},
    presets,
    sim::{
        Kind, Preset, kind,
        universe::{Insular, Universe},
    },
};

/// Every kind of world. The window opens on the first preset of the first.
pub const ALL: &[Kind] =
    &[kind::<meadow::Meadow>(), kind::<reservoir::Reservoir>(), kind::<arena::Arena>(), kind::<ring::Ring>()];

macro_rules! universes {
    ($($model:ty: $name:literal),+) => {
        $(impl Insular for $model {
            const UNIVERSE: &'static str = concat!($name, "-universe");
            const UNIVERSES: &'static [Preset] = presets!("universes": $name);
        })+

        /// For each kind of world, the kind that is several of them joined.
        pub const UNIVERSES: &[Kind] = &[$(kind::<Universe<$model>>()),+];
    };
}
universes!(meadow::Meadow: "meadow", reservoir::Reservoir: "reservoir", arena::Arena: "arena", ring::Ring: "ring");

/// Every kind of world, and then every kind of universe.
pub fn with_universes() -> impl Iterator<Item = Kind> {
    ALL.iter().chain(UNIVERSES).copied()
}

/// The kind of world or universe with this name, in any letter case.
pub fn named(name: &str) -> Result<Kind, String> {
    with_universes().find(|kind| kind.about().name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("no world `{}`{}", excerpt(name), suggestion(name, with_universes().map(|kind| kind.about().name)))
    })
}
