//! What a world tells about itself, for the charts and the journal.

use std::borrow::Cow;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Rgba, Tick};

/// What is worth charting and noting in a kind of world. Species are charted and noted in every one.
#[derive(Clone, Copy, Debug)]
pub struct Story {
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
    pub form: Form,
    /// Each trace's metric, its name in the key, and its colour.
    pub traces: &'static [(&'static str, &'static str, Rgba)],
}

impl Chart {
    /// For a world with running totals of `births` and `arrivals`.
    pub const BIRTHS: Self = Self {
        title: "Births",
        form: Form::Rates,
        traces: &[("births", "born", Rgba::hex(0xF79AD3)), ("arrivals", "arrived", Rgba::hex(0x9FB7D4))],
    };
    /// The trace of those who are killed from outside, for a chart of deaths.
    pub const STRUCK: (&'static str, &'static str, Rgba) = ("deaths_struck", "struck", Rgba::hex(0xF0F0F0));
    /// For a world that counts its `species`.
    pub const SPECIES: Self =
        Self { title: "Living species", form: Form::Lines, traces: &[("species", "species", Rgba::hex(0x5FD8C4))] };
    /// For a world that measures its `diversity`.
    pub const DIVERSITY: Self =
        Self { title: "Diversity", form: Form::Lines, traces: &[("diversity", "diversity", Rgba::hex(0xB98CFF))] };
}

/// How a [`Chart`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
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
pub type Traits = Vec<(Cow<'static, str>, f32)>;

/// What an entry of the journal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    /// A first.
    Milestone,
    /// A species takes the lead.
    Dominance,
    /// A population falls steeply.
    Crash,
    /// A population, or a species that once led, dies out.
    Extinction,
    /// Something befalls the world, such as a gamma flash.
    Event,
    /// The user changes a parameter.
    Parameter,
    /// The user changes the world.
    Action,
}

/// Something that was done to a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Happening {
    /// When.
    pub tick: Tick,
    /// Its kind.
    pub topic: Topic,
    /// What it concerns. The journal joins those on one subject that follow each other closely.
    pub subject: String,
    /// A sentence for the journal.
    pub text: String,
}

impl Happening {
    pub(super) fn setting(tick: Tick, name: &str, value: &str) -> Self {
        let text = format!("{name} is set to {}.", crate::fault::excerpt(value.trim()));
        Self { tick, topic: Topic::Parameter, subject: name.to_owned(), text }
    }
}

/// What was done to the world in the last tick and the edits before it. It is not part of the state.
#[derive(Resource, Default)]
pub struct Happenings(pub(super) Vec<Happening>);

impl Happenings {
    /// Tells the journal of an event.
    pub fn announce(&mut self, tick: Tick, subject: &str, text: impl Into<String>) {
        self.0.push(Happening { tick, topic: Topic::Event, subject: subject.to_owned(), text: text.into() });
    }
}
