//! What a world whose bodies evolve tells of them. Telling changes nothing.

use super::*;
use crate::view::{Ancestor, FoodWeb, GuidePage};

/// The firsts, the field guide, the food web and the ancestries of a kind of world.
///
/// `islands` is one world, or all those of a universe.
pub trait Story: Send + Sync {
    /// The names of all that is announced when it first takes hold.
    fn firsts(&self) -> Vec<&'static str>;

    /// Those of the firsts with these names that hold now.
    fn holding(&self, world: &World, names: &[&'static str]) -> Vec<First>;

    /// A page for each living body plan.
    fn field_guide(&self, islands: &[&World]) -> Vec<GuidePage>;

    /// Who has lately eaten whom.
    fn food_web(&self, islands: &[&World]) -> FoodWeb;

    /// The line of a living organism, from its earliest ancestor to itself.
    fn ancestry(&self, world: &World, id: OrganismId) -> Vec<Ancestor>;
}

/// Something new that has taken hold.
#[derive(Clone, Debug, PartialEq)]
pub struct First {
    /// One of [`Story::firsts`].
    pub name: &'static str,
    /// A sentence for the journal.
    pub text: String,
    /// A living organism that shows it.
    pub example: OrganismId,
}

impl Simulation {
    /// Those of the world's firsts that are wanted and hold now.
    pub fn firsts_holding(&self, wanted: impl Fn(&str) -> bool) -> Vec<First> {
        let Some(story) = self.kind.story else { return Vec::new() };
        let names: Vec<_> = story.firsts().into_iter().filter(|name| wanted(name)).collect();
        if names.is_empty() { Vec::new() } else { story.holding(&self.world, &names) }
    }

    /// A page for each living body plan, if the world has a story.
    pub fn field_guide(&self) -> Vec<GuidePage> {
        self.kind.story.map(|story| story.field_guide(&[&self.world])).unwrap_or_default()
    }

    /// Who has lately eaten whom, if the world has a story.
    pub fn food_web(&self) -> FoodWeb {
        self.kind.story.map(|story| story.food_web(&[&self.world])).unwrap_or_default()
    }

    /// The line of a living organism, from its earliest ancestor to itself, if the world has a story.
    pub fn ancestry(&self, id: OrganismId) -> Vec<Ancestor> {
        self.kind.story.map(|story| story.ancestry(&self.world, id)).unwrap_or_default()
    }
}
