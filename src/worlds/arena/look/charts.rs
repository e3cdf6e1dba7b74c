//! The arena's charts, and what its journal notes.

use super::{views::*, *};

pub const CURVES: &[Curve] =
    &[Curve { metric: "survival", colour: SAFE }, Curve { metric: "diversity", colour: Rgba::hex(0xB98CFF) }];

pub const CHARTS: ChartSpecs = ChartSpecs {
    charts: &[
        Chart::lines("Share that survive", &[("survival", "survival", SAFE)]),
        Chart::DIVERSITY,
        Chart::SPECIES,
        Chart::rates(
            "Fates",
            &[
                ("deaths_old", "bred", SAFE),
                ("deaths_unfit", "failed", DOOMED),
                ("deaths_killed", "killed", Rgba::hex(0xF2C94C)),
                ("deaths_radiation", "irradiated", SCENT),
                Chart::STRUCK,
            ],
        ),
        Chart::lines("Population", &[("creatures", "creatures", Rgba::hex(0x6CC4FF))]),
        Chart::BIRTHS,
    ],
    populations: &[],
    milestones: &[
        Milestone { metric: "deaths_killed", reaches: 1.0, text: "The first creature kills another." },
        Milestone { metric: "survival", reaches: 0.5, text: "For the first time, half of a generation survives." },
        Milestone { metric: "survival", reaches: 0.9, text: "For the first time, nine in ten survive." },
    ],
};
