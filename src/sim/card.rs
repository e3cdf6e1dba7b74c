//! What there is to read about one organism.

use bevy::math::Vec2;

use super::{Genotype, Graph, OrganismId, Rgba, SpeciesId};

/// A description of one organism, for the hover tip and the inspector.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// The organism.
    pub id: OrganismId,
    /// Its species, if it is of one.
    pub species: Option<SpeciesId>,
    /// What to call it.
    pub title: String,
    /// Its colour in the current view.
    pub colour: Rgba,
    /// Where it is drawn.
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

impl Card {
    /// The card of a living organism of no species, which lists its genes. `circle` is its centre and radius.
    pub fn of_genes(id: OrganismId, title: &str, colour: Rgba, circle: (Vec2, f32), genome: &impl Genotype) -> Self {
        let (genes, (at, radius)) = (vec![Section::Facts(genome.genes())], circle);
        Self {
            id,
            species: None,
            title: title.into(),
            colour,
            at,
            radius,
            alive: true,
            brief: genes.clone(),
            full: genes,
        }
    }
}

/// A part of a [`Card`].
#[derive(Clone, Debug, PartialEq)]
pub enum Section {
    /// The heading of what follows.
    Heading(&'static str),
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
#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone, Debug, PartialEq)]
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
    format!("{sign}{}", indicatif::HumanCount(number.unsigned_abs() as u64))
}
