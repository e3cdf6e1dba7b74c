//! The arena's charts, and what its journal notes.

use super::{
    inspection,
    views::{DOOMED, SAFE, SCENT},
};
use crate::{
    prelude::*,
    worlds::arena::state::{ActiveParams, Genome, Node},
};

pub const CURVES: &[Curve] =
    &[Curve { metric: "survival", colour: SAFE }, Curve { metric: "diversity", colour: Rgba::hex(0xB98CFF) }];

pub const CHARTS: ChartSpecs = ChartSpecs {
    charts: &[
        Chart { title: "Share that survive", form: ChartForm::Lines, traces: &[("survival", "survival", SAFE)] },
        Chart::DIVERSITY,
        Chart::SPECIES,
        Chart {
            title: "Fates",
            form: ChartForm::Rates,
            traces: &[
                ("deaths_old", "bred", SAFE),
                ("deaths_unfit", "failed", DOOMED),
                ("deaths_killed", "killed", Rgba::hex(0xF2C94C)),
                ("deaths_radiation", "irradiated", SCENT),
                Chart::STRUCK,
            ],
        },
        Chart {
            title: "Population",
            form: ChartForm::Lines,
            traces: &[("creatures", "creatures", Rgba::hex(0x6CC4FF))],
        },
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
pub fn traits(world: &World, genome: &Genome) -> GeneValues {
    let params = world.resource::<ActiveParams>();
    let synapses: Vec<_> = params.code.synapses(genome).collect();
    let weight = |node| {
        let joined = synapses.iter().filter(|synapse| synapse.source == node || synapse.target == node);
        joined.fold(0.0, |sum, synapse| sum + synapse.strength() * params.max_weight)
    };
    let actions = params.actions.iter().map(|&action| ("to", Node::Action(action)));
    let nodes = actions.chain(params.sensors.iter().map(|&sensor| ("from", Node::Sensor(sensor))));
    nodes.map(|(way, node)| (format!("Weight {way} {}", inspection::name(node)).into(), weight(node))).collect()
}

pub fn genes(world: &World, genome: &Genome) -> Vec<Fact> {
    let params = world.resource::<ActiveParams>();
    params.code.synapses(genome).map(|synapse| inspection::line(&synapse, params)).collect()
}
