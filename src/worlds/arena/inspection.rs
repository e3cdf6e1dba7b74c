//! The card of a creature: its state, its brain as a graph, and its synapses as a list.

use std::collections::BTreeMap;

use bevy::prelude::*;
use strum::EnumMessage;

use super::{
    circuit::Circuits,
    creature::Table,
    drawing,
    genome::{self, Genome},
    grid::{Grid, Heading},
    level,
    rounds::Round,
    rules::Rules,
    sensing,
    views::Palette,
    wiring::{Node, Synapse, Wiring},
};
use crate::sim::{Card, Fact, Graph, GraphEdge, GraphNode, Lens, OrganismId, Section, Taxonomy};

/// The most synapses that the hover tip lists, and that the inspector lists or draws.
const BRIEF_SYNAPSES: usize = 6;
pub const MOST_SYNAPSES: usize = 300;

pub fn pick(world: &World, at: Vec2) -> Option<OrganismId> {
    let (grid, table) = (world.resource::<Grid>(), Table::of(world));
    let size = grid.size();
    // Creatures are small and quick, so one beside the pointer counts too.
    let nearby = size.sites_around(size.under(at), 1.5).filter(|&site| grid.occupant(site).is_some());
    let distance = |site| size.in_picture(site).distance_squared(at);
    let nearest = nearby.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
    Some(table.ids[grid.occupant(nearest)?])
}

pub fn card(world: &World, lens: &Lens, id: OrganismId) -> Option<Card> {
    let (rules, palette) = (world.resource::<Rules>(), Palette::new(world, lens));
    let table = &palette.judge.table;
    let row = table.row(id)?;
    let (body, record, genome) = (&table.bodies[row], &table.records[row], &table.genomes[row]);
    let wiring = Wiring::of(genome, &rules.repertoire);
    let (mut working, mut idle): (Vec<_>, Vec<_>) =
        rules.repertoire.synapses(genome).partition(|each| wiring.uses(each));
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
        facts.push(Fact::new("Species", &world.resource::<Taxonomy<Genome>>().get(record.species).name));
        facts.push(Fact::new("If the round ends now", outlook));
    }
    facts.push(Fact::new("Synapses", counts));
    let list =
        |synapses: &[Synapse], most| Section::Facts(synapses.iter().take(most).map(|s| line(s, rules)).collect());
    let brief =
        vec![Section::Facts(facts.clone()), Section::Heading("Strongest synapses"), list(&working, BRIEF_SYNAPSES)];

    let (site, facing) = (body.site, Heading::NAMES[body.heading.number()]);
    facts.push(Fact::new("Site", format!("{}, {}, facing {facing}", site.0, site.1)));
    let neurons: Vec<_> = world.resource::<Circuits>().neurons(row, &table.brains[row]).map(level::real).collect();
    let senses = &sensing::senses_of(world, row);
    let graph = Thought { senses, neurons: &neurons, rules, wiring: &wiring, synapses: &working }.graph();
    let mut full = vec![Section::Facts(facts), Section::Heading("Brain"), Section::Graph(graph)];
    full.extend([Section::Heading("Synapses"), list(&working, MOST_SYNAPSES)]);
    if !idle.is_empty() {
        idle.sort_by_key(|synapse| (synapse.source, synapse.target));
        full.extend([Section::Heading("Synapses that reach no action"), list(&idle, MOST_SYNAPSES)]);
    }
    Some(Card {
        id,
        species: body.alive.then_some(record.species),
        title: title.to_owned(),
        colour: palette.colour(row),
        at: drawing::place(body, rules.size(), lens),
        radius: 0.5,
        alive: body.alive,
        brief,
        full,
    })
}

pub fn name(node: Node) -> String {
    match node {
        Node::Sensor(sensor) => <&str>::from(sensor).to_owned(),
        Node::Neuron(number) => format!("n{number}"),
        Node::Action(action) => <&str>::from(action).to_owned(),
    }
}

pub fn line(synapse: &Synapse, rules: &Rules) -> Fact {
    let weight = genome::strength(synapse.weight) * rules.max_weight;
    Fact::new(format!("{} › {}", name(synapse.source), name(synapse.target)), format!("{weight:+.2}"))
}

/// What is going through one brain.
struct Thought<'a> {
    senses: &'a [f32],
    neurons: &'a [f32],
    rules: &'a Rules,
    wiring: &'a Wiring,
    /// Those that work, strongest first.
    synapses: &'a [Synapse],
}

impl Thought<'_> {
    fn value(&self, node: Node) -> f32 {
        match node {
            Node::Sensor(sensor) => self.senses[sensor as usize],
            Node::Neuron(number) if self.wiring.active.holds(number) => {
                self.neurons[usize::from(self.wiring.active.rank(number))]
            }
            Node::Neuron(_) => self.rules.resting_value,
            Node::Action(_) => {
                let inputs = self.synapses.iter().filter(|synapse| synapse.target == node);
                let sum: f32 = inputs.map(|input| self.value(input.source) * genome::strength(input.weight)).sum();
                libm::tanhf(sum * self.rules.max_weight)
            }
        }
    }

    fn graph(&self) -> Graph {
        graph(&self.synapses[..self.synapses.len().min(MOST_SYNAPSES)], self.wiring, |node| self.value(node))
    }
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
        *weights.entry((index(synapse.source), index(synapse.target))).or_default() += genome::strength(synapse.weight);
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
    Graph {
        columns: &["senses", "inner", "actions"],
        nodes: nodes.iter().map(describe).collect(),
        edges: weights.into_iter().map(edge).collect(),
        marked: None,
    }
}
