//! The reef's charts, and what its journal notes.

use super::{
    look::colours::{ALGAE, BASKER, GRAZER, HUNTER, MEAT, SCAVENGER},
    *,
};

pub const CURVES: &[Curve] = &[
    Curve { metric: "grazers", colour: GRAZER },
    Curve { metric: "baskers", colour: BASKER },
    Curve { metric: "hunters", colour: HUNTER },
];

const WAYS: &[(&str, &str, Rgba)] = &[
    ("grazers", "grazers", GRAZER),
    ("hunters", "hunters", HUNTER),
    ("baskers", "baskers", BASKER),
    ("scavengers", "scavengers", SCAVENGER),
];
const PALE: Rgba = Rgba::hex(0x9FB7D4);
const AMBER: Rgba = Rgba::hex(0xF2C94C);

pub const CHARTS: ChartSpecs = ChartSpecs {
    charts: &[
        Chart::lines("Ways of life", WAYS),
        Chart { title: "Hunters against grazers", form: ChartForm::Orbit, traces: WAYS.split_at(2).0 },
        Chart::lines(
            "Defences of grazers",
            &[("grazers_armoured", "armoured", PALE), ("grazers_wary", "turn from jaws", GRAZER)],
        ),
        Chart::lines("Bodies and brains", &[("parts", "parts", AMBER), ("links", "links", PALE)]),
        Chart::rates(
            "Energy",
            &[
                ("from_algae", "algae", ALGAE),
                ("from_light", "light", BASKER),
                ("from_kills", "kills", HUNTER),
                ("from_carrion", "carrion", MEAT),
            ],
        ),
        Chart::lines(
            "Schooling",
            &[("grazer_alignment", "alignment", GRAZER), ("grazers_following", "follow kin", PALE)],
        ),
        Chart::BIRTHS,
        Chart::rates(
            "Deaths",
            &[
                ("deaths_eaten", "eaten", HUNTER),
                ("deaths_spined", "spined", GRAZER),
                Chart::STARVED,
                ("deaths_old", "old", PALE),
                Chart::STRUCK,
            ],
        ),
        Chart::SPECIES,
        Chart::DIVERSITY,
    ],
    populations: &[("animals", "animals"), ("grazers", "grazers")],
    milestones: &[],
};

pub fn traits(genome: &Genome) -> GeneValues {
    let numbers =
        [("size", genome.size), ("gut", genome.gut), ("gift", genome.gift), ("links", genome.links.len() as f32)];
    let parts = PartKind::VARIANTS.iter().map(|&kind| (kind.name(), genome.total(kind)));
    numbers.into_iter().chain(parts).map(|(name, value)| (name.into(), value)).collect()
}
