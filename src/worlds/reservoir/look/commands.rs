//! The names and colours of the commands, on a tape and in the charts of genes.

use super::{views::*, *};

const GENES_IN_A_ROW: usize = 8;
const MOTION: Rgba = Rgba::hex(0xF2C94C);
const BRANCH: Rgba = Rgba::hex(0x9FB7D4);
const INERT: Rgba = Rgba::hex(0x2A3A49);

/// In the order of their genes: the name of the trait that counts them, then the text, help and colour on a tape.
const COMMANDS: [(&str, &str, &str, Rgba); Opcode::Jump as usize + 1] = [
    ("Idle genes", "idle", "do nothing", INERT),
    ("Turning genes", "turn", "turn by the next gene", MOTION),
    ("Moving genes", "move", "step to the aimed site", MOTION),
    ("Photosynthesis genes", "sun", "photosynthesise", LIGHT),
    ("Mineral genes", "min", "turn minerals into energy", MINERALS),
    ("Eating genes", "eat", "eat what is at the aim", FOOD),
    ("Budding genes", "bud", "bud a child", Rgba::hex(0xF79AD3)),
    ("Mutating genes", "mut", "mutate one of its own genes", Rgba::hex(0xB98CFF)),
    ("Sharing genes", "give", "share energy with the cell at the aim", Rgba::hex(0x35E3D2)),
    ("Touch genes", "feel", "touch: branch on what is at the aim", BRANCH),
    ("Energy-sensing genes", "en?", "branch on its energy", BRANCH),
    ("Depth-sensing genes", "dep?", "branch on its depth", BRANCH),
    ("Light-sensing genes", "sun?", "branch on the light here", BRANCH),
    ("Mineral-sensing genes", "min?", "branch on the minerals here", BRANCH),
    ("Store-sensing genes", "sto?", "branch on the energy in its stored minerals", BRANCH),
    ("Jump genes", "+", "jump ahead by ", INERT),
];

/// A tape, with one place marked.
pub fn chips(genes: &[u8], marked: usize, params: &Params) -> Section {
    let chip = |(place, &gene): (usize, &u8)| {
        let command = Opcode::of(gene);
        let (_, text, help, colour) = COMMANDS[command as usize];
        let steps = if command == Opcode::Jump { gene.to_string() } else { String::new() };
        let off = !matches!(command, Opcode::Idle | Opcode::Jump) && !command.acts(params);
        let (note, colour) = if off { (" (switched off)", INERT) } else { ("", colour) };
        let help = format!("Place {place}, gene {gene}: {help}{steps}{note}");
        Chip { text: format!("{text}{steps}"), help, colour, marked: place == marked }
    };
    Section::Chips(GENES_IN_A_ROW, genes.iter().enumerate().map(chip).collect())
}

/// The number of genes for each command.
pub fn traits(tape: &Tape) -> GeneValues {
    let mut counts = COMMANDS.map(|(name, ..)| (name.into(), 0.0));
    for &gene in &tape.0 {
        counts[Opcode::of(gene) as usize].1 += 1.0;
    }
    counts.into()
}
