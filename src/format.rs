//! The version of stored data, and how a saved type gains a field without losing its old files.
//!
//! ```
//! use biotope::format::Since;
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Animal {
//!     // Files that have the old name still open. A packed state has no names.
//!     #[serde(alias = "fat")]
//!     energy: u32,
//!     // Older files give the default, so that has to be the value that keeps their behaviour.
//!     #[serde(default, with = "Since::<2>")]
//!     scars: u8,
//! }
//! ```

use std::cell::Cell;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The format that this program writes, and the latest that it reads.
pub const FORMAT: u32 = 2;

// Serde hands no context down to a field, so it is kept beside the call.
thread_local! {
    /// The format of the packed bytes that are being read.
    static READING: Cell<u32> = const { Cell::new(FORMAT) };
    /// While a value is being hashed, how many fields of each format have been met.
    static HASHING: Cell<Option<[u32; FORMAT as usize]>> = const { Cell::new(None) };
}

/// Reads bytes that were packed in this format.
pub(crate) fn reading<T>(format: u32, read: impl FnOnce() -> T) -> T {
    let outer = READING.replace(format);
    let value = read();
    READING.set(outer);
    value
}

/// Writes a value for a hash, in which a field that was added counts only once it leaves its default.
pub(crate) fn hashing<T>(write: impl FnOnce() -> T) -> T {
    let outer = HASHING.replace(Some([0; FORMAT as usize]));
    let value = write();
    HASHING.set(outer);
    value
}

/// For `#[serde(default, with = "Since::<N>")]`, on a field that was added in format N.
pub struct Since<const N: u32>;

impl<const N: u32> Since<N> {
    /// Writes the field.
    pub fn serialize<T: Serialize + Default + PartialEq, S: Serializer>(field: &T, to: S) -> Result<S::Ok, S::Error> {
        const { assert!(N > 1 && N <= FORMAT, "raise FORMAT first") };
        let Some(mut met) = HASHING.get() else { return field.serialize(to) };
        met[N as usize - 1] += 1;
        HASHING.set(Some(met));
        // Its number tells it from a neighbour that has been left out.
        if *field == T::default() { to.serialize_unit() } else { (N, met[N as usize - 1], field).serialize(to) }
    }

    /// Reads the field, unless the bytes are from before it.
    pub fn deserialize<'de, T: Deserialize<'de> + Default, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        if READING.get() < N && !from.is_human_readable() { Ok(T::default()) } else { T::deserialize(from) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Serialize)]
    struct Before {
        fat: u32,
        age: u32,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct After {
        #[serde(alias = "fat")]
        energy: u32,
        #[serde(default, with = "Since::<2>")]
        scars: u8,
        #[serde(default, with = "Since::<2>")]
        spots: u8,
        age: u32,
    }

    const BEFORE: [Before; 2] = [Before { fat: 300, age: 7 }, Before { fat: 1, age: 2 }];
    const AFTER: [After; 2] =
        [After { energy: 300, scars: 0, spots: 0, age: 7 }, After { energy: 1, scars: 0, spots: 0, age: 2 }];

    fn bytes(value: &impl Serialize) -> Vec<u8> {
        postcard::to_stdvec(value).unwrap()
    }

    #[test]
    fn a_type_that_has_changed_reads_its_old_words_and_its_old_bytes() {
        assert_eq!(ron::from_str(&ron::to_string(&BEFORE).unwrap()), Ok(AFTER));
        assert_eq!(reading(1, || postcard::from_bytes(&bytes(&BEFORE))), Ok(AFTER));
        let scarred = After { scars: 3, ..AFTER[0] };
        assert_eq!(postcard::from_bytes(&bytes(&scarred)), Ok(scarred));
    }

    #[test]
    fn an_added_field_changes_a_hash_only_when_it_is_used() {
        let hashed = |scars, spots| hashing(|| bytes(&After { scars, spots, ..AFTER[0] }));
        assert_eq!(hashed(0, 0), bytes(&BEFORE[0]));
        assert!(hashed(3, 0) != hashed(0, 0) && hashed(3, 0) != hashed(0, 3));
    }
}
