//! The senses. A new one is a file with the three functions of `Sense`, and an entry in [`BUILT_IN`].

mod internal;
pub mod vision;

use super::{sensing::*, *};

/// In the order in which a genome lists their tracts.
pub const BUILT_IN: &[AnySense] = &[AnySense::of::<vision::Vision>(), AnySense::of::<internal::Internal>()];

/// The senses of this world's animals.
#[derive(Resource, Deref)]
pub struct SenseList(pub Vec<AnySense>);
