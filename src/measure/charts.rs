//! What a world tells about itself, for the charts and for what the journal notes by itself.

use std::borrow::Cow;

use crate::view::Rgba;

/// What is worth charting and noting in a kind of world. Species are charted and noted in every one.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChartSpecs {
    /// Its charts.
    pub charts: &'static [Chart],
    /// The populations whose crashes and ends are noted: each one's metric, and its members in the plural.
    pub populations: &'static [(&'static str, &'static str)],
    /// What is noted the first time that it happens.
    pub milestones: &'static [Milestone],
}

/// Some metrics that belong in one picture.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    /// Its name.
    pub title: &'static str,
    /// How its traces are drawn.
    pub form: ChartForm,
    /// Each trace's metric, its name in the key, and its colour.
    pub traces: &'static [(&'static str, &'static str, Rgba)],
}

impl Chart {
    /// For a world with running totals of `births` and `arrivals`.
    pub const BIRTHS: Self = Self {
        title: "Births",
        form: ChartForm::Rates,
        traces: &[("births", "born", Rgba::hex(0xF79AD3)), ("arrivals", "arrived", Rgba::hex(0x9FB7D4))],
    };
    /// The trace of those who are killed from outside, for a chart of deaths.
    pub const STRUCK: (&'static str, &'static str, Rgba) = ("deaths_struck", "struck", Rgba::hex(0xF0F0F0));
    /// For a world that counts its `species`.
    pub const SPECIES: Self = Self {
        title: "Living species",
        form: ChartForm::Lines,
        traces: &[("species", "species", Rgba::hex(0x5FD8C4))],
    };
    /// For a world that measures its `diversity`.
    pub const DIVERSITY: Self =
        Self { title: "Diversity", form: ChartForm::Lines, traces: &[("diversity", "diversity", Rgba::hex(0xB98CFF))] };
}

/// How a [`Chart`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChartForm {
    /// Each metric is a line over time.
    Lines,
    /// The metrics are running totals, and their growth in a tick is stacked over time.
    Rates,
    /// The second metric against the first.
    Orbit,
    /// Five traces, of which the middle one is a line and the others bound two bands about it.
    Spread,
}

/// A value that a metric reaches.
#[derive(Clone, Copy, Debug)]
pub struct Milestone {
    /// The metric's name.
    pub metric: &'static str,
    /// The value.
    pub reaches: f64,
    /// A sentence for the journal.
    pub text: &'static str,
}

/// Some numbers that describe a genome, each with its name.
pub type GeneValues = Vec<(Cow<'static, str>, f32)>;

/// One line of the population chart.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    /// The name of the metric that it follows.
    pub metric: &'static str,
    /// Its colour.
    pub colour: Rgba,
}
