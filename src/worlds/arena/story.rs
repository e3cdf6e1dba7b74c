//! The arena's charts, and what its journal notes.

use bevy::prelude::*;

use super::{
    genome::{self, Genome},
    inspection,
    rules::Rules,
    views::{DOOMED, SAFE, SCENT},
    wiring::Node,
};
use crate::sim::{Chart, Fact, Form, Milestone, Rgba, Story, Traits};

pub const STORY: Story = Story {
    charts: &[
        Chart { title: "Share that survive", form: Form::Lines, traces: &[("survival", "survival", SAFE)] },
        Chart::DIVERSITY,
        Chart::SPECIES,
        Chart {
            title: "Fates",
            form: Form::Rates,
            traces: &[
                ("deaths_old", "bred", SAFE),
                ("deaths_unfit", "failed", DOOMED),
                ("deaths_killed", "killed", Rgba::hex(0xF2C94C)),
                ("deaths_radiation", "irradiated", SCENT),
                Chart::STRUCK,
            ],
        },
        Chart { title: "Population", form: Form::Lines, traces: &[("creatures", "creatures", Rgba::hex(0x6CC4FF))] },
        Chart::BIRTHS,
    ],
    populations: &[],
    milestones: &[
        Milestone { metric: "deaths_killed", reaches: 1.0, text: "The first creature kills another." },
        Milestone { metric: "survival", reaches: 0.5, text: "For the first time, half of a generation survives." },
        Milestone { metric: "survival", reaches: 0.9, text: "For the first time, nine in ten survive." },
    ],
};

/// The summed weight of the synapses to each action, and of those from each sensor.
pub fn traits(world: &World, genome: &Genome) -> Traits {
    let rules = world.resource::<Rules>();
    let synapses: Vec<_> = rules.repertoire.synapses(genome).collect();
    let weight = |node| {
        let joined = synapses.iter().filter(|synapse| synapse.source == node || synapse.target == node);
        joined.fold(0.0, |sum, synapse| sum + genome::strength(synapse.weight) * rules.max_weight)
    };
    let actions = rules.actions.iter().map(|&action| ("to", Node::Action(action)));
    let nodes = actions.chain(rules.sensors.iter().map(|&sensor| ("from", Node::Sensor(sensor))));
    nodes.map(|(way, node)| (format!("Weight {way} {}", inspection::name(node)).into(), weight(node))).collect()
}

pub fn genes(world: &World, genome: &Genome) -> Vec<Fact> {
    let rules = world.resource::<Rules>();
    rules.repertoire.synapses(genome).map(|synapse| inspection::line(&synapse, rules)).collect()
}
