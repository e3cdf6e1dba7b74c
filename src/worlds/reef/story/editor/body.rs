//! The parts of a body, and the genes of its trunk.

use super::*;
use crate::view::{BodyBoard, BodyChange, BodyPart, PaletteEntry};

const USUAL_SIZE: f32 = 0.7;

/// What a kind of part does, and the angle at which a click puts it.
fn about(kind: PartKind) -> (&'static str, f32) {
    match kind {
        PartKind::Filter => ("Grazes while it swims. Best at the nose.", 15.0),
        PartKind::Frond => ("Feeds on light while it keeps still. Drags.", 110.0),
        PartKind::Jaw => ("Bites. Spoils filters and fronds.", 10.0),
        PartKind::Tail => ("Swims. Best at the rear.", 165.0),
        PartKind::Jet => ("Bursts away from its side, if wired to.", 150.0),
        PartKind::Fin => ("Turns. Best at the side.", 90.0),
        PartKind::Shell => ("Blunts bites from its side. Drags.", 120.0),
        PartKind::Spine => ("Turns away bites from its side.", 135.0),
        PartKind::Eye => ("Gives the brain inputs from its side.", 60.0),
        PartKind::Lantern => ("Glows, and looks like algae to others.", 25.0),
    }
}

fn on_board(part: &Part) -> BodyPart {
    BodyPart { kind: part.kind as usize, angle: part.angle.to_radians(), size: part.size }
}

fn board(params: &Params, genome: &Genome, marked: Option<usize>) -> BodyBoard {
    let entry = |&kind: &PartKind| {
        let (help, angle) = about(kind);
        let part = Part::new(kind, angle, USUAL_SIZE);
        PaletteEntry {
            name: capitalised(kind.name()),
            help: format!("{help} At size {USUAL_SIZE} it burns {:.4} a tick.", genome.size * params.upkeep_of(&part)),
            colour: colours::of_part(kind),
            usual: genome.clone().add_part(part).as_ref().map(on_board),
        }
    };
    let (kinds, parts) = (PartKind::VARIANTS.iter().map(entry).collect(), genome.parts.iter().map(on_board).collect());
    BodyBoard { kinds, parts, sizes: PART_SIZES, marked }
}

pub fn arrange_parts(params: &Params, genome: &mut Genome, cursor: &mut Cursor, editor: &mut dyn GenomeEditor) {
    let marked = |genome: &Genome, wanted: usize| genome.parts.len().checked_sub(1).map(|last| last.min(wanted));
    let change = editor.body(&board(params, genome, marked(genome, cursor.part.into())));
    let wanted = match change {
        Some(BodyChange::Add(BodyPart { kind, angle, size })) => {
            genome.add_part(Part::new(PartKind::VARIANTS[kind], angle.to_degrees(), size));
            genome.parts.len()
        }
        Some(BodyChange::Move(index, BodyPart { angle, size, .. })) => {
            genome.parts[index] = Part { angle: angle.to_degrees(), size, ..genome.parts[index] };
            index
        }
        Some(BodyChange::Remove(index)) => {
            genome.parts.remove(index);
            index
        }
        Some(BodyChange::Choose(index)) => index,
        None => cursor.part.into(),
    };
    editor
        .note("Drag a part onto the body. Drag a dot round to move its part, out to enlarge it, or off to remove it.");
    let Some(index) = marked(genome, wanted) else { return };
    let part = genome.parts[index];
    cursor.part = index as u8;
    if change.is_some() && part.kind == PartKind::Eye {
        cursor.eye = part.eye;
    }
}

pub fn edit_part(genome: &mut Genome, index: usize, editor: &mut dyn GenomeEditor) {
    let Some(part) = genome.parts.get_mut(index) else { return };
    editor.section(&Section::Heading(part.kind.name()));
    editor.note(about(part.kind).0);
    editor.slider("Angle", &mut part.angle, ANGLES);
    editor.slider("Its size", &mut part.size, PART_SIZES);
    if editor.buttons(&["Remove this part"]).is_some() {
        genome.parts.remove(index);
    }
}

pub fn edit_trunk(genome: &mut Genome, editor: &mut dyn GenomeEditor) {
    editor.section(&Section::Heading("Trunk"));
    editor.slider("Adult size", &mut genome.size, SIZES);
    editor.slider("Gut for meat", &mut genome.gut, SHARES);
    editor.slider("Gift to a bud", &mut genome.gift, GIFTS);
    for (name, channel) in ["Red", "Green", "Blue"].into_iter().zip(&mut genome.colour) {
        editor.slider(name, channel, SHARES);
    }
}
