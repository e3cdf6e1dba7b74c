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
    /// What is drawn.
    pub traces: &'static [Trace],
}

/// A metric, its name in a chart's key, and its colour.
type Trace = (&'static str, &'static str, Rgba);

impl Chart {
    /// For a world with running totals of `births` and `arrivals`.
    pub const BIRTHS: Self =
        Self::rates("Births", &[("births", "born", Rgba::hex(0xF79AD3)), ("arrivals", "arrived", Rgba::hex(0x9FB7D4))]);
    /// The trace of those who run out of energy, for a chart of deaths.
    pub const STARVED: Trace = ("deaths_starved", "starved", Rgba::hex(0xF2C94C));
    /// The trace of those who are killed from outside, for a chart of deaths.
    pub const STRUCK: Trace = ("deaths_struck", "struck", Rgba::hex(0xF0F0F0));
    /// For a world that counts its `species`.
    pub const SPECIES: Self = Self::lines("Living species", &[("species", "species", Rgba::hex(0x5FD8C4))]);
    /// For a world that measures its `diversity`.
    pub const DIVERSITY: Self = Self::lines("Diversity", &[("diversity", "diversity", Rgba::hex(0xB98CFF))]);

    /// A chart of [`ChartForm::Lines`].
    pub const fn lines(title: &'static str, traces: &'static [Trace]) -> Self {
        Self { title, form: ChartForm::Lines, traces }
    }

    /// A chart of [`ChartForm::Rates`].
    pub const fn rates(title: &'static str, traces: &'static [Trace]) -> Self {
        Self { title, form: ChartForm::Rates, traces }
    }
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
