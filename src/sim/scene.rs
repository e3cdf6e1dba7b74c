//! All that is needed to start or resume a run.

use super::*;
use crate::params::Param;

/// The history in a save. A scene only carries it, and tells it of changes.
pub(crate) trait Past: Any + Send + Sync {
    fn note(&mut self, event: JournalEvent);
    fn duplicate(&self) -> Box<dyn Past>;
}

/// Events, each for the end of a tick, in order.
type Schedule = [(Tick, Event)];

/// A kind of world, its parameters, a seed and perhaps a state. It is always valid.
pub struct Scene {
    /// A name for people.
    pub title: String,
    /// What it shows.
    pub description: String,
    /// The seed of all random numbers.
    pub seed: u64,
    /// The past of a save, which `History::start` carries on.
    pub(crate) history: Option<Box<dyn Past>>,
    /// What made the state, if it comes from a file.
    pub(crate) made_by: Option<Provenance>,
    pub(crate) fresh_seed: bool,
    pub(crate) kind: Kind,
    pub(super) params: Box<dyn Parameters>,
    /// In the order of their ticks.
    pub(super) events: Vec<(Tick, Event)>,
    pub(crate) state: Option<Box<dyn SavedState>>,
}

impl Scene {
    /// An untitled scene with seed 0, if the parameters and the state are valid for this kind.
    pub fn new(kind: Kind, params: Box<dyn Parameters>, state: Option<Box<dyn SavedState>>) -> Result<Self, Error> {
        kind.check(&*params, state.as_deref())?;
        Ok(Self { state, ..Self::untitled(kind, params) })
    }

    pub(super) fn untitled(kind: Kind, params: Box<dyn Parameters>) -> Self {
        let (title, description, events, history, made_by, state) = Default::default();
        Self { title, description, seed: 0, history, made_by, fresh_seed: false, kind, params, events, state }
    }

    /// A copy that has this state, which has been checked, and no history.
    pub(crate) fn at(&self, state: Option<Box<dyn SavedState>>) -> Self {
        let (title, description, params) = (self.title.clone(), self.description.clone(), self.params.duplicate());
        Self { title, description, params, events: self.events.clone(), state, history: None, made_by: None, ..*self }
    }

    /// The tick of its state, or 0 if it has none.
    pub fn tick(&self) -> Tick {
        self.state().map_or(0, SavedState::tick)
    }

    /// What made its state, if this is a save.
    pub fn made_by(&self) -> Option<Provenance> {
        self.state.as_ref().map(|_| self.made_by.clone().unwrap_or_else(|| Provenance::of(self.kind)))
    }

    /// Whether its file asks for a fresh seed in each run, so that opening it drew one.
    pub fn has_fresh_seed(&self) -> bool {
        self.fresh_seed
    }

    /// The kind of world.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The parameters.
    pub fn params(&self) -> &dyn Parameters {
        &*self.params
    }

    /// The events that are set, each for the end of a tick, in order.
    pub fn events(&self) -> &[(Tick, Event)] {
        &self.events
    }

    /// Its events in two parts: those that its state has had, and those that are still to come.
    pub fn events_past_and_due(&self) -> (&Schedule, &Schedule) {
        self.events.split_at(self.events.partition_point(|&(tick, _)| tick <= self.tick()))
    }

    /// Sets the events that are still to come: all of them, or on an error none.
    pub fn set_events(&mut self, events: Vec<(Tick, Event)>) -> Result<(), Error> {
        let next = self.tick() + 1;
        if let Some((tick, event)) = events.iter().find(|(tick, _)| (1..next).contains(tick)) {
            return Err(format!(
                "the {event} is set for tick {tick}, which this save has had; its next tick is {next}"
            )
            .into());
        }
        self.set_all_events([self.events_past_and_due().0, &events].concat())
    }

    /// Sets the events, of which those up to the state's tick are taken to have happened.
    pub(crate) fn set_all_events(&mut self, mut events: Vec<(Tick, Event)>) -> Result<(), Error> {
        for &(tick, event) in &events {
            ensure!(tick > 0, "the {event} is set for tick 0, and the first tick is 1");
            event.check(self.kind)?;
        }
        events.sort_by_key(|&(tick, _)| tick);
        self.events = events;
        Ok(())
    }

    /// The state to resume from, if this is a save.
    pub fn state(&self) -> Option<&dyn SavedState> {
        self.state.as_deref()
    }

    /// The state, to shuffle.
    pub fn state_mut(&mut self) -> Option<&mut dyn SavedState> {
        self.state.as_deref_mut()
    }

    /// Sets parameters by name, from RON text: all of them, or on an error none.
    pub fn set(&mut self, changes: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<(), Error> {
        self.params =
            changed(self.kind, self.params(), changes, self.state().map(|state| state.rounds().unwrap_or(0)))?;
        if let Some((history, state)) = self.history.as_mut().zip(self.state.as_ref()) {
            for (name, value) in changes {
                history.note(JournalEvent::setting(state.tick(), name.as_ref(), value.as_ref()));
            }
        }
        Ok(())
    }
}

/// A checked copy of `params` with these changes, each of which has an effect or is refused.
/// A run that has started gives its finished `rounds`, which are 0 if it has none.
pub(super) fn changed(
    kind: Kind,
    params: &dyn Parameters,
    changes: &[(impl AsRef<str>, impl AsRef<str>)],
    rounds: Option<u64>,
) -> Result<Box<dyn Parameters>, Error> {
    const TOO_LATE: &str = "cannot change once a run has started; set it on a scene that has no state";
    let value_of = |params: &dyn Parameters, name: &str| params.settings().into_iter().find(|(own, _)| *own == name);
    let (mut changed, mut asked) = (params.duplicate(), Vec::new());
    for (name, text) in changes {
        let param @ Param { name, .. } = changed.set(name.as_ref(), text.as_ref())?;
        let value = value_of(&*changed, name);
        let is_other = |(earlier, its): &(&Param, _)| earlier.name == *name && *its != value;
        ensure!(!asked.iter().any(is_other), "`{name}` is set twice");
        ensure!(rounds.is_none() || !param.needs_restart || value == value_of(params, name), "`{name}` {TOO_LATE}");
        asked.push((param, value));
    }
    for (Param { name, needs_restart, .. }, _) in &asked {
        let before = changed.values();
        kind.give_way(&mut *changed, name, rounds.unwrap_or(0));
        ensure!(rounds.is_none() || !needs_restart || before == changed.values(), "`{name}` {TOO_LATE}");
        if let Some((other, _)) = asked.iter().find(|(other, value)| value_of(&*changed, other.name) != *value) {
            return Err(format!("`{name}` would have no effect, since `{}` sets it too", other.name).into());
        }
    }
    kind.check(&*changed, None)?;
    Ok(changed)
}
