//! The smallest arenas that show each rule.

mod actions;
mod brains;
mod challenges;
mod generations;
mod sensors;

use strum::VariantArray;

use super::{
    Arena,
    rules::{
        births::{self, Newborn},
        changes, rounds,
    },
    state::*,
    tools::ToolKind,
};
use crate::{Edit, Scene, Simulation, prelude::*, worlds};

const NORTH: u8 = 0;
const NORTH_EAST: u8 = 1;
const EAST: u8 = 2;
const WEST: u8 = 6;

/// A neuron that nothing feeds, so that it always gives the resting value of 1.
const ALWAYS: Node = Node::Neuron(2);

/// A source, a target, and a weight from -16 to 16.
type Wire = (Node, Node, f32);

/// A synapse that drives an action for certain.
fn always(action: Action) -> Wire {
    (ALWAYS, Node::Action(action), 16.0)
}

/// A grid with every sensor and action on offer, no safe area, and a round too long to end.
fn bare(width: u16, height: u16) -> Params {
    Params {
        width,
        height,
        population: 1,
        steps: 100_000,
        safe_areas: Vec::new(),
        sensors: Sensor::VARIANTS.into(),
        actions: Action::VARIANTS.into(),
        max_weight: 16.0,
        resting_value: 1.0,
        brush_radius: 0.0,
        ..Params::default()
    }
}

struct Stage(Simulation);

impl Stage {
    fn populated(params: Params) -> Self {
        Self(Simulation::new(Scene::new(worlds::named(Arena::ABOUT.name).unwrap(), Box::new(params), None).unwrap()))
    }

    fn empty(params: Params) -> Self {
        let mut stage = Self::populated(params);
        let world = stage.0.world();
        rounds::retire(world, &[]);
        changes::enact(world);
        births::replace_all(world, Vec::new());
        worlds::named(Arena::ABOUT.name).unwrap().settle_species(world);
        stage
    }

    /// Adds a creature. With no synapses it gets one that reaches no action.
    fn with(mut self, (x, y): (u16, u16), heading: u8, wires: &[Wire]) -> Self {
        let world = self.0.world();
        let code = &world.resource::<ActiveParams>().code;
        let gene = |&(source, target, weight): &Wire| code.gene(source, target, (weight * 2048.0) as i16).unwrap();
        let wires = if wires.is_empty() { &[(ALWAYS, ALWAYS, 0.0)] } else { wires };
        let (genome, row) = (Genome(wires.iter().map(gene).collect()), CreatureColumns::of(world).ids.len());
        births::add(world, vec![Newborn { genome, parent: None, site: Site(x, y) }]);
        with_access::<Pool<Creature>>(world, |mut creatures| {
            creatures.write().bodies[row].heading = Heading::numbered(heading)
        });
        self
    }

    fn with_idlers(self, sites: &[(u16, u16)]) -> Self {
        sites.iter().fold(self, |stage, &site| stage.with(site, NORTH, &[]))
    }

    fn using(mut self, tool: ToolKind, (x, y): (u16, u16)) -> Self {
        let at = self.0.world().resource::<ActiveParams>().size().in_picture(Site(x, y));
        self.0.apply(&Edit::Use { tool: tool as usize, at }).unwrap();
        self
    }

    fn after(mut self, ticks: u64) -> Self {
        self.0.run(ticks).unwrap();
        assert_eq!(self.0.audit(), Ok(()));
        self
    }

    fn creatures(&mut self) -> CreatureColumns<'_> {
        CreatureColumns::of(self.0.world())
    }

    fn body(&mut self, row: usize) -> Body {
        self.creatures().bodies[row]
    }

    fn site(&mut self, row: usize) -> (u16, u16) {
        let Site(x, y) = self.body(row).site;
        (x, y)
    }

    fn metric(&self, name: &str) -> f64 {
        self.0.metric(name).unwrap()
    }
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
