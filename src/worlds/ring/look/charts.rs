//! The ring's charts, and what its journal notes.

use super::{views::*, *};

const ANIMALS: &[(&str, &str, Rgba)] = &[("grazers", "grazers", GRAZER), ("meat_eaters", "meat eaters", HUNTER)];

pub const CHARTS: ChartSpecs = ChartSpecs {
    charts: &[
        Chart::lines("Population", ANIMALS),
        Chart { title: "Meat eaters against grazers", form: ChartForm::Orbit, traces: ANIMALS },
        Chart::lines("Food", &[("plants", "plants", PLANT), ("corpses", "corpses", CORPSE)]),
        Chart::rates("Energy", &[("from_plants", "plants", PLANT), ("from_meat", "meat", HUNTER)]),
        Chart::BIRTHS,
        Chart::rates("Deaths", &[Chart::STARVED, ("deaths_killed", "killed", HUNTER), Chart::STRUCK]),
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
