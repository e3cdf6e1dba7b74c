//! The packed form of a large state: postcard bytes, as lines of base64. It reads and writes many
//! times faster than a line of RON for each entity.

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::sim::{Kind, SavedState};

/// States of more bytes than this are saved packed: some tens of thousands of organisms.
pub const LARGE: usize = 4 << 20;
const BYTES_ON_A_LINE: usize = 3 << 14;

pub fn write(bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "    // `biotope new` on this file prints the state in words.")?;
    writeln!(out, "    packed_state: [")?;
    for line in bytes.chunks(BYTES_ON_A_LINE) {
        writeln!(out, "        \"{}\",", BASE64_STANDARD.encode(line))?;
    }
    writeln!(out, "    ],")
}

pub fn read(kind: Kind, lines: &[&str]) -> Result<Box<dyn SavedState>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("`packed_state` is damaged: {cause}");
    let mut bytes = Vec::new();
    for line in lines {
        BASE64_STANDARD.decode_vec(line, &mut bytes).map_err(|error| damaged(&error))?;
    }
    kind.unpack_state(&bytes).map_err(|cause| damaged(&cause))
}
