//! One running world, behind the facade that the window, the command line and the tests all use.

use std::ops::ControlFlow;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};

use super::{kind::OwnKind, *};
use crate::measure::JournalEvents;

/// A running world. It owns a Bevy `World`, and advances it by running `FixedUpdate`.
pub struct Simulation {
    pub(crate) kind: Kind,
    title: String,
    description: String,
    events: Vec<(Tick, Event)>,
    pub(crate) world: World,
}

impl Simulation {
    /// Starts a scene, or resumes it if it has a state.
    pub fn new(scene: Scene) -> Self {
        let Scene { title, description, seed, kind, params, state, events, .. } = scene;
        let mut app = App::empty();
        app.insert_resource(Clock { tick: 0, seed }).init_resource::<Ids>().init_resource::<Turns>();
        app.init_resource::<JournalEvents>().init_resource::<Turnover>().insert_resource(OwnKind(kind));
        app.edit_schedule(FixedUpdate, |schedule| {
            // Rules run one after another, and spread over threads inside themselves.
            schedule.set_executor(SingleThreadedExecutor::new());
            schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        });
        kind.start(&mut app, params, state);
        Self { kind, title, description, events, world: std::mem::take(app.world_mut()) }
    }

    /// Runs `ticks` more ticks, or stops with its state intact if the world outgrows a limit.
    pub fn run(&mut self, ticks: u64) -> Result<(), Error> {
        self.run_with(ticks, |_| ControlFlow::Continue(()))
    }

    /// Like [`Self::run`], and calls `after_tick`, which can stop the run, after each tick.
    ///
    /// It uses the current rayon pool. The number of threads changes only the speed.
    pub fn run_with(
        &mut self,
        ticks: u64,
        mut after_tick: impl FnMut(&Self) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        // Inside the pool, a parallel rule shares out its work without putting this thread to sleep.
        rayon::scope(|_| {
            for _ in 0..ticks {
                if let Some(Stock { name, limit, .. }) = self.overgrown() {
                    let (tick, limit) = (self.tick(), grouped(limit));
                    let cause = format!("the run stopped at tick {tick}: it has outgrown the limit of {limit} {name}");
                    return Err(Error { kind: ErrorKind::Outgrown, ..cause.into() });
                }
                self.world.resource_mut::<Clock>().tick += 1;
                self.world.run_schedule(FixedUpdate);
                self.settle_species();
                self.apply_due_events()?;
                self.world.clear_trackers();
                let flow = after_tick(self);
                self.kind.forget_ended_species(&mut self.world);
                self.world.resource_mut::<JournalEvents>().0.clear();
                if flow.is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Ends the species that have no members left.
    pub(crate) fn settle_species(&mut self) {
        self.kind.settle_species(&mut self.world);
    }

    /// The events that the scene sets for a tick come at its end.
    fn apply_due_events(&mut self) -> Result<(), Error> {
        let now = self.tick();
        let mut next = self.events.partition_point(|&(tick, _)| tick < now);
        while let Some(&(_, event)) = self.events.get(next).filter(|&&(tick, _)| tick == now) {
            self.apply(&Edit::Event(event))?;
            next += 1;
        }
        Ok(())
    }

    /// Makes a change, or on an error leaves the world as it was.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        self.carry_out(edit)?;
        self.settle_species();
        self.tell_of(edit);
        Ok(())
    }

    /// Puts an edit that has been made among the [`Self::journal_events`].
    pub(crate) fn tell_of(&mut self, edit: &Edit) {
        let event = self.account_of(edit);
        self.world.resource_mut::<JournalEvents>().0.push(event);
    }

    /// The edits since the last tick or, in [`Self::run_with`]'s `after_tick`, that tick's events and the edits before it.
    pub fn journal_events(&self) -> &[JournalEvent] {
        &self.world.resource::<JournalEvents>().0
    }

    /// The species.
    pub fn species(&self) -> &dyn AnyTaxonomy {
        self.kind.species(&self.world)
    }

    /// The scene that resumes this run exactly.
    pub fn snapshot(&self) -> Scene {
        Scene { state: Some(self.kind.save(&self.world)), ..self.setup() }
    }

    /// The scene that starts afresh, with this run's seed and present parameters.
    pub fn setup(&self) -> Scene {
        let (title, description, events) = (self.title.clone(), self.description.clone(), self.events.clone());
        let seed = self.world.resource::<Clock>().seed;
        Scene { title, description, seed, events, ..Scene::untitled(self.kind, self.params().duplicate()) }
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

    /// Gives `take` the role and the traits of about `most` of the living, or of all if there are fewer.
    pub fn measure_genes(&self, most: usize, take: &mut dyn FnMut(&'static str, GeneValues)) {
        self.kind.measure_genes(&self.world, most, take);
    }

    /// The genes of a genome that is written as RON, if it is one of this world's.
    pub fn genes_of(&self, genome: &str) -> Option<Vec<Fact>> {
        self.kind.genes_of(&self.world, genome)
    }

    /// A hash of all simulated state.
    pub fn state_hash(&self) -> u64 {
        self.kind.hash(&self.world)
    }

    /// The Bevy `World`, for tests of single rules.
    #[cfg(test)]
    pub(crate) fn world(&mut self) -> &mut World {
        &mut self.world
    }
}
