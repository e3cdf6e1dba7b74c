//! The reservoir's charts, and what its journal notes.

use super::views::{FOOD, LIGHT, MINERALS, ORGANIC};
use crate::prelude::*;

pub const CURVES: &[Curve] = &[Curve { metric: "cells", colour: LIGHT }, Curve { metric: "organic", colour: ORGANIC }];

pub const CHARTS: ChartSpecs = ChartSpecs {
    charts: &[
        Chart { title: "Population", form: ChartForm::Lines, traces: &[("cells", "cells", LIGHT)] },
        Chart { title: "Food", form: ChartForm::Lines, traces: &[("organic", "organic matter", ORGANIC)] },
        Chart {
            title: "Energy",
            form: ChartForm::Rates,
            traces: &[
                ("from_light", "light", LIGHT),
                ("from_minerals", "minerals", MINERALS),
                ("from_food", "food", FOOD),
            ],
        },
        Chart::BIRTHS,
        Chart {
            title: "Deaths",
            form: ChartForm::Rates,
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
