//! One running world, behind the facade that the window, the command line and the tests all use.

use std::ops::ControlFlow;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    prelude::*,
};

use super::{
    Canvas, Card, Clock, Fact, Frame, Happening, Happenings, Ids, Kind, Lens, Metric, OrganismId, Outline, Register,
    Rgba, Scene, Tick, Topic, Turns, grouped, limits::MAX_ORGANISMS, scene::changed,
};
use crate::{ensure, fault::Fault, params::Parameters};

/// A change that a user makes to a running world, between two ticks.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Uses one of the world's tools.
    Use {
        /// The tool's index in [`super::About::tools`].
        tool: usize,
        /// The place, in the world's units.
        at: Vec2,
    },
    /// Sets a parameter.
    Set {
        /// The parameter's name.
        name: String,
        /// Its new value, as RON.
        value: String,
    },
}

/// A running world. It owns a Bevy `World`, and advances it by running `FixedUpdate`.
pub struct Simulation {
    kind: Kind,
    title: String,
    description: String,
    world: World,
}

impl Simulation {
    /// Starts a scene, or resumes it if it has a state.
    pub fn new(scene: Scene) -> Self {
        let Scene { title, description, seed, kind, params, state, .. } = scene;
        let mut app = App::empty();
        app.insert_resource(Clock { tick: 0, seed }).init_resource::<Ids>().init_resource::<Turns>();
        app.init_resource::<Happenings>();
        app.edit_schedule(FixedUpdate, |schedule| {
            // Rules run one after another, and spread over threads inside themselves.
            schedule.set_executor(SingleThreadedExecutor::new());
            schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        });
        kind.start(&mut app, params, state);
        Self { kind, title, description, world: std::mem::take(app.world_mut()) }
    }

    /// Runs `ticks` more ticks, or stops with its state intact if the world outgrows its limit.
    pub fn run(&mut self, ticks: u64) -> Result<(), Fault> {
        self.run_with(ticks, |_| ControlFlow::Continue(()))
    }

    /// Like [`Self::run`], and calls `after_tick`, which can stop the run, after each tick.
    ///
    /// It uses the current rayon pool. The number of threads changes only the speed.
    pub fn run_with(
        &mut self,
        ticks: u64,
        mut after_tick: impl FnMut(&Self) -> ControlFlow<()> + Send,
    ) -> Result<(), Fault> {
        // Inside the pool, a parallel rule shares out its work without putting this thread to sleep.
        rayon::scope(|_| {
            for _ in 0..ticks {
                ensure!(
                    self.population() <= MAX_ORGANISMS,
                    "the run stopped at tick {}: it has outgrown the limit of {} organisms",
                    self.tick(),
                    grouped(MAX_ORGANISMS)
                );
                self.world.resource_mut::<Clock>().tick += 1;
                self.world.run_schedule(FixedUpdate);
                self.kind.settle_species(&mut self.world);
                self.world.clear_trackers();
                let flow = after_tick(self);
                self.kind.forget_ended_species(&mut self.world);
                self.world.resource_mut::<Happenings>().0.clear();
                if flow.is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Makes a change, or on an error leaves the world as it was.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Fault> {
        match edit {
            Edit::Use { tool, at } => {
                let about = self.kind.about();
                ensure!(*tool < about.tools.len(), "the {} has no tool {tool}", about.name);
                ensure!(at.is_finite(), "{at} is not a place");
                self.kind.use_tool(&mut self.world, *tool, *at);
            }
            Edit::Set { name, value } => {
                let params = changed(self.kind, self.params(), &[(name, value)], true)?;
                self.kind.retune(&mut self.world, params);
            }
        }
        self.kind.settle_species(&mut self.world);
        let happening = self.account_of(edit);
        self.world.resource_mut::<Happenings>().0.push(happening);
        Ok(())
    }

    /// What the journal says of an edit that has been made.
    fn account_of(&self, edit: &Edit) -> Happening {
        let name = match edit {
            Edit::Set { name, value } => return Happening::setting(self.tick(), name, value),
            Edit::Use { tool, .. } => self.kind.about().tools[*tool].name,
        };
        let text = format!("By hand: {}.", name.to_lowercase());
        Happening { tick: self.tick(), topic: Topic::Action, subject: name.to_owned(), text }
    }

    /// The edits since the last tick or, in [`Self::run_with`]'s `after_tick`, that tick's events and the edits before it.
    pub fn happenings(&self) -> &[Happening] {
        &self.world.resource::<Happenings>().0
    }

    /// The species.
    pub fn species(&self) -> &dyn Register {
        self.kind.species(&self.world)
    }

    /// The scene that resumes this run exactly.
    pub fn snapshot(&self) -> Scene {
        Scene { state: Some(self.kind.save(&self.world)), ..self.setup() }
    }

    /// The scene that starts afresh, with this run's seed and present parameters.
    pub fn setup(&self) -> Scene {
        Scene {
            title: self.title.clone(),
            description: self.description.clone(),
            seed: self.world.resource::<Clock>().seed,
            kind: self.kind,
            params: self.params().duplicate(),
            state: None,
            history: None,
        }
    }

    /// The kind of world.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The parameters.
    pub fn params(&self) -> &dyn Parameters {
        self.kind.params(&self.world)
    }

    /// The last tick that was run.
    pub fn tick(&self) -> Tick {
        self.world.resource::<Clock>().tick
    }

    /// The turns that living organisms have taken since [`Self::new`].
    pub fn organism_ticks(&self) -> u64 {
        self.world.resource::<Turns>().0
    }

    /// The number of living organisms.
    pub fn population(&self) -> usize {
        self.kind.population(&self.world)
    }

    /// The number of rounds that have finished, if the world's time runs in rounds.
    pub fn rounds(&self) -> Option<u64> {
        self.kind.rounds(&self.world)
    }

    /// The world's measures of itself.
    pub fn metrics(&self) -> Vec<Metric> {
        self.kind.metrics(&self.world)
    }

    /// The value of the metric with this name.
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.metrics().iter().find(|metric| metric.name == name).map(|metric| metric.value.into())
    }

    /// A hash of all simulated state.
    pub fn state_hash(&self) -> u64 {
        self.kind.hash(&self.world)
    }

    /// Checks that counts match the entities, indexes are true and energy is accounted for.
    pub fn audit(&self) -> Result<(), String> {
        self.kind.audit(&self.world)
    }

    /// The rectangle that holds the whole picture.
    pub fn bounds(&self) -> Rect {
        self.kind.bounds(&self.world)
    }

    /// What the window shows first.
    pub fn opening_area(&self) -> Rect {
        self.kind.opening_area(&self.world)
    }

    /// The organism drawn at a place.
    pub fn pick(&self, lens: &Lens, at: Vec2) -> Option<OrganismId> {
        self.kind.pick(&self.world, &self.fitted(lens), at)
    }

    /// The card of an organism, if it still exists.
    pub fn inspect(&self, lens: &Lens, id: OrganismId) -> Option<Card> {
        self.kind.inspect(&self.world, &self.fitted(lens), id)
    }

    /// The lens with a view that this world has.
    fn fitted(&self, lens: &Lens) -> Lens {
        Lens { view: lens.view.min(self.kind.views().len() - 1), ..lens.clone() }
    }

    /// What the lens sees, with a ring round the hovered and the selected organism.
    pub fn frame(&self, lens: &Lens) -> Frame {
        let lens = &self.fitted(lens);
        let inspect = |id: Option<OrganismId>| self.kind.inspect(&self.world, lens, id?);
        let (hovered, selected) = (inspect(lens.hovered), inspect(lens.selected));
        let mut canvas = Canvas::default();
        self.kind.draw(&self.world, lens, &mut canvas);
        for (card, width, colour) in
            [(&hovered, 1.5, Rgba::WHITE.with_opacity(0.8)), (&selected, 2.5, Rgba::hex(0xFFE08A))]
        {
            let ring = |card: &Card| Outline::circle(card.at, card.radius + 4.0 / lens.scale, width, colour);
            canvas.outlines.extend(card.as_ref().map(ring));
        }
        Frame { canvas, hovered, selected }
    }

    /// The figures for the sidebar.
    pub fn figures(&self) -> Vec<Fact> {
        self.kind.figures(&self.world)
    }

    /// The Bevy `World`, for tests of single rules.
    #[cfg(test)]
    pub(crate) fn world(&mut self) -> &mut World {
        &mut self.world
    }
}
