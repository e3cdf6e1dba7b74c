//! The links of a brain.

use super::*;
use crate::{view::WiringChange, worlds::reef::look::brain};

/// That of a new link.
const USUAL_WEIGHT: f32 = 1.0;

/// All that a link touches or can be drawn to, but of the eyes' other inputs only those of one eye.
fn shown(genome: &Genome, eye: u8) -> Vec<Neuron> {
    let is_wired = |neuron| genome.links.iter().any(|link| link.from == neuron || link.to == neuron);
    let is_offered = |neuron: Neuron| match neuron.kind() {
        NeuronKind::Eye(its, ..) if its != eye => false,
        NeuronKind::Hidden(_) => genome.spare_hidden() == Some(neuron),
        _ => genome.can_use(neuron),
    };
    Neuron::all().filter(|&neuron| is_wired(neuron) || is_offered(neuron)).collect()
}

pub fn edit(params: &Params, genome: &mut Genome, cursor: &mut Cursor, editor: &mut dyn GenomeEditor) {
    editor.section(&Section::Heading("Brain"));
    let marked = |genome: &Genome| genome.links.len().checked_sub(1).map(|last| last.min(cursor.link.into()));
    marked(genome).into_iter().for_each(|index| edit_link(genome, index, editor));
    let marked = marked(genome);
    choose_eye(genome, cursor, editor);
    let neurons = shown(genome, cursor.eye);
    let chosen = match editor.wiring(&Graph { marked, ..brain::graph_of(genome, &neurons, &genome.respond([])) }) {
        Some(WiringChange::Connect(from, to)) => connect(genome, neurons[from], neurons[to]).or(marked),
        Some(WiringChange::Choose(index)) => Some(index),
        None => marked,
    };
    cursor.link = chosen.unwrap_or(0) as u8;
    editor.note(match genome.links.len() {
        MOST_LINKS => "It has all the links that a brain can. Click one to change it.",
        _ => "Drag from one neuron to another to link them. Click a link to change it.",
    });
    editor.section(&Section::Heading("What it would do"));
    editor.note(&capitalised(&habits::in_words(genome, &Body::of(genome, params))));
}

fn edit_link(genome: &mut Genome, index: usize, editor: &mut dyn GenomeEditor) {
    let Link { from, to, weight } = &mut genome.links[index];
    editor.note(&format!("The link from {} to {}", brain::name(*from), brain::name(*to)));
    editor.slider("Weight", weight, WEIGHTS);
    if editor.buttons(&["Remove this link"]).is_some() {
        genome.links.remove(index);
    }
}

fn choose_eye(genome: &Genome, cursor: &mut Cursor, editor: &mut dyn GenomeEditor) {
    let eyes: Vec<_> = genome.parts_of(PartKind::Eye).collect();
    let names: Vec<_> = eyes.iter().map(|part| format!("eye {}, at {}°", part.eye + 1, part.angle)).collect();
    let open = eyes.iter().position(|part| part.eye == cursor.eye).unwrap_or(0);
    let picked = if eyes.len() > 1 { editor.choice("All inputs of", &names[open], &names) } else { None };
    cursor.eye = eyes.get(picked.unwrap_or(open)).map_or(0, |part| part.eye);
}

/// Gives the index of a link between two neurons, which is made if there is none and there is room.
fn connect(genome: &mut Genome, from: Neuron, to: Neuron) -> Option<usize> {
    let find = |genome: &Genome| genome.links.iter().position(|link| (link.from, link.to) == (from, to));
    if find(genome).is_none() {
        genome.links.push(Link::new(from, to, USUAL_WEIGHT));
        genome.tidy();
    }
    find(genome)
}
