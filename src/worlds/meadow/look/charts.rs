//! The meadow's charts, and what its journal notes.

use super::{views::*, *};

const ANIMALS: &[(&str, &str, Rgba)] = &[("prey", "prey", PREY), ("predators", "predators", PREDATOR)];

pub const CHARTS: ChartSpecs = ChartSpecs {
    charts: &[
        Chart::lines("Population", ANIMALS),
        Chart { title: "Predators against prey", form: ChartForm::Orbit, traces: ANIMALS },
        Chart::lines("Food", &[("plants", "plants", PLANT), ("carrion", "carrion", CARRION), ("eggs", "eggs", EGG)]),
        Chart::rates(
            "Energy",
            &[
                ("from_plants", "plants", PLANT),
                ("from_prey", "prey", PREY),
                ("from_eggs", "eggs", EGG),
                ("from_carrion", "carrion", CARRION),
            ],
        ),
        Chart::BIRTHS,
        Chart::rates(
            "Deaths",
            &[
                ("deaths_eaten", "eaten", PREDATOR),
                Chart::STARVED,
                ("deaths_old", "old", Rgba::hex(0x9FB7D4)),
                Chart::STRUCK,
            ],
        ),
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
