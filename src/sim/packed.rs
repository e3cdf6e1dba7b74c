//! A moment of a run, held in few bytes of memory.

use rayon::prelude::*;

use super::{Scene, Simulation};
use crate::{fault::Fault, format::FORMAT};

/// The state of a run, packed, and the scene that it belongs to.
pub struct Packed {
    setup: Scene,
    state: Box<[u8]>,
}

impl Packed {
    /// The memory that it takes, in bytes.
    pub fn weight(&self) -> usize {
        /// More than any world's parameters take.
        const SETUP: usize = 2048;
        SETUP
            + self.setup.title.len()
            + self.setup.description.len()
            + size_of_val(self.setup.events())
            + self.state.len()
    }

    /// The scene that resumes the run exactly.
    pub fn unpack(&self) -> Result<Scene, Fault> {
        let bytes = zstd::decode_all(&*self.state).map_err(|error| error.to_string())?;
        Ok(self.setup.at(Some(self.setup.kind.unpack_state(&bytes, FORMAT)?)))
    }
}

impl Simulation {
    /// This moment, to come back to.
    pub fn pack(&self) -> Packed {
        const QUICKEST: i32 = 1;
        let saved = self.kind.save(&self.world);
        let squeeze = |piece| zstd::bulk::compress(&saved.pack(piece), QUICKEST).expect("any bytes can be packed");
        let state = (0..saved.pieces()).into_par_iter().map(squeeze).collect::<Vec<_>>().concat();
        Packed { setup: self.setup(), state: state.into() }
    }
}
