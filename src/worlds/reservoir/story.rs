//! The reservoir's charts, and what its journal notes.

use super::views::{FOOD, LIGHT, MINERALS, ORGANIC};
use crate::sim::{Chart, Form, Milestone, Rgba, Story};

pub const STORY: Story = Story {
    charts: &[
        Chart { title: "Population", form: Form::Lines, traces: &[("cells", "cells", LIGHT)] },
        Chart { title: "Food", form: Form::Lines, traces: &[("organic", "organic matter", ORGANIC)] },
        Chart {
            title: "Energy by source",
            form: Form::Rates,
            traces: &[
                ("from_light", "light", LIGHT),
                ("from_minerals", "minerals", MINERALS),
                ("from_food", "food", FOOD),
            ],
        },
        Chart::BIRTHS,
        Chart {
            title: "Deaths by cause",
            form: Form::Rates,
            traces: &[
                ("deaths_eaten", "eaten", FOOD),
                ("deaths_starved", "starved", Rgba::hex(0xF2C94C)),
                ("deaths_crowded", "crowded", Rgba::hex(0x9FB7D4)),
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
