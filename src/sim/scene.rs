//! All that is needed to start or resume a run.

use super::{Event, Happening, Kind, SavedState, Tick};
use crate::{ensure, fault::Fault, history::History, params::Parameters};

/// A kind of world, its parameters, a seed and perhaps a state. It is always valid.
pub struct Scene {
    /// A name for people.
    pub title: String,
    /// What it shows.
    pub description: String,
    /// The seed of all random numbers.
    pub seed: u64,
    /// The past of a save, which [`History::start`] carries on.
    pub(crate) history: Option<History>,
    pub(super) kind: Kind,
    pub(super) params: Box<dyn Parameters>,
    /// In the order of their ticks.
    pub(super) events: Vec<(Tick, Event)>,
    pub(super) state: Option<Box<dyn SavedState>>,
}

impl Scene {
    /// An untitled scene with seed 0, if the parameters and the state are valid for this kind.
    pub fn new(kind: Kind, params: Box<dyn Parameters>, state: Option<Box<dyn SavedState>>) -> Result<Self, Fault> {
        kind.check(&*params, state.as_deref())?;
        let (title, description, events) = Default::default();
        Ok(Self { title, description, seed: 0, history: None, kind, params, events, state })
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

    /// Sets the events: all of them, or on an error none.
    pub fn set_events(&mut self, mut events: Vec<(Tick, Event)>) -> Result<(), String> {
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
    pub fn set(&mut self, changes: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<(), Fault> {
        self.params = changed(self.kind, self.params(), changes, self.state.is_some())?;
        if let Some((history, state)) = self.history.as_mut().zip(self.state.as_ref()) {
            for (name, value) in changes {
                history.note(Happening::setting(state.tick(), name.as_ref(), value.as_ref()));
            }
        }
        Ok(())
    }
}

/// A checked copy of `params` with these changes, some of which are refused once a run has started.
pub(super) fn changed(
    kind: Kind,
    params: &dyn Parameters,
    changes: &[(impl AsRef<str>, impl AsRef<str>)],
    started: bool,
) -> Result<Box<dyn Parameters>, Fault> {
    let mut changed = params.duplicate();
    for (name, text) in changes {
        changed.set(name.as_ref(), text.as_ref())?;
    }
    if started {
        for (param, (old, new)) in params.table().iter().zip(params.values().into_iter().zip(changed.values())) {
            ensure!(
                !param.needs_restart || old == new,
                "`{}` cannot change once a run has started; set it on a scene that has no state",
                param.name
            );
        }
    }
    kind.check(&*changed, None)?;
    Ok(changed)
}
