//! The genome editor: a body to drag parts onto, a brain to wire, and what they cost.

mod body;
mod costs;
mod wiring;

use super::*;

/// What is being worked on. An index may be past the end of a list that has since shrunk.
#[derive(Clone, Copy)]
struct Cursor {
    part: u8,
    link: u8,
    /// The eye that has all its inputs shown.
    eye: u8,
}

pub fn edit(params: &Params, genome: &mut Genome, packed: &mut usize, editor: &mut dyn GenomeEditor) {
    let [part, link, eye, ..] = packed.to_le_bytes();
    let mut cursor = Cursor { part, link, eye };
    body::arrange_parts(params, genome, &mut cursor, editor);
    costs::show(params, genome, editor);
    body::edit_part(genome, cursor.part.into(), editor);
    genome.tidy();
    editor.second_column();
    wiring::edit(params, genome, &mut cursor, editor);
    body::edit_trunk(genome, editor);
    genome.tidy();
    *packed = u32::from_le_bytes([cursor.part, cursor.link, cursor.eye, 0]) as usize;
}
