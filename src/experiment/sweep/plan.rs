//! What a sweep is to do.

use xxhash_rust::xxh3::xxh3_64;

use super::*;
use crate::{
    measure::Metric,
    sim::{Event, Kind},
};

/// A checked plan: every one of its runs can start.
#[derive(Clone)]
pub struct Plan {
    /// A name for people.
    pub title: String,
    /// What it asks.
    pub description: String,
    /// The ticks of each run, unless it stops early.
    pub ticks: Tick,
    /// The ticks between two samples.
    pub every: Tick,
    /// The runs of each combination.
    pub replicates: usize,
    /// The seed of run 0. Each later run has the next one.
    pub seed: u64,
    /// The parameters that vary. The last changes fastest.
    pub factors: Vec<Factor>,
    /// A run ends as soon as any of these holds.
    pub stops: Vec<Stop>,
    /// The names of the world's metrics.
    pub metrics: Vec<&'static str>,
    /// The indexes of those that the report shows.
    pub plotted: Vec<usize>,
    /// The tick at which the scene starts.
    pub first_tick: Tick,
    /// The scene as RON, with the plan's fixed settings in it.
    pub(super) scene: String,
    pub(super) kind: Kind,
    pub(super) start: Start,
    /// Whether `seed` was drawn at random, and so gives way to that of a sweep that has begun.
    pub(super) has_fresh_seed: bool,
}

/// All of a scene that decides the results, apart from the seed. Unlike its text, it is the same in every format.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Start {
    world: &'static str,
    /// The name and value of each parameter, in the first combination.
    params: Vec<(&'static str, String)>,
    pub events: Vec<(Tick, Event)>,
    /// The hash of a save's state.
    state: Option<u64>,
}

impl Start {
    /// Also gives the names of the world's metrics, for which the scene has to be started too.
    pub fn of(scene: Scene) -> (Self, Vec<&'static str>) {
        let params = scene.params().settings();
        let (world, events, is_save) = (scene.kind().about.name, scene.events().to_vec(), scene.state().is_some());
        let simulation = Simulation::new(scene);
        let start = Self { world, params, events, state: is_save.then(|| simulation.state_hash()) };
        (start, simulation.metrics().iter().map(|metric| metric.name).collect())
    }
}

/// A parameter that varies.
#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    /// Its name.
    pub name: &'static str,
    /// Its values, as RON.
    pub values: Vec<String>,
}

/// A reason to end a run early.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// Nothing is alive. It is checked after every tick.
    Extinction,
    /// A metric is no more than this, which a missing value never is. It is checked at every sample.
    AtMost(String, f64),
    /// A metric is no less than this, which a missing value never is. It is checked at every sample.
    AtLeast(String, f64),
}

impl Stop {
    /// The name of the metric that it watches.
    pub(super) fn metric(&self) -> Option<&str> {
        match self {
            Self::Extinction => None,
            Self::AtMost(name, _) | Self::AtLeast(name, _) => Some(name),
        }
    }

    pub(super) fn is_met_by(&self, metrics: &[Metric]) -> bool {
        let value = |name: &str| metrics.iter().find(|metric| metric.name == name).and_then(Metric::number);
        match self {
            Self::Extinction => false,
            Self::AtMost(name, bound) => value(name).is_some_and(|value| value <= *bound),
            Self::AtLeast(name, bound) => value(name).is_some_and(|value| value >= *bound),
        }
    }
}

/// One run of a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepRun {
    /// Its place among all runs, from 0.
    pub number: usize,
    /// Which combination of values it has, from 0.
    pub combination: usize,
    /// Its place among the runs of that combination, from 0.
    pub replicate: usize,
    /// Its seed.
    pub seed: u64,
}

impl Plan {
    /// The number of combinations of values.
    pub fn combinations(&self) -> usize {
        self.factors.iter().map(|factor| factor.values.len()).product()
    }

    /// The number of runs.
    pub fn runs(&self) -> usize {
        self.combinations() * self.replicates
    }

    /// The run with this number.
    pub fn run(&self, number: usize) -> SweepRun {
        let (combination, replicate) = (number / self.replicates, number % self.replicates);
        SweepRun { number, combination, replicate, seed: self.seed.wrapping_add(number as u64) }
    }

    /// For each factor, the index of its value in a combination.
    pub(super) fn levels(&self, combination: usize) -> impl Iterator<Item = usize> {
        let mut block = self.combinations();
        self.factors.iter().map(move |factor| {
            block /= factor.values.len();
            combination / block % factor.values.len()
        })
    }

    /// The name and value of each varied parameter in a combination.
    pub fn settings(&self, combination: usize) -> Vec<(&str, &str)> {
        let chosen = self.factors.iter().zip(self.levels(combination));
        chosen.map(|(factor, level)| (factor.name, factor.values[level].as_str())).collect()
    }

    /// The value of any parameter in a combination.
    pub(super) fn value_in(&self, combination: usize, param: &str) -> Option<&str> {
        let shared = self.start.params.iter().map(|(name, value)| (*name, value.as_str()));
        self.settings(combination).into_iter().chain(shared).find_map(|(name, value)| (name == param).then_some(value))
    }

    /// A combination in words.
    pub fn label(&self, combination: usize) -> String {
        let parts: Vec<_> =
            self.settings(combination).iter().map(|(name, value)| format!("{name} = {value}")).collect();
        if parts.is_empty() { "all runs".to_owned() } else { parts.join(", ") }
    }

    /// The scene that a run starts from.
    pub fn scene(&self, run: SweepRun) -> Result<Scene, Error> {
        let mut scene = Scene::from_ron(&self.scene)?;
        scene.set(&self.settings(run.combination))?;
        scene.seed = run.seed;
        Ok(scene)
    }

    /// The lines of the plan that decide its results, apart from the scene.
    pub(super) fn design(&self) -> String {
        let Self { ticks, every, replicates, seed, .. } = self;
        let line = |Factor { name, values }: &Factor| format!("        \"{name}\": [{}],\n", values.join(", "));
        let (stops, lines) = (ron_text::of(&self.stops), String::from_iter(self.factors.iter().map(line)));
        let counts = format!("    ticks: {ticks},\n    every: {every},\n    replicates: {replicates},\n");
        format!("{counts}    seed: {seed},\n    stop: {stops},\n    vary: {{\n{lines}    }},\n")
    }

    /// The plan as RON, for a scene in the file with this name.
    pub(super) fn to_ron(&self, scene: &str) -> String {
        let plotted: Vec<_> = self.plotted.iter().map(|&index| self.metrics[index]).collect();
        let [title, description, scene] = [&*self.title, &*self.description, scene].map(ron_text::of);
        let (design, plot) = (self.design(), ron_text::of(&plotted));
        format!(
            "(\n    title: {title},\n    description: {description},\n    scene: {scene},\n{design}    plot: {plot},\n)\n"
        )
    }

    /// Whether two plans make the same runs.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.design() == other.design() && self.start == other.start
    }

    /// A name for its runs: a hash of all that decides their results.
    pub(super) fn fingerprint(&self) -> String {
        let parts = [Provenance::of(self.kind).rules, self.design(), ron_text::of(&self.start)];
        format!("{:016x}", xxh3_64(parts.join("\n").as_bytes()))
    }
}
