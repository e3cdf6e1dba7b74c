//! The card of a creature: its state, its brain as a graph, and its synapses as a list.

use std::collections::BTreeMap;

use strum::{EnumCount, EnumMessage};

use super::{views::Palette, *};
use crate::{
    neural::{self, splat},
    worlds::arena::rules::sensing::Surroundings,
};

/// The most synapses that the hover tip lists, and that the inspector lists or draws.
const BRIEF_SYNAPSES: usize = 6;
pub const MOST_SYNAPSES: usize = 300;

pub fn card(world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
    let (params, palette) = (world.resource::<ActiveParams>(), Palette::new(world, viewport));
    let creatures = &palette.judge.creatures;
    let row = creatures.row(id)?;
    let (body, origin, genome) = (&creatures.bodies[row], &creatures.origins[row], &creatures.genomes[row]);
    let wiring = Wiring::of(genome, &params.code);
    let (mut working, mut idle): (Vec<_>, Vec<_>) = params.code.synapses(genome).partition(|each| wiring.uses(each));
    let counts = format!("{}, of which {} work", genome.0.len(), working.len());
    working.sort_by_key(|synapse| std::cmp::Reverse(synapse.weight.unsigned_abs()));

    let title = match &world.resource::<Round>().parents {
        _ if !body.alive => "Dead creature",
        Some(parents) if parents.contains(&id) => "Survivor",
        _ => "Creature",
    };
    let mut facts = Vec::new();
    if body.alive {
        let outlook = if palette.judge.score(row).is_some() { "survives" } else { "dies" };
        facts.push(Fact::new("Species", &world.resource::<Taxonomy<Genome>>().get(origin.species).name));
        facts.push(Fact::new("If the round ends now", outlook));
    }
    facts.push(Fact::new("Synapses", counts));
    let list =
        |synapses: &[Synapse], most| Section::Facts(synapses.iter().take(most).map(|s| line(s, params)).collect());
    let brief =
        vec![Section::Facts(facts.clone()), Section::Heading("Strongest synapses"), list(&working, BRIEF_SYNAPSES)];

    let (site, facing) = (body.site, Heading::NAMES[body.heading.number()]);
    facts.push(Fact::new("Site", format!("{}, {}, facing {facing}", site.0, site.1)));
    let graph = graph_at_work(world, row, &wiring, &working);
    let mut full = vec![Section::Facts(facts), Section::Heading("Brain"), Section::Graph(graph)];
    full.extend([Section::Heading("Synapses"), list(&working, MOST_SYNAPSES)]);
    if !idle.is_empty() {
        idle.sort_by_key(|synapse| (synapse.source, synapse.target));
        full.extend([Section::Heading("Synapses that reach no action"), list(&idle, MOST_SYNAPSES)]);
    }
    let (species, colour) = (body.alive.then_some(origin.species), palette.colour(row));
    let (title, at) = (title.to_owned(), drawing::place(body, params.size(), viewport));
    Some(Inspection { id, species, title, colour, at, radius: 0.5, alive: body.alive, brief, full })
}

/// What a creature senses now, by the sensors that it uses.
pub fn senses_of(world: &World, row: Row<Creature>) -> [f32; Sensor::COUNT] {
    let (CreatureColumns { ids, bodies, genomes, .. }, (block, lane)) = (CreatureColumns::of(world), row.in_block());
    let (fields, time) = ((world.resource(), world.resource()), (world.resource(), world.resource()));
    let (around, first) = (Surroundings::new(world.resource(), fields, (ids, genomes), time), row.index() - lane);
    let bodies = BodyLanes::new(around.fields(), Row::new(first), ids, &bodies[first..=row.index()]);
    let mut values = vec![splat(0); 1 << u8::BITS];
    around.sense(&bodies, &world.resource::<BrainBlocks>()[block], &mut values);
    std::array::from_fn(|sensor| neural::real(values[sensor][lane]))
}

pub fn name(node: Node) -> String {
    match node {
        Node::Sensor(sensor) => <&str>::from(sensor).to_owned(),
        Node::Neuron(number) => format!("n{number}"),
        Node::Action(action) => <&str>::from(action).to_owned(),
    }
}

pub fn line(synapse: &Synapse, params: &ActiveParams) -> Fact {
    let weight = synapse.strength() * params.max_weight;
    Fact::new(format!("{} › {}", name(synapse.source), name(synapse.target)), format!("{weight:+.2}"))
}

/// A creature's working synapses, with what is going through each node.
fn graph_at_work(world: &World, row: Row<Creature>, wiring: &Wiring, synapses: &[Synapse]) -> Graph {
    let (params, senses) = (world.resource::<ActiveParams>(), senses_of(world, row));
    let neurons = Vec::from_iter(world.resource::<BrainBlocks>().neurons(row, &CreatureColumns::of(world).brains[row]));
    let of_source = |node| match node {
        Node::Sensor(sensor) => senses[sensor as usize],
        Node::Neuron(nth) if wiring.active.holds(nth) => neural::real(neurons[usize::from(wiring.active.rank(nth))]),
        _ => params.resting_value,
    };
    graph(&synapses[..synapses.len().min(MOST_SYNAPSES)], wiring, |node| {
        let Node::Action(_) = node else { return of_source(node) };
        let inputs = synapses.iter().filter(|synapse| synapse.target == node);
        libm::tanhf(inputs.map(|input| of_source(input.source) * input.strength()).sum::<f32>() * params.max_weight)
    })
}

/// The network of these synapses, whose edges are in the order of their ends.
pub fn graph(drawn: &[Synapse], wiring: &Wiring, value: impl Fn(Node) -> f32) -> Graph {
    let mut nodes: Vec<_> = drawn.iter().flat_map(|synapse| [synapse.source, synapse.target]).collect();
    nodes.sort_unstable();
    nodes.dedup();
    let index = |node| nodes.partition_point(|&other| other < node);
    // Synapses with the same ends would hide each other, so they are drawn as one.
    let mut weights = BTreeMap::<_, f32>::new();
    for synapse in drawn {
        *weights.entry((index(synapse.source), index(synapse.target))).or_default() += synapse.strength();
    }
    let edge = |((from, to), weight): (_, f32)| GraphEdge { from, to, weight: weight.clamp(-1.0, 1.0) };
    let describe = |&node: &Node| {
        let (column, help) = match node {
            Node::Sensor(sensor) => (0, sensor.get_documentation()),
            Node::Neuron(number) if wiring.active.holds(number) => (1, Some("An inner neuron.")),
            Node::Neuron(_) => (1, Some("An inner neuron that stays at rest.")),
            Node::Action(action) => (2, action.get_documentation()),
        };
        GraphNode { name: name(node), help: help.unwrap_or_default(), column, value: value(node) }
    };
    let (nodes, edges) = (nodes.iter().map(describe).collect(), weights.into_iter().map(edge).collect());
    Graph { columns: &["senses", "inner", "actions"], nodes, edges, marked: None }
}
