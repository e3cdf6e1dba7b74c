//! What a world has to provide for its organisms to be handled one by one: by brushes, events and the editor.

use std::ops::RangeInclusive;

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};

use super::{Canvas, Dice, Model, OrganismId, Section, SpeciesId};

/// The part of a kind of world that works on single organisms, between ticks.
///
/// Genomes that are passed in have passed [`Model::check_genome`], and places are finite.
pub trait Handling: Model {
    /// The name of the world that its organisms are of.
    const NATIVE_WORLD: &'static str = Self::ABOUT.name;
    /// What a drought and a bloom do here, in a sentence each. A world with no food has neither, and no feeding.
    const WEATHER: Option<[&'static str; 2]> = None;
    /// Those of the world's tools that can be used as wide brushes.
    const WIDE_TOOLS: &'static [usize] = &[];

    /// Every living organism that has a genome, in any order.
    fn living(world: &World) -> impl Iterator<Item = Living>;

    /// The genome of one of them.
    fn genome(world: &World, organism: &Living) -> Self::Genome;

    /// Its species, if it is of one.
    fn species(_world: &World, _organism: &Living) -> Option<SpeciesId> {
        None
    }

    /// A genome in few bytes, as it travels between islands.
    fn pack(genome: &Self::Genome) -> Vec<u8> {
        postcard::to_stdvec(genome).expect("a genome is plain data")
    }

    /// Reads what [`Self::pack`] wrote.
    fn unpack(bytes: &[u8]) -> Result<Self::Genome, String> {
        postcard::from_bytes(bytes).map_err(|error| error.to_string())
    }

    /// Adds well-fed organisms that have no parent, each as near to its place as there is room.
    fn spawn(world: &mut World, arrivals: Vec<(Self::Genome, Vec2)>, dice: &mut Dice);

    /// Does one thing to each of some living organisms, which come oldest first.
    fn treat(world: &mut World, organisms: &[Living], treatment: Treatment<&Self::Genome>, dice: &mut Dice);

    /// Takes most of the food away at once.
    fn drought(_world: &mut World, _dice: &mut Dice) {}

    /// Adds plenty of food at once.
    fn bloom(_world: &mut World, _dice: &mut Dice) {}

    /// The place where organisms can be that a point of the picture stands for.
    fn aim(_world: &World, point: Vec2) -> Vec2 {
        point
    }

    /// Shows a genome on a sheet, and changes it as the user asks. `cursor` starts at 0, and is kept between calls.
    fn edit_genome(params: &Self::Params, genome: &mut Self::Genome, cursor: &mut usize, sheet: &mut dyn Sheet);

    /// Draws what a genome grows into, if there is anything to see, and gives the area that holds it.
    fn portrait(_params: &Self::Params, _genome: &Self::Genome, _canvas: &mut Canvas) -> Option<Rect> {
        None
    }
}

/// Works on a world between ticks, with what one of its systems could ask for.
pub fn with_access<P: SystemParam + 'static>(world: &mut World, act: impl FnOnce(P::Item<'_, '_>)) {
    let mut access = SystemState::<P>::new(world);
    act(access.get_mut(world).expect("a world's resources are never removed"));
    access.apply(world);
}

/// A living organism.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Living {
    /// Its id.
    pub id: OrganismId,
    /// Its place in the picture.
    pub at: Vec2,
    /// Where its world finds its data, until the world next changes. It decides nothing.
    pub row: usize,
}

/// Something done to an organism from outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Treatment<G> {
    /// It dies, and leaves what the dead leave.
    Kill,
    /// It vanishes.
    Remove,
    /// It is filled with energy.
    Feed,
    /// A few of its genes mutate. It stays in its species.
    Irradiate,
    /// It goes to a place, if there is room.
    Move(Vec2),
    /// It has this genome from now on, and is of the species that a spawned copy would be.
    Rewrite(G),
}

impl<G> Treatment<G> {
    /// The same treatment, with any genome in another form.
    pub(super) fn try_map<'a, H, E>(&'a self, change: impl FnOnce(&'a G) -> Result<H, E>) -> Result<Treatment<H>, E> {
        Ok(match self {
            Self::Kill => Treatment::Kill,
            Self::Remove => Treatment::Remove,
            Self::Feed => Treatment::Feed,
            Self::Irradiate => Treatment::Irradiate,
            Self::Move(to) => Treatment::Move(*to),
            Self::Rewrite(genome) => Treatment::Rewrite(change(genome)?),
        })
    }
}

/// The controls that a world lays its genome editor out with, from top to bottom.
pub trait Sheet {
    /// Shows a part of a card, and gives the index of the chip, reflex or edge that was just clicked.
    fn section(&mut self, section: &Section) -> Option<usize>;

    /// A sentence in small print.
    fn note(&mut self, text: &str);

    /// A number. It changes only when the user changes it.
    fn slider(&mut self, name: &str, value: &mut f32, range: RangeInclusive<f32>);

    /// A whole number. It changes only when the user changes it.
    fn whole(&mut self, name: &str, value: &mut u8, range: RangeInclusive<u8>);

    /// A choice between options, which gives the index of one that was just picked.
    fn choice(&mut self, name: &str, current: &str, options: &[String]) -> Option<usize>;

    /// A row of buttons, which gives the index of one that was just clicked.
    fn buttons(&mut self, texts: &[&str]) -> Option<usize>;
}
