//! All that animals can sense, and where it lies.

use super::*;
use crate::{spatial::*, storage::*};

pub struct Surroundings<'a> {
    pub params: &'a Params,
    pub gazing: RandomStream,
    /// By [`Role`].
    pub animals: [Layer<'a, Animal>; 2],
    pub ids: &'a [OrganismId],
    pub positions: &'a [Position],
    pub vitals: &'a [Vitals],
    pub phenotypes: &'a [Phenotype],
    pub plants: ThingsRef<'a, Plant>,
    pub eggs: ThingsRef<'a, Egg>,
    pub carrion: ThingsRef<'a, Carrion>,
    pub marks: ThingsRef<'a, Mark>,
}

/// Where one animal looks, and the nearest of each thing that it finds.
#[derive(Clone, Copy, Default)]
pub struct Sights {
    /// As in [`Percept::gaze`].
    pub gaze: i8,
    pub facing: Vec2,
    /// Of its own kind: one in view of its species, one of another, and one on any side.
    pub company: [Found<Row<Animal>>; 3],
    pub plant: Found<Row<Thing<Plant>>>,
    pub predator: Found<Row<Animal>>,
}

impl SensesFootprint<Animal, Sights> for Surroundings<'_> {
    /// Where it looks for company, and for food.
    #[inline(always)]
    fn of_looking(&self, row: Row<Animal>) -> [Area<'_>; 2] {
        let (at, own, [prey, predators]) = (self.positions[row].at, &self.phenotypes[row], &self.animals);
        let (company, food, range) = match self.vitals[row].role {
            Some(Role::Predator) => (predators.index(), prey.index(), own.alert_range),
            _ => (prey.index(), self.plants.index(), own.food_vision),
        };
        [company.around(at, own.food_vision), food.around(at, range).untagged()]
    }

    /// The one that it may touch, and the scraps that a predator with no quarry will look at.
    #[inline(always)]
    fn of_noting(&self, row: Row<Animal>, sights: &Sights) -> impl Footprint {
        let (at, range) = (self.positions[row].at, self.phenotypes[row].food_vision);
        let scraps = (self.carrion.index().around(at, range).untagged(), self.eggs.index().around(at, range));
        let is_predator = self.vitals[row].role == Some(Role::Predator);
        (Span::of(self.phenotypes, sights.company[2].which.index(), 1), is_predator.then_some(scraps))
    }

    #[inline(always)]
    fn of_rows(&self, first: usize, count: usize) -> (impl Footprint, impl Footprint) {
        let changing =
            (Span::of(self.vitals, first, count).for_later(), Span::of(self.positions, first, count).for_later());
        (Span::of(self.phenotypes, first, count).for_later(), (changing, Span::of(self.ids, first, count).for_later()))
    }
}
