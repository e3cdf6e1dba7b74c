//! What a world provides in order to open another program's configuration files.

use super::*;
use crate::error::{excerpt, suggestion};

/// Reads another program's configuration files.
#[derive(Clone, Copy, Debug)]
pub struct Importer {
    /// The program's name.
    pub program: &'static str,
    /// The extension of its files, in lower case.
    pub extension: &'static str,
    /// Reads the text of one, and checks it.
    pub read: fn(&str, UnknownKeys) -> Result<Imported, Error>,
}

/// What an [`Importer`] finds in a file.
pub struct Imported {
    /// The seed, unless the file asks for a fresh one in each run.
    pub seed: Option<u64>,
    /// The parameters.
    pub params: Box<dyn Parameters>,
}

/// What to do with keys that a program does not have, and a fork of it may.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnknownKeys {
    /// Name them all in one error.
    Refuse,
    /// Read the file without them.
    Skip,
}

impl UnknownKeys {
    /// Passes or refuses a file's unknown keys, each of which has its place.
    pub fn judge<'k>(
        self,
        program: &str,
        unknown: impl Iterator<Item = (&'k str, Place)>,
        known: &[&str],
    ) -> Result<(), Error> {
        const MOST_NAMED: usize = 100;
        let unknown: Vec<_> = unknown.take(if self == Self::Skip { 0 } else { MOST_NAMED + 1 }).collect();
        let Some(&(first, place)) = unknown.first() else { return Ok(()) };
        let hint = |key| suggestion(key, known.iter().copied());
        let cause = if let [_] = unknown[..] {
            format!("{program} has no key `{}`{}", excerpt(first), hint(first))
        } else {
            let named = unknown.iter().take(MOST_NAMED).map(|&(key, place)| match place {
                Place::Text(line, _) => format!("\n  line {line}: `{}`{}", excerpt(key), hint(key)),
                _ => format!("\n  `{}`{}", excerpt(key), hint(key)),
            });
            let more = if unknown.len() > MOST_NAMED { "\n  …" } else { "" };
            format!("{program} has none of these keys:{}{more}", named.collect::<String>())
        };
        Err(Error { kind: ErrorKind::UnknownKeys, ..Error::at(place, cause) })
    }
}
