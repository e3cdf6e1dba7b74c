//! The genome editor: a tape of named commands, to change and to step through one at a time.

use super::{
    genome::Command,
    inspection::{self, GENES_IN_A_ROW},
    params::Params,
};
use crate::sim::{Section, Sheet};

const AIMS: [&str; 8] =
    ["ahead", "ahead right", "right", "behind right", "behind", "behind left", "left", "ahead left"];

pub fn edit(params: &Params, genes: &mut [u8], cursor: &mut usize, sheet: &mut dyn Sheet) {
    let chips = genes.iter().enumerate().map(|(place, &gene)| inspection::chip(place, gene, place == *cursor, params));
    if let Some(place) = sheet.section(&Section::Chips(GENES_IN_A_ROW, chips.collect())) {
        *cursor = place;
    }
    let (place, last) = (*cursor, (genes.len() - 1) as u8);
    let names: Vec<_> = (0..=last.min(Command::Jump as u8)).map(|gene| Command::of(gene).to_string()).collect();
    if let Some(gene) = sheet.choice(&format!("Place {place}"), &Command::of(genes[place]).to_string(), &names) {
        genes[place] = gene as u8;
    }
    sheet.whole("Gene", &mut genes[place], 0..=last);
    sheet.note(&explain(params, genes, place));

    sheet.section(&Section::Heading("Step through"));
    let ways = ways_on(params, genes, place);
    let texts: Vec<_> = ways.iter().map(|(case, to)| format!("{case} › {to}")).collect();
    if let Some(way) = sheet.buttons(&texts.iter().map(String::as_str).collect::<Vec<_>>()) {
        *cursor = ways[way].1;
    }
    sheet.note("Follow the counter as a cell would, from place 0. Click the tape to go anywhere.");
}

/// The command at a place, with the genes after it read as its arguments.
fn explain(params: &Params, genes: &[u8], place: usize) -> String {
    let argument = |nth: usize| usize::from(genes[(place + nth) % genes.len()]);
    let (command, aim, share) =
        (Command::of(genes[place]), AIMS[argument(1) % 8], |nth| 100 * argument(nth) / genes.len());
    let compare = |what| format!("Asks whether {what} is below {}% of the most.", share(1));
    match command {
        Command::Jump => format!("Jumps ahead by {}.", genes[place]),
        Command::Idle if !command.acts(params) => "Does nothing.".into(),
        _ if !command.acts(params) => "It is switched off in this scene, and does nothing.".into(),
        Command::Idle => "Rests, which ends the turn.".into(),
        Command::Turn => format!("Turns to face {aim}."),
        Command::Move => format!("Swims {aim}, which ends the turn."),
        Command::Photosynthesise => "Gains the light here, which ends the turn.".into(),
        Command::UseMinerals => "Turns its minerals into energy, which ends the turn.".into(),
        Command::Eat => format!("Eats what is {aim}, which ends the turn."),
        Command::Bud => format!("Buds a child {aim}, which ends the turn."),
        Command::Mutate => "Mutates one of its own genes, which ends the turn.".into(),
        Command::Share => format!("Gives {}% of its energy to the cell {aim}, which ends the turn.", share(2)),
        Command::Touch => format!("Feels what is {aim}."),
        Command::CompareEnergy => compare("its energy"),
        Command::CompareDepth => compare("its depth"),
        Command::CompareLight => compare("the light here"),
        Command::CompareMinerals => compare("the supply of minerals here"),
        Command::CompareStore => compare("its store of minerals"),
    }
}

/// Each place that the counter can go to next, and the case in which it does.
pub(super) fn ways_on(params: &Params, genes: &[u8], place: usize) -> Vec<(&'static str, usize)> {
    let ahead = |steps: usize| (place + steps) % genes.len();
    let by_argument = |nth: usize| ahead(genes[ahead(nth)].into());
    let felt = [("Organic", by_argument(3)), ("Kin", by_argument(4)), ("Stranger", by_argument(5))];
    match Command::of(genes[place]) {
        Command::Jump => vec![("Step", by_argument(0))],
        command if !command.acts(params) => vec![("Step", ahead(1))],
        Command::Move => [("Free", ahead(1))].into_iter().chain(felt).collect(),
        Command::Touch => [("Empty", by_argument(2))].into_iter().chain(felt).collect(),
        Command::CompareEnergy
        | Command::CompareDepth
        | Command::CompareLight
        | Command::CompareMinerals
        | Command::CompareStore => vec![("Below", by_argument(2)), ("Not below", by_argument(3))],
        _ => vec![("Step", ahead(1))],
    }
}
