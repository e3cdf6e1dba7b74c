//! A brain as a graph.

use super::*;

/// The neurons that are linked, lit by their activity. Its edges are the genome's links, in their order.
pub fn graph(genome: &Genome, activity: &Activity) -> Graph {
    let is_linked = |&neuron: &Neuron| genome.links.iter().any(|link| link.from == neuron || link.to == neuron);
    graph_of(genome, &Vec::from_iter(Neuron::all().filter(is_linked)), activity)
}

/// The same with these neurons, which are in order and include all that are linked.
pub fn graph_of(genome: &Genome, neurons: &[Neuron], activity: &Activity) -> Graph {
    let node = |&neuron: &Neuron| GraphNode {
        name: name(neuron),
        help: help(neuron),
        column: usize::from(!neuron.is_input()) + usize::from(neuron.is_output()),
        value: activity[neuron].clamp(-1.0, 1.0),
    };
    let index = |neuron| neurons.partition_point(|&other| other < neuron);
    // Most weights are far below the greatest that there can be, and would all be hairlines.
    let edge = |link: &Link| GraphEdge {
        from: index(link.from),
        to: index(link.to),
        weight: (link.weight / 4.0).clamp(-1.0, 1.0),
    };
    Graph {
        columns: &["Senses", "Hidden", "Actions"],
        nodes: neurons.iter().map(node).collect(),
        edges: genome.links.iter().map(edge).collect(),
        marked: None,
    }
}

pub fn name(neuron: Neuron) -> String {
    neuron.to_string().replace(['.', '_'], " ")
}

fn help(neuron: Neuron) -> &'static str {
    match neuron.kind() {
        NeuronKind::Sense(Sense::Bias) => "Always 1.",
        NeuronKind::Sense(Sense::AlgaeHere) => "How thick the algae are where it swims.",
        NeuronKind::Sense(Sense::Energy) => "How full its store of energy is.",
        NeuronKind::Sense(Sense::Stomach) => "How full of meat its stomach is.",
        NeuronKind::Sense(Sense::Pain) => "1 when it is hurt, and then fading.",
        NeuronKind::Sense(Sense::Youth) => "The share of its adult size that it has yet to grow.",
        NeuronKind::Sense(Sense::Clock) => "A steady wave from -1 to 1.",
        NeuronKind::Sense(Sense::KinInJaw) => "1 if the animal in reach of its jaw is kin.",
        NeuronKind::Eye(_, Sight::Algae, Aspect::Near) => "How much algae this eye sees. Lanterns look like algae.",
        NeuronKind::Eye(_, Sight::Algae, Aspect::Side) => "On which side this eye sees more algae, or more lanterns.",
        NeuronKind::Eye(_, Sight::School, Aspect::Near) => "How many kin are in this eye's arc, from 0 toward 1.",
        NeuronKind::Eye(_, Sight::School, Aspect::Side) => {
            "To which side those kin head. A positive link to turn follows them."
        }
        NeuronKind::Eye(_, _, Aspect::Near) => "How near the nearest one in this eye's arc is. 0 with none in sight.",
        NeuronKind::Eye(_, _, Aspect::Side) => {
            "On which side the nearest one is. A positive link to turn steers at it."
        }
        NeuronKind::Hidden(_) => "It keeps its value until the next beat, and so can remember.",
        NeuronKind::Output(Output::Thrust) => "How hard it swims.",
        NeuronKind::Output(Output::Turn) => "How hard it turns. Positive is clockwise.",
        NeuronKind::Output(Output::Burst) => "How hard its jets blow.",
        NeuronKind::Output(Output::Hold) => "At 0.5 or more, its jaws do not bite.",
    }
}
