//! The genome editor: synapses, picked on the brain's graph or from a list.

use std::collections::BTreeSet;

use super::{inspection::MOST_SYNAPSES, *};

/// `cursor` is the index of the synapse that is being changed.
pub fn edit(params: &Params, genome: &mut Genome, cursor: &mut usize, editor: &mut dyn GenomeEditor) {
    let (code, mut genes) = (GeneticCode::new(params), genome.0.to_vec());
    let before = code.synapse(genes[*cursor]);
    let after = edit_synapse(params, before, editor);
    if after != before {
        genes[*cursor] = code.gene(after.source, after.target, after.weight).unwrap_or(genes[*cursor]);
    }
    match editor.buttons(&["Add a synapse", "Remove this one"]) {
        Some(0) if genes.len() < MAX_GENES.into() => {
            genes.insert(*cursor, genes[*cursor]);
            *cursor += 1;
        }
        Some(1) if genes.len() > 1 => {
            genes.remove(*cursor);
            *cursor = cursor.saturating_sub(1);
        }
        _ => {}
    }
    *genome = Genome(genes.into());

    let wiring = Wiring::of(genome, &code);
    let synapses: Vec<_> = code.synapses(genome).take(MOST_SYNAPSES).collect();
    let mut graph = inspection::graph(&synapses, &wiring, |_| 0.0);
    let ends: Vec<_> = synapses.iter().map(|synapse| (synapse.source, synapse.target)).collect();
    let edges = Vec::from_iter(BTreeSet::from_iter(&ends));
    graph.marked = edges.iter().position(|&edge| Some(edge) == ends.get(*cursor));
    let row = |(index, synapse): (usize, &Synapse)| Reflex {
        cause: inspection::name(synapse.source),
        effect: inspection::name(synapse.target) + if wiring.uses(synapse) { "" } else { " (reaches no action)" },
        strength: format!("{:+.2}", synapse.strength() * params.max_weight),
        marked: index == *cursor,
    };
    let list = Section::Reflexes(synapses.iter().enumerate().map(row).collect());
    editor.note("To pick another, click it on the graph or in the list.");
    let on_graph =
        editor.section(&Section::Graph(graph)).and_then(|edge| ends.iter().position(|own| own == edges[edge]));
    *cursor = on_graph.or(editor.section(&list)).unwrap_or(*cursor);
}

fn edit_synapse(params: &Params, synapse: Synapse, editor: &mut dyn GenomeEditor) -> Synapse {
    let neurons = || (0..params.neurons).map(|number| Node::Neuron(number as u8));
    let mut choose = |name, current: Node, nodes: Vec<Node>| {
        let names: Vec<_> = nodes.iter().copied().map(inspection::name).collect();
        editor.choice(name, &inspection::name(current), &names).map_or(current, |index| nodes[index])
    };
    let source =
        choose("From", synapse.source, params.sensors.iter().copied().map(Node::Sensor).chain(neurons()).collect());
    let target =
        choose("To", synapse.target, params.actions.iter().copied().map(Node::Action).chain(neurons()).collect());
    let shown = synapse.strength() * params.max_weight;
    let mut weight = shown;
    editor.slider("Weight", &mut weight, -params.max_weight..=params.max_weight);
    let weight =
        if weight == shown { synapse.weight } else { (weight / params.max_weight * FULL_WEIGHT).round() as i16 };
    Synapse { source, target, weight }
}
