//! The genome editor: a tape of named commands, to change and to step through one at a time.

use super::*;

const AIMS: [&str; 8] =
    ["ahead", "ahead right", "right", "behind right", "behind", "behind left", "left", "ahead left"];

pub fn edit(params: &Params, genes: &mut [u8], cursor: &mut usize, editor: &mut dyn GenomeEditor) {
    if let Some(place) = editor.section(&commands::chips(genes, *cursor, params)) {
        *cursor = place;
    }
    let (place, last) = (*cursor, (genes.len() - 1) as u8);
    let names: Vec<_> = (0..=last.min(Opcode::Jump as u8)).map(|gene| Opcode::of(gene).to_string()).collect();
    if let Some(gene) = editor.choice(&format!("Place {place}"), &Opcode::of(genes[place]).to_string(), &names) {
        genes[place] = gene as u8;
    }
    editor.whole("Gene", &mut genes[place], 0..=last);
    editor.note(&explain(params, genes, place));

    editor.section(&Section::Heading("Step through"));
    let ways = ways_on(params, genes, place);
    let texts: Vec<_> = ways.iter().map(|(case, to)| format!("{case} › {to}")).collect();
    if let Some(way) = editor.buttons(&texts.iter().map(String::as_str).collect::<Vec<_>>()) {
        *cursor = ways[way].1;
    }
    editor.note("Follow the counter as a cell would, from place 0. Click the tape to go anywhere.");
}

/// The command at a place, with the genes after it read as its arguments.
fn explain(params: &Params, genes: &[u8], place: usize) -> String {
    let argument = |nth: usize| usize::from(genes[(place + nth) % genes.len()]);
    let (command, aim, share) =
        (Opcode::of(genes[place]), AIMS[argument(1) % 8], |nth| 100 * argument(nth) / genes.len());
    let compare = |what| format!("Asks whether {what} is below {}% of the most.", share(1));
    match command {
        Opcode::Jump => format!("Jumps ahead by {}.", genes[place]),
        Opcode::Idle if !command.acts(params) => "Does nothing.".into(),
        _ if !command.acts(params) => "It is switched off in this scene, and does nothing.".into(),
        Opcode::Idle => "Rests, which ends the turn.".into(),
        Opcode::Turn => format!("Turns to face {aim}."),
        Opcode::Move => format!("Swims {aim}, which ends the turn."),
        Opcode::Photosynthesise => "Gains the light here, which ends the turn.".into(),
        Opcode::UseMinerals => "Turns its minerals into energy, which ends the turn.".into(),
        Opcode::Eat => format!("Eats what is {aim}, which ends the turn."),
        Opcode::Bud => format!("Buds a child {aim}, which ends the turn."),
        Opcode::Mutate => "Mutates one of its own genes, which ends the turn.".into(),
        Opcode::Share => format!("Gives {}% of its energy to the cell {aim}, which ends the turn.", share(2)),
        Opcode::Touch => format!("Feels what is {aim}."),
        Opcode::CompareEnergy => compare("its energy"),
        Opcode::CompareDepth => compare("its depth"),
        Opcode::CompareLight => compare("the light here"),
        Opcode::CompareMinerals => compare("the supply of minerals here"),
        Opcode::CompareStore => compare("its store of minerals"),
    }
}

/// Each place that the counter can go to next, and the case in which it does.
fn ways_on(params: &Params, genes: &[u8], place: usize) -> Vec<(&'static str, usize)> {
    let ahead = |steps: usize| (place + steps) % genes.len();
    let by_argument = |nth: usize| ahead(genes[ahead(nth)].into());
    let felt = [("Organic", by_argument(3)), ("Kin", by_argument(4)), ("Stranger", by_argument(5))];
    match Opcode::of(genes[place]) {
        Opcode::Jump => vec![("Step", by_argument(0))],
        command if !command.acts(params) => vec![("Step", ahead(1))],
        Opcode::Move => [("Free", ahead(1))].into_iter().chain(felt).collect(),
        Opcode::Touch => [("Empty", by_argument(2))].into_iter().chain(felt).collect(),
        command if command >= Opcode::CompareEnergy => vec![("Below", by_argument(2)), ("Not below", by_argument(3))],
        _ => vec![("Step", ahead(1))],
    }
}
