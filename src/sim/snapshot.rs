//! A moment of a run, held in few bytes of memory.

use std::io::Read;

use rayon::prelude::*;

use super::*;
use crate::{compression, format::FORMAT};

/// The state of a run, packed, and the scene that it belongs to.
pub struct Snapshot {
    setup: Scene,
    state: Box<[u8]>,
}

impl Snapshot {
    /// The memory that it takes, in bytes.
    pub fn weight(&self) -> usize {
        /// More than any world's parameters take.
        const SETUP: usize = 2048;
        let Scene { title, description, events, .. } = &self.setup;
        SETUP + title.len() + description.len() + size_of_val(&events[..]) + self.state.len()
    }

    /// The scene that resumes the run exactly.
    pub fn unpack(&self) -> Result<Scene, Error> {
        let mut bytes = Vec::new();
        compression::decompress(&*self.state)?.read_to_end(&mut bytes)?;
        Ok(self.setup.at(Some(self.setup.kind.unpack_state(&bytes, FORMAT)?)))
    }
}

impl Simulation {
    /// This moment, to come back to.
    pub fn pack(&self) -> Snapshot {
        let saved = self.kind.save(&self.world);
        let compress = |piece| compression::compress(&saved.pack(piece));
        let state = (0..saved.pieces()).into_par_iter().map(compress).collect::<Vec<_>>().concat();
        Snapshot { setup: self.setup(), state: state.into() }
    }
}
