//! Modules for `#[serde(with = "..")]`, for types that serde cannot read or write by itself.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use bevy::math::{Rect, UVec2, Vec2};

/// Text that lasts as long as the program. Under this name, serde does not try to borrow it from its input.
pub type StaticStr = &'static str;

/// Makes a module that writes a type in a plainer form, and reads it back from that.
macro_rules! plain_form {
    ($name:ident: $own:ty as $plain:ty, $write:expr, $read:expr) => {
        pub(crate) mod $name {
            use serde::{Deserialize, Deserializer, Serialize, Serializer};

            use super::*;

            pub fn serialize<S: Serializer>(value: &$own, to: S) -> Result<S::Ok, S::Error> {
                let write: fn(&$own) -> $plain = $write;
                write(value).serialize(to)
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<$own, D::Error> {
                <$plain>::deserialize(from).map($read)
            }
        }
    };
}
pub(crate) use plain_form;

plain_form!(point: Vec2 as [f32; 2], Vec2::to_array, Vec2::from);
plain_form!(size: UVec2 as [u32; 2], UVec2::to_array, UVec2::from);
#[cfg(feature = "cli")]
plain_form!(optional_point: Option<Vec2> as Option<[f32; 2]>, |at| at.map(Vec2::into), |at| at.map(Vec2::from));
plain_form!(points: Vec<Vec2> as Vec<[f32; 2]>,
    |all| all.iter().map(Vec2::to_array).collect(),
    |all| all.into_iter().map(Vec2::from).collect());
plain_form!(rect: Rect as [[f32; 2]; 2],
    |rect| [rect.min.into(), rect.max.into()],
    |[min, max]| Rect { min: min.into(), max: max.into() });
plain_form!(name: StaticStr as String, |&name| name.into(), intern_name);
plain_form!(names: &'static [StaticStr] as Vec<String>,
    |all| all.iter().map(|&name| name.into()).collect(),
    intern_names);

fn intern_name(name: String) -> StaticStr {
    static KNOWN: Mutex<BTreeSet<StaticStr>> = Mutex::new(BTreeSet::new());
    intern(&KNOWN, name.into())
}

fn intern_names(names: Vec<String>) -> &'static [StaticStr] {
    static KNOWN: Mutex<BTreeSet<&[StaticStr]>> = Mutex::new(BTreeSet::new());
    intern(&KNOWN, names.into_iter().map(intern_name).collect())
}

/// Leaks each value once. Worlds have few such texts, so reading them again and again takes no more memory.
fn intern<T: Ord + ?Sized>(known: &Mutex<BTreeSet<&'static T>>, value: Box<T>) -> &'static T {
    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = known.get(&*value).copied().unwrap_or_else(|| Box::leak(value));
    known.insert(kept);
    kept
}
