//! What is remembered of a run's past, in memory that does not grow with the run.

mod differences;
mod figure;
mod firsts;
mod flow;
mod journal;
mod lineage;
mod notable;
mod rounds;
mod samples;
mod series;
mod spread;

use std::{any::Any, sync::Arc};

pub use differences::{Difference, differences};
pub use figure::{Figure, Span, Trace};
pub use flow::{Branch, Column, Flow, summed};
#[cfg(feature = "cli")]
pub(crate) use journal::JOINING_TICKS;
pub use journal::{Entry, Journal, Witness};
pub use lineage::{Lineage, Record};
pub use rounds::RoundStart;
pub use samples::Sample;
use serde::{Deserialize, Serialize};
pub use series::{Point, Series};

use crate::{
    basics::{SpeciesId, Tick},
    ensure,
    error::Error,
    measure::JournalEvent,
    sim::{Past, Scene, Simulation},
};
use rounds::Rounds;
use samples::Thinned;
use spread::Spreads;

/// The most living species that [`History::survey`] adds.
const MOST_SURVEYED: usize = 2000;

/// The metrics, species and journal of one [`Simulation`]. It only ever reads the simulation.
///
/// Its large parts are shared, so a clone is cheap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// The names of the values in each sample.
    metrics: Vec<String>,
    samples: Thinned<Sample>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rounds: Option<Rounds>,
    /// The role and the name of each gene that has been measured.
    genes: Vec<(String, String)>,
    spreads: Thinned<Spreads>,
    lineage: Lineage,
    /// The species that lead now, one for each role at most.
    leaders: Vec<(String, SpeciesId)>,
    journal: Journal,
    /// The names of the world's firsts that already held when this history began.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    there_at_first: Vec<String>,
}

impl Past for History {
    fn note(&mut self, event: JournalEvent) {
        let now = event.tick;
        self.journal.add(Entry::new(event, None), now);
    }

    fn duplicate(&self) -> Box<dyn Past> {
        Box::new(self.clone())
    }
}

impl History {
    /// The history in a save.
    pub(crate) fn of(scene: &Scene) -> Option<&Self> {
        (scene.history.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Starts or resumes a scene, with any history that was saved in it.
    pub fn start(mut scene: Scene) -> (Simulation, Self) {
        let own = |past: Box<dyn Past>| *(past as Box<dyn Any>).downcast().expect("nothing else is a scene's past");
        let mut history: Self = scene.history.take().map(own).unwrap_or_default();
        let simulation = Simulation::new(scene);
        history.arrange_metrics(&simulation);
        history.lineage.cut_back(simulation.species(), simulation.tick());
        if history.rounds.is_none() {
            history.rounds = Rounds::of(&simulation, None);
            for sample in history.samples.iter_mut().map(Arc::make_mut) {
                sample.round_start = RoundStart::guessed_from(sample);
            }
        }
        if history.samples.is_empty() {
            history.take_sample(&simulation);
            history.measure_genes(&simulation);
            history.note_what_is_there_at_first(&simulation);
        }
        (simulation, history)
    }

    /// Takes in a tick, and the edits before it. Call it from [`Simulation::run_with`], after every tick.
    pub fn observe(&mut self, simulation: &Simulation) {
        self.catch_up(simulation);
        self.rounds.iter_mut().for_each(|rounds| rounds.observe(simulation));
        if Thinned::<Sample>::is_due(simulation.tick()) {
            self.take_sample(simulation);
            self.note_what_is_notable(simulation);
            self.lineage.prune_if_due(simulation.species(), &mut self.samples);
        }
        self.note_firsts_if_due(simulation);
        if Thinned::<Spreads>::is_due(simulation.tick()) {
            self.measure_genes(simulation);
        }
    }

    /// Forgets all that came after the present of `simulation`, which is this run at an earlier tick.
    pub fn cut_back(&mut self, simulation: &Simulation) {
        let (tick, species) = (simulation.tick(), simulation.species());
        let last_start = self.round_starts().filter(|start| start.tick <= tick).last().cloned();
        self.rounds = Rounds::of(simulation, last_start);
        self.samples.cut_back(tick);
        self.spreads.cut_back(tick);
        self.journal.cut_back(tick);
        self.lineage.cut_back(species, tick);
        self.restore_leaders(species);
        if self.samples.is_empty() {
            self.take_sample(simulation);
        }
    }

    /// The scene that resumes the run exactly, with this history in it.
    pub fn snapshot(&self, simulation: &Simulation) -> Scene {
        let mut scene = simulation.snapshot();
        scene.history = Some(Box::new(self.caught_up(simulation)));
        scene
    }

    /// A copy to look at. It has a sample of the present, the largest living species, and `wanted` if that lives.
    pub fn survey(&self, simulation: &Simulation, wanted: Option<SpeciesId>) -> Self {
        let mut survey = self.caught_up(simulation);
        survey.take_sample(simulation);
        survey.measure_genes(simulation);
        survey.lineage.count_living(simulation.species(), MOST_SURVEYED, wanted);
        survey
    }

    /// The names of the values in each sample.
    pub fn metrics(&self) -> &[String] {
        &self.metrics
    }

    /// The place of a metric among each sample's values.
    pub fn column(&self, metric: &str) -> Option<usize> {
        self.metrics.iter().position(|name| name == metric)
    }

    /// The samples, oldest first. There is at least one, and old ones are further apart.
    pub fn samples(&self) -> &[Arc<Sample>] {
        &self.samples
    }

    /// The species that are remembered.
    pub fn lineage(&self) -> &Lineage {
        &self.lineage
    }

    /// The notable events.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Checks a history from a file, whose state is at `tick`.
    pub(crate) fn check(&self, tick: Tick) -> Result<(), Error> {
        self.samples.check(tick)?;
        self.spreads.check(tick)?;
        for sample in self.samples() {
            let whole = sample.values.len() == self.metrics.len()
                && sample.values.iter().flatten().all(|value| value.is_finite());
            ensure!(whole, "the sample at tick {} does not have a finite value for each metric", sample.tick);
        }
        for start in self.round_starts() {
            let whole = start.values.len() == self.metrics.len();
            ensure!(whole, "the start of round {} does not have a value for each metric", start.round);
        }
        self.lineage.check(tick)?;
        self.journal.check(tick)
    }

    /// A copy that has the edits since the last tick too.
    pub(crate) fn caught_up(&self, simulation: &Simulation) -> Self {
        let mut copy = self.clone();
        copy.catch_up(simulation);
        copy
    }

    fn catch_up(&mut self, simulation: &Simulation) {
        self.lineage.follow(simulation.species());
        for event in simulation.journal_events() {
            self.journal.add(Entry::new(event.clone(), None), simulation.tick());
        }
        self.note_fallen_leaders(simulation);
    }

    fn take_sample(&mut self, simulation: &Simulation) {
        let bands = self.lineage.bands(simulation.species());
        let round_start = self.rounds.as_ref().and_then(|rounds| rounds.last_start.clone());
        self.samples.add(Sample { round_start, ..Sample::of(simulation, bands) });
    }

    /// Oldest first.
    fn round_starts(&self) -> impl Iterator<Item = &RoundStart> {
        let last = self.rounds.iter().map(|rounds| &rounds.last_start);
        self.samples.iter().map(|sample| &sample.round_start).chain(last).flatten()
    }

    /// Puts the values of saved samples in the order of the world's metrics.
    fn arrange_metrics(&mut self, simulation: &Simulation) {
        let names: Vec<_> = simulation.metrics().iter().map(|metric| metric.name.to_owned()).collect();
        let columns: Vec<_> = names.iter().map(|name| self.column(name)).collect();
        let arrange = |values: &mut Vec<_>| *values = columns.iter().map(|&column| values[column?]).collect();
        for sample in self.samples.iter_mut().map(Arc::make_mut) {
            arrange(&mut sample.values);
            sample.round_start.iter_mut().for_each(|start| arrange(&mut start.values));
        }
        self.rounds.iter_mut().flat_map(|rounds| &mut rounds.last_start).for_each(|start| arrange(&mut start.values));
        self.metrics = names;
    }
}
