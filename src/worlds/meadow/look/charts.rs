//! The meadow's charts, and what its journal notes.

use super::views::{CARRION, EGG, PLANT, PREDATOR, PREY};
use crate::{
    prelude::*,
    worlds::meadow::state::{Gene, Genome},
};

const ANIMALS: &[(&str, &str, Rgba)] = &[("prey", "prey", PREY), ("predators", "predators", PREDATOR)];

pub const CHARTS: ChartSpecs = ChartSpecs {
    charts: &[
        Chart { title: "Population", form: ChartForm::Lines, traces: ANIMALS },
        Chart { title: "Predators against prey", form: ChartForm::Orbit, traces: ANIMALS },
        Chart {
            title: "Food",
            form: ChartForm::Lines,
            traces: &[("plants", "plants", PLANT), ("carrion", "carrion", CARRION), ("eggs", "eggs", EGG)],
        },
        Chart {
            title: "Energy",
            form: ChartForm::Rates,
            traces: &[
                ("from_plants", "plants", PLANT),
                ("from_prey", "prey", PREY),
                ("from_eggs", "eggs", EGG),
                ("from_carrion", "carrion", CARRION),
            ],
        },
        Chart::BIRTHS,
        Chart {
            title: "Deaths",
            form: ChartForm::Rates,
            traces: &[
                ("deaths_eaten", "eaten", PREDATOR),
                ("deaths_starved", "starved", Rgba::hex(0xF2C94C)),
                ("deaths_old", "old", Rgba::hex(0x9FB7D4)),
                Chart::STRUCK,
            ],
        },
        Chart::SPECIES,
        Chart::DIVERSITY,
    ],
    populations: &[("prey", "prey"), ("predators", "predators")],
    milestones: &[
        Milestone { metric: "deaths_eaten", reaches: 1.0, text: "The first kill: a predator catches its prey." },
        Milestone { metric: "matings", reaches: 1.0, text: "The first two animals mate." },
        Milestone { metric: "pheromones", reaches: 1.0, text: "The first trail is laid to food." },
    ],
};

pub fn traits(genome: &Genome) -> GeneValues {
    Gene::of(genome.role).map(|gene| (gene.spec().name.into(), genome.get(gene))).collect()
}
