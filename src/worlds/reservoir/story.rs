//! The reservoir's charts, and what its journal notes.

use super::{
    genome::Command,
    tape::Tape,
    views::{FOOD, LIGHT, MINERALS, ORGANIC},
};
use crate::sim::{Chart, Form, Milestone, Rgba, Story, Traits};

pub const STORY: Story = Story {
    charts: &[
        Chart { title: "Population", form: Form::Lines, traces: &[("cells", "cells", LIGHT)] },
        Chart { title: "Food", form: Form::Lines, traces: &[("organic", "organic matter", ORGANIC)] },
        Chart {
            title: "Energy",
            form: Form::Rates,
            traces: &[
                ("from_light", "light", LIGHT),
                ("from_minerals", "minerals", MINERALS),
                ("from_food", "food", FOOD),
            ],
        },
        Chart::BIRTHS,
        Chart {
            title: "Deaths",
            form: Form::Rates,
            traces: &[
                ("deaths_eaten", "eaten", FOOD),
                ("deaths_starved", "starved", Rgba::hex(0xF2C94C)),
                ("deaths_crowded", "crowded", Rgba::hex(0x9FB7D4)),
                Chart::STRUCK,
            ],
        },
        Chart::SPECIES,
        Chart::DIVERSITY,
    ],
    populations: &[("cells", "cells")],
    milestones: &[
        Milestone { metric: "from_minerals", reaches: 1.0, text: "The first cell feeds on minerals." },
        Milestone { metric: "deaths_eaten", reaches: 1.0, text: "The first hunter: a cell eats a living cell." },
        Milestone { metric: "cells", reaches: 1000.0, text: "A thousand cells are alive." },
    ],
};

/// The names of the commands, in the order of their genes.
const COMMANDS: [&str; Command::Jump as usize + 1] = [
    "Idle genes",
    "Turning genes",
    "Moving genes",
    "Photosynthesis genes",
    "Mineral genes",
    "Eating genes",
    "Budding genes",
    "Mutating genes",
    "Sharing genes",
    "Touch genes",
    "Energy-sensing genes",
    "Depth-sensing genes",
    "Light-sensing genes",
    "Mineral-sensing genes",
    "Store-sensing genes",
    "Jump genes",
];

/// The number of genes for each command.
pub fn traits(tape: &Tape) -> Traits {
    let mut counts = COMMANDS.map(|name| (name.into(), 0.0));
    for &gene in &tape.0 {
        counts[Command::of(gene) as usize].1 += 1.0;
    }
    counts.into()
}
