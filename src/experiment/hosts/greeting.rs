//! What two hosts tell each other first, to learn whether they can work together.

use std::{
    collections::BTreeMap,
    io::{Read, Write},
};

use serde::Deserialize;

use super::{
    error::{LinkError, Peer},
    *,
};
use crate::{scene::FORMAT, worlds};

const OPENING: [u8; 8] = *b"biotope:";
/// It has to grow with any change to what hosts send after their greetings.
const PROTOCOL: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Greeting {
    pub index: usize,
    hosts: usize,
    version: String,
    /// The versions of the messages, and of the scenes in them.
    dialect: [u32; 2],
    /// The world of the run, which only the first host knows.
    world: Option<String>,
    /// The rules of each world that this host has.
    rules: BTreeMap<String, Provenance>,
}

impl Greeting {
    pub fn new(index: usize, hosts: usize, world: Option<Kind>) -> Self {
        let name = |kind: Kind| kind.about.name.to_owned();
        Self {
            index,
            hosts,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            dialect: [PROTOCOL, FORMAT],
            world: world.map(name),
            rules: worlds::with_universes().map(|kind| (name(kind), Provenance::of(kind))).collect(),
        }
    }

    pub fn send(&self, mut to: impl Write) -> io::Result<()> {
        let text = serde_json::to_vec(self)?;
        let length = u16::try_from(text.len()).map_err(io::Error::other)?;
        to.write_all(&[&OPENING[..], &length.to_be_bytes(), &text].concat())
    }

    /// Reads no byte past the greeting.
    pub fn receive(mut from: impl Read) -> io::Result<Self> {
        let (mut opening, mut length) = ([0; OPENING.len()], [0; 2]);
        from.read_exact(&mut opening)?;
        if opening != OPENING {
            return Err(io::ErrorKind::InvalidData.into());
        }
        from.read_exact(&mut length)?;
        Ok(serde_json::from_reader(from.take(u16::from_be_bytes(length).into()))?)
    }

    /// Refuses a host that has another list than this one's.
    pub fn check_list(&self, theirs: &Self) -> Result<(), LinkError> {
        if theirs.hosts != self.hosts {
            return Err(LinkError::OtherList { theirs: theirs.hosts, ours: self.hosts });
        }
        if theirs.index >= self.hosts { Err(LinkError::OutOfPlace(theirs.index)) } else { Ok(()) }
    }

    /// Refuses a host that would not give the results that this one would.
    pub fn check_program(&self, theirs: &Self, peer: Peer) -> Result<(), LinkError> {
        if theirs.dialect != self.dialect {
            return Err(LinkError::OtherDialect { peer, version: theirs.version.clone() });
        }
        let Some(world) = self.world.as_ref().or(theirs.world.as_ref()).cloned() else {
            // Two that join need no check of their own, since each has to agree with the first.
            return if theirs.index == 0 || self.index == 0 { Err(LinkError::NoLeader) } else { Ok(()) };
        };
        let rules_of = |host: &Self| {
            let unknown = || LinkError::UnknownWorld { index: host.index, world: world.clone() };
            host.rules.get(&world).cloned().map(Box::new).ok_or_else(unknown)
        };
        let (ours, theirs) = (rules_of(self)?, rules_of(theirs)?);
        if ours.rules == theirs.rules {
            return Ok(());
        }
        Err(LinkError::OtherRules { peer: Box::new(peer), world, theirs, ours })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_rules_of_the_world_that_is_run_have_to_agree() {
        let leader = Greeting::new(0, 2, Some(worlds::named("ring-universe").unwrap()));
        let verdicts = |world: &str| {
            let mut joiner = Greeting::new(1, 2, None);
            joiner.version = "9.0.0".into();
            joiner.rules.get_mut(world).unwrap().rules = "other".into();
            let peer = || Peer { index: 1, address: "bee:2101".into() };
            [leader.check_program(&joiner, peer()), joiner.check_program(&leader, peer())]
        };
        assert!(verdicts("meadow-universe").iter().all(Result::is_ok));
        assert!(verdicts("ring-universe").iter().all(|it| matches!(it, Err(LinkError::OtherRules { .. }))));
    }
}
