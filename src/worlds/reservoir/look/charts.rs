//! The reservoir's charts, and what its journal notes.

use super::{views::*, *};

pub const CURVES: &[Curve] = &[Curve { metric: "cells", colour: LIGHT }, Curve { metric: "organic", colour: ORGANIC }];

pub const CHARTS: ChartSpecs = ChartSpecs {
    charts: &[
        Chart::lines("Population", &[("cells", "cells", LIGHT)]),
        Chart::lines("Food", &[("organic", "organic matter", ORGANIC)]),
        Chart::rates(
            "Energy",
            &[("from_light", "light", LIGHT), ("from_minerals", "minerals", MINERALS), ("from_food", "food", FOOD)],
        ),
        Chart::BIRTHS,
        Chart::rates(
            "Deaths",
            &[
                ("deaths_eaten", "eaten", FOOD),
                Chart::STARVED,
                ("deaths_crowded", "crowded", Rgba::hex(0x9FB7D4)),
                Chart::STRUCK,
            ],
        ),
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
