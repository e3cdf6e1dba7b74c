//! What there is to read about one organism.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Graph, Rgba};
use crate::basics::{
    OrganismId, SpeciesId,
    serde_with::{self, StaticStr},
};

/// A description of one organism, for the hover tip and the inspector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    /// The organism.
    pub id: OrganismId,
    /// Its species, if it is of one.
    pub species: Option<SpeciesId>,
    /// What to call it.
    pub title: String,
    /// Its colour in the current view.
    pub colour: Rgba,
    /// Where it is drawn.
    #[serde(with = "serde_with::point")]
    pub at: Vec2,
    /// The radius of a circle that holds it.
    pub radius: f32,
    /// Whether it is alive. A selected organism keeps its last living card.
    pub alive: bool,
    /// What the hover tip shows: its genes, and little else.
    pub brief: Vec<Section>,
    /// What the inspector shows.
    pub full: Vec<Section>,
}

/// A part of an [`Inspection`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Section {
    /// The heading of what follows.
    Heading(#[serde(with = "serde_with::name")] StaticStr),
    /// A network, such as a brain.
    Graph(Graph),
    /// A table of names and values.
    Facts(Vec<Fact>),
    /// Small coloured boxes, so many to a row.
    Chips(usize, Vec<Chip>),
    /// Rules of behaviour, one to a row.
    Reflexes(Vec<Reflex>),
}

/// A named value, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    /// What it is.
    pub name: String,
    /// Its value, with any unit.
    pub value: String,
}

impl Fact {
    /// A fact from anything printable.
    pub fn new(name: impl Into<String>, value: impl ToString) -> Self {
        Self { name: name.into(), value: value.to_string() }
    }

    /// A fact that is a dash while there is nobody to measure.
    pub fn measured(name: impl Into<String>, value: Option<impl ToString>) -> Self {
        Self::new(name, value.map_or_else(|| "–".to_owned(), |value| value.to_string()))
    }

    /// A share from 0 to 1, if it has been measured, in whole per cent.
    pub fn percent(name: impl Into<String>, share: Option<f64>) -> Self {
        Self::measured(name, share.map(|share| format!("{:.0}%", 100.0 * share)))
    }
}

/// A few letters in a coloured box: one gene of a tape, say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chip {
    /// The letters.
    pub text: String,
    /// The long form, shown on hover.
    pub help: String,
    /// The colour of the box.
    pub colour: Rgba,
    /// Whether it stands out from the rest.
    pub marked: bool,
}

/// What an organism does in some case, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reflex {
    /// The case.
    pub cause: String,
    /// What it does then.
    pub effect: String,
    /// How much this counts against its other reflexes.
    pub strength: String,
    /// Whether it stands out from the rest.
    pub marked: bool,
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl TryInto<i128>) -> String {
    let number = number.try_into().unwrap_or(i128::MAX);
    let sign = if number < 0 { "-" } else { "" };
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
}

/// A text with a capital at its start.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
