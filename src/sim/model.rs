//! What a world has to provide.

use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Canvas, Card, Fact, Genotype, Importer, Lens, Metric, OrganismId, Rgba, SavedEntity, Story, Tick, Traits, View,
    limits::Stock, universe::Parts,
};
use crate::{fault::Fault, params::Parameters};

/// A kind of world.
///
/// Each `World` passed in holds [`Self::Params`], a [`super::Clock`], [`super::Ids`],
/// [`super::Turns`] and a [`super::Taxonomy`] of [`Self::Genome`] as resources.
pub trait Model: Send + Sync + 'static {
    /// Its name, presets, tools and other fixed facts.
    const ABOUT: About;
    /// Its charts, and what its journal notes.
    const STORY: Story = Story { charts: &[], populations: &[], milestones: &[] };

    /// Its islands, if it is a universe.
    const PARTS: Option<&'static dyn Parts> = None;

    /// Its parameters, declared with [`crate::parameters`].
    type Params: Parameters + Resource + Clone + Default;
    /// Its genome.
    type Genome: Genotype;
    /// The saved form of all state that belongs to no entity.
    type Globals: Serialize + DeserializeOwned + Clone + Send + Sync;
    /// The saved form of one entity.
    type Saved: SavedEntity;

    /// Adds the rules, as a chain of `FixedUpdate` systems, and the resources that they need.
    fn plugin(app: &mut App);

    /// Checks what the range of each single parameter cannot.
    fn check_params(_params: &Self::Params) -> Result<(), Fault> {
        Ok(())
    }

    /// Makes the parameters of a save of an earlier format pass [`Self::check_params`], and mean what they meant.
    fn upgrade_params(_params: &mut Self::Params, _format: u32) {}

    /// Takes out of the other parameters whatever would overrule one that a user has just set, after so many rounds.
    fn give_way(_params: &mut Self::Params, _name: &str, _rounds: u64) {}

    /// How large a world with these parameters starts, so that a universe of too many is refused before it is made.
    fn extent(_params: &Self::Params) -> Extent {
        Extent { sites: 0, organisms: 0 }
    }

    /// Checks that a genome from outside suits a world with these parameters.
    fn check_genome(_params: &Self::Params, _genome: &Self::Genome) -> Result<(), String> {
        Ok(())
    }

    /// Makes the state of tick 0.
    fn populate(world: &mut World);

    /// Brings what is derived from the parameters up to date, after some changed in mid-run.
    fn retune(_world: &mut World) {}

    /// Uses one of [`About::tools`] at a finite place, which may be outside the world.
    fn use_tool(world: &mut World, tool: usize, at: Vec2);

    /// The state that belongs to no entity.
    fn save_globals(world: &World) -> Self::Globals;

    /// Every entity, in the order of their ids.
    fn save_entities(world: &World) -> impl Iterator<Item = Self::Saved>;

    /// Checks that a state from a file can be restored and run. Ids and species are already checked.
    fn check_state(
        _params: &Self::Params,
        _tick: Tick,
        _globals: &Self::Globals,
        _entities: &[Self::Saved],
    ) -> Result<(), Fault> {
        Ok(())
    }

    /// Rebuilds a checked state. The order of the entities must change nothing, and
    /// their species already count them.
    fn restore(world: &mut World, globals: Self::Globals, entities: Vec<Self::Saved>);

    /// Checks that counts match the entities, indexes are true and energy is accounted for.
    fn audit(_world: &World) -> Result<(), String> {
        Ok(())
    }

    /// The number of living organisms. It is asked every tick, so a large world keeps a count.
    fn population(world: &World) -> usize {
        Self::save_entities(world).count()
    }

    /// All else that can pile up, so that a run stops before its memory runs out. It is asked every tick.
    fn stocks(_world: &World) -> impl Iterator<Item = Stock> {
        std::iter::empty()
    }

    /// The number of rounds that have finished, if time runs in rounds that each make a generation.
    /// It is asked every tick, so it has to be quick.
    fn rounds(_world: &World) -> Option<u64> {
        None
    }

    /// The same, in a saved state.
    fn saved_rounds(_globals: &Self::Globals) -> Option<u64> {
        None
    }

    /// The same measures, in the same order, at every tick.
    fn metrics(world: &World) -> Vec<Metric>;

    /// The numbers whose spread is charted: the same ones, in the same order, for all genomes of one role.
    fn traits(_world: &World, _genome: &Self::Genome) -> Traits {
        Traits::new()
    }

    /// A genome's genes in words, which a world can make plainer from its parameters.
    fn genes(_world: &World, genome: &Self::Genome) -> Vec<Fact> {
        genome.genes()
    }

    /// The figures for the sidebar.
    fn figures(world: &World) -> Vec<Fact> {
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        let fact = |metric: Metric| Fact::measured(metric.name.replace('_', " "), metric.number().map(rounded));
        Self::metrics(world).into_iter().map(fact).collect()
    }

    /// The ways of colouring the world; at least one.
    fn views() -> Vec<View> {
        vec![View { name: "Natural".into(), help: "The world as it is.".into(), legend: Vec::new() }]
    }

    /// The rectangle that holds the whole picture.
    fn bounds(world: &World) -> Rect;

    /// What the window shows first.
    fn opening_area(world: &World) -> Rect {
        Self::bounds(world)
    }

    /// Draws what the lens sees, at a cost in proportion to that.
    fn draw(world: &World, lens: &Lens, canvas: &mut Canvas);

    /// The organism drawn at a place.
    fn pick(world: &World, lens: &Lens, at: Vec2) -> Option<OrganismId>;

    /// The card of an organism, if it still exists.
    fn inspect(world: &World, lens: &Lens, id: OrganismId) -> Option<Card>;
}

/// The size of a world at its start.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// Its sites and plants.
    pub sites: usize,
    /// Its organisms.
    pub organisms: usize,
}

/// The fixed facts about a kind of world.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// Its name in scenes, in lower case.
    pub name: &'static str,
    /// Its built-in scenes.
    pub presets: &'static [Preset],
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

/// Something that a click does to a world.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// Its name on the toolbar.
    pub name: &'static str,
    /// A sentence of help.
    pub help: &'static str,
    /// Its colour on the toolbar.
    pub colour: Rgba,
    /// The distance between uses along a drag, in the world's units.
    pub spacing: f32,
}

/// One line of the population chart.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    /// The name of the [`Metric`] that it follows.
    pub metric: &'static str,
    /// Its colour.
    pub colour: Rgba,
}
