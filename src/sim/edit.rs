//! The changes that a user can make to a running world.

use bevy::math::Vec2;

use super::{AnyGenome, Brush, Event, Happening, OrganismId, Simulation, Topic, Treatment, scene::changed};
use crate::{ensure, fault::Fault};

/// A change that a user makes to a running world, between two ticks. Places are in the world's units.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Uses one of the world's tools.
    Use {
        /// The tool's index in [`super::About::tools`].
        tool: usize,
        /// The place.
        at: Vec2,
    },
    /// Sets a parameter.
    Set {
        /// The parameter's name.
        name: String,
        /// Its new value, as RON.
        value: String,
    },
    /// Adds an organism with each genome, as near to its place as there is room.
    Spawn(Vec<(AnyGenome, Vec2)>),
    /// Does one thing to those of these organisms that are alive.
    Treat(Vec<OrganismId>, Treatment<AnyGenome>),
    /// Dabs a brush.
    Paint {
        /// What it does.
        brush: Brush,
        /// Its centre.
        at: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// Has an event befall the world.
    Event(Event),
}

impl Simulation {
    pub(super) fn carry_out(&mut self, edit: &Edit) -> Result<(), Fault> {
        match edit {
            Edit::Use { tool, at } => {
                let about = self.kind.about();
                ensure!(*tool < about.tools.len(), "the {} has no tool {tool}", about.name);
                ensure!(at.is_finite(), "{at} is not a place");
                self.kind.use_tool(&mut self.world, *tool, *at);
            }
            Edit::Set { name, value } => {
                let params = changed(self.kind, self.params(), &[(name, value)], Some(self.rounds().unwrap_or(0)))?;
                self.kind.retune(&mut self.world, params);
            }
            Edit::Spawn(arrivals) => self.spawn(arrivals)?,
            Edit::Treat(ids, treatment) => self.treat(ids, treatment)?,
            Edit::Paint { brush, at, radius } => self.paint(*brush, *at, *radius)?,
            Edit::Event(event) => self.suffer(*event)?,
        }
        Ok(())
    }

    /// What the journal says of an edit that has been made.
    pub(super) fn account_of(&self, edit: &Edit) -> Happening {
        let tick = self.tick();
        let name = match edit {
            Edit::Set { name, value } => return Happening::setting(tick, name, value),
            Edit::Event(event) => {
                return Happening {
                    tick,
                    topic: Topic::Event,
                    subject: event.to_string(),
                    text: format!("A {event}."),
                };
            }
            Edit::Use { tool, .. } | Edit::Paint { brush: Brush::Tool(tool), .. } => {
                self.kind.about().tools[*tool].name
            }
            Edit::Spawn(_) => "Spawn",
            Edit::Treat(_, Treatment::Kill) | Edit::Paint { brush: Brush::Kill, .. } => "Kill",
            Edit::Treat(_, Treatment::Feed) | Edit::Paint { brush: Brush::Feed, .. } => "Feed",
            Edit::Treat(_, Treatment::Irradiate) | Edit::Paint { brush: Brush::Irradiate, .. } => "Irradiate",
            Edit::Treat(_, Treatment::Remove) => "Remove",
            Edit::Treat(_, Treatment::Move(_)) => "Drag",
            Edit::Treat(_, Treatment::Rewrite(_)) => "Edit a genome",
        };
        let text = format!("By hand: {}.", name.to_lowercase());
        Happening { tick, topic: Topic::Action, subject: name.to_owned(), text }
    }
}
