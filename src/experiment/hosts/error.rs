//! Why hosts could not meet, or could not stay together.

use std::fmt;

use super::*;

/// A host, as messages name it.
#[derive(Clone, Debug)]
pub struct Peer {
    pub index: usize,
    pub address: String,
}

impl fmt::Display for Peer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "host {}, {}", self.index, self.address)
    }
}

const ADVICE: &str = "each needs the same list, and an index of its own";

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("there is no host {index}: the list has {count}, counted from 0")]
    NoSuchHost { index: usize, count: usize },
    #[error("the host `{0}` is listed twice")]
    ListedTwice(String),
    #[error("the host `{0}` is no `name:port`: {1}")]
    Address(String, io::Error),
    #[error("cannot join the other hosts as {0}: {1}")]
    Socket(Peer, io::Error),
    #[error("not all hosts had started after {seconds} s: {absent}, is missing; {ADVICE}")]
    Late { seconds: u64, absent: Peer },
    #[error("interrupted while waiting for {0}")]
    Interrupted(Peer),
    #[error("another host has a list of {theirs} hosts, and this one of {ours}; {ADVICE}")]
    OtherList { theirs: usize, ours: usize },
    #[error("a host with the index {0} turned up where another was due; {ADVICE}")]
    OutOfPlace(usize),
    #[error("the first host has to be started with `run`, and the others with `join`")]
    NoLeader,
    #[error("{peer}, has Biotope {version}, whose messages differ from this one's; each needs the same program")]
    OtherDialect { peer: Peer, version: String },
    #[error("the first host runs a {world}, which host {index} does not know; each needs the same program")]
    UnknownWorld { index: usize, world: String },
    #[error("{peer}, has other rules for a {world}: {theirs} there, and {ours} here; each needs the same program")]
    OtherRules { peer: Box<Peer>, world: String, theirs: Box<Provenance>, ours: Box<Provenance> },
    #[error("lost {0}")]
    Lost(Peer),
    #[error("lost {0}, after {1} s of silence")]
    Silent(Peer, u64),
    #[error("the run has stopped on an internal error")]
    Panic,
}

impl From<LinkError> for Error {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::NoSuchHost { .. } | LinkError::ListedTwice(_) | LinkError::Address(..) => Self::invalid(error),
            _ => Self::system(error),
        }
    }
}
