//! One running world, behind the facade that the window, the command line and the tests all use.

use std::ops::ControlFlow;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    prelude::*,
};

use super::{
    Canvas, Card, Clock, Edit, Event, Fact, Frame, Happening, Happenings, Ids, Kind, Lens, Metric, OrganismId, Outline,
    Register, Rgba, Scene, Tick, Traits, Turnover, Turns, grouped, limits::Stock,
};
use crate::{fault::Fault, params::Parameters};

/// A running world. It owns a Bevy `World`, and advances it by running `FixedUpdate`.
pub struct Simulation {
    pub(super) kind: Kind,
    title: String,
    description: String,
    events: Vec<(Tick, Event)>,
    pub(super) world: World,
}

impl Simulation {
    /// Starts a scene, or resumes it if it has a state.
    pub fn new(scene: Scene) -> Self {
        let Scene { title, description, seed, kind, params, state, events, .. } = scene;
        let mut app = App::empty();
        app.insert_resource(Clock { tick: 0, seed }).init_resource::<Ids>().init_resource::<Turns>();
        app.init_resource::<Happenings>().init_resource::<Turnover>();
        app.edit_schedule(FixedUpdate, |schedule| {
            // Rules run one after another, and spread over threads inside themselves.
            schedule.set_executor(SingleThreadedExecutor::new());
            schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        });
        kind.start(&mut app, params, state);
        Self { kind, title, description, events, world: std::mem::take(app.world_mut()) }
    }

    /// Runs `ticks` more ticks, or stops with its state intact if the world outgrows a limit.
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
                if let Some(Stock { name, limit, .. }) = self.kind.overgrown(&self.world) {
                    let (tick, limit) = (self.tick(), grouped(limit));
                    return Err(
                        format!("the run stopped at tick {tick}: it has outgrown the limit of {limit} {name}").into()
                    );
                }
                self.world.resource_mut::<Clock>().tick += 1;
                self.world.run_schedule(FixedUpdate);
                self.kind.settle_species(&mut self.world);
                self.suffer_due_events()?;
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

    /// The events that the scene sets for a tick come at its end.
    fn suffer_due_events(&mut self) -> Result<(), Fault> {
        let now = self.tick();
        let mut next = self.events.partition_point(|&(tick, _)| tick < now);
        while let Some(&(_, event)) = self.events.get(next).filter(|&&(tick, _)| tick == now) {
            self.apply(&Edit::Event(event))?;
            next += 1;
        }
        Ok(())
    }

    /// Makes a change, or on an error leaves the world as it was.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Fault> {
        self.carry_out(edit)?;
        self.kind.settle_species(&mut self.world);
        self.tell_of(edit);
        Ok(())
    }

    /// Puts an edit that has been made among the [`Self::happenings`].
    pub(crate) fn tell_of(&mut self, edit: &Edit) {
        let happening = self.account_of(edit);
        self.world.resource_mut::<Happenings>().0.push(happening);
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
            events: self.events.clone(),
            state: None,
            history: None,
            made_by: None,
            fresh_seed: false,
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

    /// Gives `take` the role and the traits of about `most` of the living, or of all if there are fewer.
    pub fn measure_genes(&self, most: usize, take: &mut dyn FnMut(&'static str, Traits)) {
        self.kind.measure_genes(&self.world, most, take);
    }

    /// The genes of a genome that is written as RON, if it is one of this world's.
    pub fn genes_of(&self, genome: &str) -> Option<Vec<Fact>> {
        self.kind.genes_of(&self.world, genome)
    }

    /// The value of the metric with this name, unless there is no such metric or nobody to measure.
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.metrics().iter().find(|metric| metric.name == name)?.number()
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
