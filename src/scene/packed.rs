//! The packed form of a large state: postcard bytes, as lines of base64. It reads and writes many
//! times faster than a line of RON for each entity.

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use rayon::prelude::*;

use super::*;

/// States of more bytes than this are saved packed: some tens of thousands of organisms.
const LARGE: usize = 4 << 20;
/// The only comment in a save.
pub const PACKED_NOTE: &str = "// `biotope new` on this file prints the state in words.";
const BYTES_ON_A_LINE: usize = 3 << 14;
const PIECES_AT_A_TIME: usize = 16;

pub fn is_large(state: &dyn SavedState) -> bool {
    let mut bytes = 0;
    (0..state.pieces()).any(|piece| {
        bytes += state.pack(piece).len();
        bytes > LARGE
    })
}

pub fn write(state: &dyn SavedState, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "    {PACKED_NOTE}")?;
    writeln!(out, "    packed_state: [")?;
    let lines_of =
        |piece| Vec::from_iter(state.pack(piece).chunks(BYTES_ON_A_LINE).map(|it| BASE64_STANDARD.encode(it)));
    for first in (0..state.pieces()).step_by(PIECES_AT_A_TIME) {
        let pieces = first..state.pieces().min(first + PIECES_AT_A_TIME);
        let lines: Vec<_> = pieces.into_par_iter().flat_map_iter(lines_of).collect();
        lines.iter().try_for_each(|line| writeln!(out, "        \"{line}\","))?;
    }
    writeln!(out, "    ],")
}

pub fn read(kind: Kind, format: u32, lines: &[&str]) -> Result<Box<dyn SavedState>, Error> {
    let damaged = |error: Error| error.within("`packed_state` is damaged");
    let mut bytes = Vec::new();
    let room = lines.iter().map(|line| base64::decoded_len_estimate(line.len())).sum();
    bytes.try_reserve_exact(room).map_err(Error::system)?;
    for line in lines {
        BASE64_STANDARD.decode_vec(line, &mut bytes).map_err(|error| damaged(Error::invalid(error)))?;
    }
    kind.unpack_state(&bytes, format).map_err(damaged)
}
