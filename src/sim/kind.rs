//! A kind of world as one value, so that the rest of the program handles all worlds alike.

use std::{marker::PhantomData, ops::Deref};

use super::{
    any_model::{AnyModel, Erased},
    *,
};
use crate::measure::{Chart, ChartForm, Curve};

/// A kind of world. There are few, and each lasts as long as the program.
pub type Kind = &'static WorldKind;

/// All that a kind of world provides. It dereferences to the parts of its `Model` and `Organisms` that need their types.
pub struct WorldKind {
    /// Its name, presets and other fixed facts.
    pub about: About,
    /// Its charts, and what its journal notes.
    pub charts: ChartSpecs,
    /// How it is drawn.
    pub look: &'static dyn Look,
    /// What it counts.
    pub measures: &'static dyn Measures,
    /// What the pointer does to it.
    pub tools: &'static dyn Tools,
    /// What tells of its bodies, if they evolve.
    pub story: Option<&'static dyn Story>,
    /// What takes it apart, if it holds whole worlds.
    pub(crate) parts: Option<Box<dyn Any + Send + Sync>>,
    model: &'static dyn AnyModel,
}

#[derive(Resource)]
pub(super) struct OwnKind(pub Kind);

impl WorldKind {
    /// Gathers the traits of a world.
    pub fn new<M: Organisms + Look + Measures + Tools>(world: &'static M) -> Self {
        let (about, mut charts) = (M::ABOUT, world.charts());
        if charts.charts.is_empty() {
            let chart = |&Curve { metric, colour }| Chart {
                title: metric,
                form: ChartForm::Lines,
                traces: vec![(metric, metric, colour)].leak(),
            };
            charts.charts = Vec::from_iter(about.curves.iter().map(chart)).leak();
        }
        let model = &Erased::<M>(PhantomData);
        Self { about, charts, look: world, measures: world, tools: world, story: world.story(), parts: None, model }
    }

    /// The kind of a running world.
    pub fn of(world: &World) -> Kind {
        world.resource::<OwnKind>().0
    }
}

impl Deref for WorldKind {
    type Target = dyn AnyModel;

    fn deref(&self) -> &Self::Target {
        self.model
    }
}

/// The fixed facts about a kind of world.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// Its name in scenes, in lower case.
    pub name: &'static str,
    /// Its built-in scenes.
    pub presets: &'static [Preset],
    /// Its built-in universes.
    pub universes: &'static [Preset],
    /// The reader of another program's files, if it has one.
    pub importer: Option<Importer>,
    /// What the pointer can do. The first three are on the left, right and middle buttons.
    pub tools: &'static [Tool],
    /// The names of the parts of the picture that can be hidden.
    pub layers: &'static [&'static str],
    /// What the population chart shows.
    pub curves: &'static [Curve],
    /// Ticks a second at normal speed.
    pub pace: f32,
}

impl About {
    /// What to fill in where a world has nothing to say.
    pub const PLAIN: Self = Self {
        name: "",
        presets: &[],
        universes: &[],
        importer: None,
        tools: &[],
        layers: &[],
        curves: &[],
        pace: 60.0,
    };
}

/// A built-in scene.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    /// Its name, such as `reservoir/default`.
    pub name: &'static str,
    /// The text of its file.
    pub ron: &'static str,
}

/// The [`Preset`]s of a world, from the files of these names in its folder under `presets/`.
#[macro_export]
macro_rules! presets {
    ($world:literal: $($name:literal),+ $(,)?) => {
        &[$($crate::sim::Preset {
            name: concat!($world, "/", $name),
            ron: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/presets/", $world, "/", $name, ".ron")),
        }),+]
    };
}
