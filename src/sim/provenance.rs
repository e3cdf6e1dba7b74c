//! What made a result: the program's version, and the rules of its world.

use std::fmt;

use super::*;

/// Each built-in kind of world, and a hash of its golden hashes. A test keeps it in step with them.
const FINGERPRINTS: &str = include_str!("../../assets/rules.txt");
/// The same for the program that wrote format 1, whose files do not say.
const FINGERPRINTS_OF_FORMAT_1: &str = include_str!("../../assets/rules-1.txt");

/// What made a result. Two results follow the same rules only if their `rules` are equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The program's version.
    pub version: String,
    /// The fingerprint of the world's rules, which is `unknown` for a world of another crate.
    pub rules: String,
}

impl Provenance {
    /// This program, and its rules for a kind of world.
    pub fn of(kind: Kind) -> Self {
        Self::listed(env!("CARGO_PKG_VERSION"), FINGERPRINTS, kind)
    }

    /// What made a file of format 1.
    pub fn of_format_1(kind: Kind) -> Self {
        Self::listed("0.1.0", FINGERPRINTS_OF_FORMAT_1, kind)
    }

    fn listed(version: &str, fingerprints: &str, kind: Kind) -> Self {
        let own = fingerprints.lines().find_map(|line| line.strip_prefix(kind.about.name)?.strip_prefix(' '));
        Self { version: version.to_owned(), rules: own.unwrap_or("unknown").to_owned() }
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Biotope {} with rules {}", self.version.escape_debug(), self.rules.escape_debug())
    }
}
