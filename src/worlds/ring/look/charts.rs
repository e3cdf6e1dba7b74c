//! The ring's charts, and what its journal notes.

use super::views::{CORPSE, GRAZER, HUNTER, PLANT};
use crate::{
    prelude::*,
    worlds::ring::{rules::senses, state::Genome},
};

const ANIMALS: &[(&str, &str, Rgba)] = &[("grazers", "grazers", GRAZER), ("meat_eaters", "meat eaters", HUNTER)];

pub const CHARTS: ChartSpecs = ChartSpecs {
    charts: &[
        Chart { title: "Population", form: ChartForm::Lines, traces: ANIMALS },
        Chart { title: "Meat eaters against grazers", form: ChartForm::Orbit, traces: ANIMALS },
        Chart {
            title: "Food",
            form: ChartForm::Lines,
            traces: &[("plants", "plants", PLANT), ("corpses", "corpses", CORPSE)],
        },
        Chart {
            title: "Energy",
            form: ChartForm::Rates,
            traces: &[("from_plants", "plants", PLANT), ("from_meat", "meat", HUNTER)],
        },
        Chart::BIRTHS,
        Chart {
            title: "Deaths",
            form: ChartForm::Rates,
            traces: &[
                ("deaths_starved", "starved", Rgba::hex(0xF2C94C)),
                ("deaths_killed", "killed", HUNTER),
                Chart::STRUCK,
            ],
        },
        Chart::SPECIES,
        Chart::DIVERSITY,
    ],
    populations: &[("grazers", "grazers"), ("meat_eaters", "meat eaters")],
    milestones: &[
        Milestone { metric: "births", reaches: 1.0, text: "The first animal is born to a parent." },
        Milestone { metric: "deaths_killed", reaches: 1.0, text: "The first hunter: an animal kills another." },
        Milestone {
            metric: "generations",
            reaches: 10.0,
            text: "Life has taken hold: the living have ten generations behind them.",
        },
    ],
};

pub fn traits(genome: &Genome) -> GeneValues {
    let look = [("Size", genome.look.size), ("Type", genome.look.kind), ("Shape", genome.look.shape)];
    let mut traits: GeneValues = look.map(|(name, value)| (name.into(), value.into())).into();
    for (tracts, sense) in genome.senses.iter().zip(senses::BUILT_IN) {
        let affinity = tracts.iter().map(|tract| f32::from(tract.affinity)).sum::<f32>() / tracts.len().max(1) as f32;
        traits.push((format!("Number of {} tracts", sense.name).into(), tracts.len() as f32));
        traits.push((format!("Affinity of {} tracts", sense.name).into(), affinity));
    }
    traits
}
