//! The packed form of a large state: postcard bytes, as lines of base64. It reads and writes many
//! times faster than a line of RON for each entity.

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use rayon::prelude::*;

use crate::sim::{Kind, SavedState};

/// States of more bytes than this are saved packed: some tens of thousands of organisms.
pub const LARGE: usize = 4 << 20;
const BYTES_ON_A_LINE: usize = 3 << 14;
const LINES_AT_A_TIME: usize = 64;

pub fn write(pieces: &[Vec<u8>], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "    // `biotope new` on this file prints the state in words.")?;
    writeln!(out, "    packed_state: [")?;
    let lines: Vec<_> = pieces.iter().flat_map(|piece| piece.chunks(BYTES_ON_A_LINE)).collect();
    for lines in lines.chunks(LINES_AT_A_TIME) {
        let texts: Vec<_> = lines.par_iter().map(|line| BASE64_STANDARD.encode(line)).collect();
        texts.iter().try_for_each(|text| writeln!(out, "        \"{text}\","))?;
    }
    writeln!(out, "    ],")
}

pub fn read(kind: Kind, lines: &[&str]) -> Result<Box<dyn SavedState>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("`packed_state` is damaged: {cause}");
    let mut bytes = Vec::new();
    let room = lines.iter().map(|line| base64::decoded_len_estimate(line.len())).sum();
    bytes.try_reserve_exact(room).map_err(|error| error.to_string())?;
    for line in lines {
        BASE64_STANDARD.decode_vec(line, &mut bytes).map_err(|error| damaged(&error))?;
    }
    kind.unpack_state(&bytes).map_err(|cause| damaged(&cause))
}
