//! What a world whose bodies evolve tells of them: its field guide, its food web, and lines of ancestors.
//!
//! A genome here is RON text, as in a history. The kind of world draws its portrait.

use serde::{Deserialize, Serialize};

use super::{Fact, Rgba};
use crate::basics::{OrganismId, Tick};

/// The field guide's page on one living body plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuidePage {
    /// What to call the plan.
    pub title: String,
    /// The colour of its way of life.
    pub colour: Rgba,
    /// Its body, in words.
    pub body: String,
    /// The number of the living that have it.
    pub members: usize,
    /// Their share of all the living, from 0 to 1.
    pub share: f32,
    /// One who is typical of them.
    pub example: OrganismId,
    /// The index of that one's island, among those that the guide is of.
    pub island: usize,
    /// That one's genome.
    pub genome: String,
    /// Their usual size, speed and so on.
    pub facts: Vec<Fact>,
    /// Where their energy comes from.
    pub diet: Vec<Portion>,
    /// What they do, the most telling first.
    pub habits: Vec<Habit>,
}

/// One part of a whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portion {
    /// What it is.
    pub name: String,
    /// Its colour.
    pub colour: Rgba,
    /// How much of it there is, in the same unit as the other parts.
    pub amount: f32,
}

/// Something that brains do when they are shown a thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Habit {
    /// What they do, such as "turns from jaws".
    pub words: String,
    /// The share of those tested that do it, from 0 to 1.
    pub share: f32,
}

/// Who has lately eaten whom.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FoodWeb {
    /// The number of ticks, up to the present, that it was measured over.
    pub ticks: Tick,
    /// The eaters and the eaten.
    pub nodes: Vec<WebNode>,
    /// What passes between them.
    pub flows: Vec<WebFlow>,
}

/// One sort of food or of eater in a [`FoodWeb`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WebNode {
    /// Its name.
    pub name: String,
    /// Its colour, which the flows from it have too.
    pub colour: Rgba,
    /// Where it is drawn: from 0 to 1 across, and then down.
    pub place: [f32; 2],
    /// Its number, if it is of organisms.
    pub members: Option<usize>,
    /// The genome of a typical one.
    pub genome: Option<String>,
}

/// One arrow of a [`FoodWeb`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WebFlow {
    /// The index of the node that is eaten.
    pub from: usize,
    /// The index of the node that eats, which may be the same.
    pub to: usize,
    /// The energy that the eaters take in, in a tick.
    pub energy: f32,
}

/// One organism in a line of descent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ancestor {
    /// The tick of its birth.
    pub born: Tick,
    /// The number of births between the first of the line and it.
    pub generation: u32,
    /// Its way of life, in words.
    pub title: String,
    /// The colour of that.
    pub colour: Rgba,
    /// How it differs from the one before, in a few words each.
    pub changes: Vec<String>,
    /// Its genome, or as much of it as a portrait needs.
    pub genome: String,
}
