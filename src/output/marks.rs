//! Telling the files that Biotope wrote from all others, by what is in them.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
};

use super::*;
use crate::picture::MAKER;

/// The headings of a table of species.
pub const LINEAGE_COLUMNS: [&str; 6] = ["id", "ancestor_list", "origin_time", "destruction_time", "name", "peak"];

/// How much of each end of a file is looked at.
const END_BYTES: u64 = 80;

pub fn is_own(output: Output, path: &Path) -> io::Result<bool> {
    let mut head = Vec::new();
    File::open(path)?.take(END_BYTES).read_to_end(&mut head)?;
    let names_maker = head.windows(MAKER.len()).any(|bytes| bytes == MAKER.as_bytes());
    Ok(match output {
        Output::Save => is_save(path)?,
        Output::Series => series::is_own(path)?,
        Output::Lineage => head.starts_with(format!("{}\n", LINEAGE_COLUMNS.join(",")).as_bytes()),
        Output::Newick => ends_in_a_species(path)?,
        Output::Picture => head.starts_with(b"\x89PNG") && names_maker,
        Output::Film => head.starts_with(b"GIF89a") && names_maker,
        Output::History => true,
    })
}

/// A save is laid out in one way and has a state. A comment ahead of that is a person's, or is there to be edited.
fn is_save(path: &Path) -> io::Result<bool> {
    const MOST_BYTES_BEFORE_THE_STATE: u64 = 64 << 20;
    const KEYS: [&str; 7] = ["format", "world", "title", "description", "seed", "params", "events"];
    let mut keys = KEYS.iter().peekable();
    for line in BufReader::new(files::open(path)?.take(MOST_BYTES_BEFORE_THE_STATE)).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let key = line.strip_prefix("    ").and_then(|rest| Some(rest.split_once(": ")?.0));
        if matches!(key, Some("state" | "packed_state")) {
            return Ok(keys.next().is_none());
        }
        // A title can hold these marks, so what is between quotes is passed over.
        let outside_text = [line.split('"').next(), line.rsplit('"').next()].map(Option::unwrap_or_default);
        let is_comment = ["//", "/*"].iter().any(|mark| outside_text.iter().any(|part| part.contains(mark)));
        if is_comment && line.trim() != crate::scene::PACKED_NOTE {
            break;
        }
        keys.next_if(|next| key == Some(**next));
    }
    Ok(false)
}

/// The root of a tree comes last, as `'Name #id':ticks;`.
fn ends_in_a_species(path: &Path) -> io::Result<bool> {
    let (mut file, mut tail) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(END_BYTES)))?;
    file.read_to_end(&mut tail)?;
    let tail = String::from_utf8_lossy(&tail);
    let numbers = tail.strip_suffix(";\n").and_then(|tree| tree.rsplit_once(" #")?.1.split_once("':"));
    Ok(numbers.is_some_and(|(id, ticks)| id.parse::<u64>().is_ok() && ticks.parse::<u64>().is_ok()))
}
