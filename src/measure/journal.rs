//! What is done to a world, and what befalls it, for its journal.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::basics::Tick;

/// What an entry of the journal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    /// A first.
    Milestone,
    /// A species takes the lead.
    Dominance,
    /// A population falls steeply.
    Crash,
    /// A population, or a species that once led, dies out.
    Extinction,
    /// Something befalls the world, such as a gamma flash.
    Event,
    /// The user changes a parameter.
    Parameter,
    /// The user changes the world.
    Action,
}

/// Something that was done to a world.
#[derive(Clone, Debug, PartialEq)]
pub struct JournalEvent {
    /// When.
    pub tick: Tick,
    /// Its kind.
    pub topic: Topic,
    /// What it concerns. The journal joins those on one subject that follow each other closely.
    pub subject: String,
    /// A sentence for the journal.
    pub text: String,
}

impl JournalEvent {
    pub(crate) fn setting(tick: Tick, name: &str, value: &str) -> Self {
        let text = format!("{name} is set to {}.", crate::error::excerpt(value.trim()));
        Self { tick, topic: Topic::Parameter, subject: name.to_owned(), text }
    }
}

/// What was done to the world in the last tick and the edits before it. It is not part of the state.
#[derive(Resource, Default)]
pub struct JournalEvents(pub(crate) Vec<JournalEvent>);

impl JournalEvents {
    /// Tells the journal of an event.
    pub fn announce(&mut self, tick: Tick, subject: &str, text: impl Into<String>) {
        self.0.push(JournalEvent { tick, topic: Topic::Event, subject: subject.to_owned(), text: text.into() });
    }
}
