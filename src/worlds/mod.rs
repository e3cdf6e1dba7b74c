//! The kinds of world. Each is a folder that knows no other, and a line in [`ALL`].

mod arena;
mod meadow;
mod reservoir;
mod ring;

use crate::{
    fault::{excerpt, suggestion},
    sim::{Kind, kind},
};

/// Every kind of world. The window opens on the first preset of the first.
pub const ALL: &[Kind] =
    &[kind::<meadow::Meadow>(), kind::<reservoir::Reservoir>(), kind::<arena::Arena>(), kind::<ring::Ring>()];

/// The kind of world with this name, in any letter case.
pub fn named(name: &str) -> Result<Kind, String> {
    ALL.iter().copied().find(|kind| kind.about().name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("no world `{}`{}", excerpt(name), suggestion(name, ALL.iter().map(|kind| kind.about().name)))
    })
}
