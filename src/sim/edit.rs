//! The changes that a user can make to a running world.

use bevy::math::Vec2;

use super::{brushes::check_place, scene::changed, *};
use crate::{basics::serde_with, measure::Topic};

/// A change that a user makes to a running world, between two ticks. Places are in the world's units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Uses one of the world's tools.
    Use {
        /// The tool's index in [`super::About::tools`].
        tool: usize,
        /// The place.
        #[serde(with = "serde_with::point")]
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
    Spawn(#[serde(with = "placed")] Vec<(AnyGenome, Vec2)>),
    /// Does one thing to those of these organisms that are alive.
    Treat(Vec<OrganismId>, OrganismEdit<AnyGenome>),
    /// Dabs a brush.
    Paint {
        /// What it does.
        brush: Brush,
        /// Its centre.
        #[serde(with = "serde_with::point")]
        at: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// Strikes the whole world.
    Event(Event),
}

serde_with::plain_form!(placed: Vec<(AnyGenome, Vec2)> as Vec<(AnyGenome, [f32; 2])>,
    |all| all.iter().map(|(genome, at)| (genome.clone(), at.to_array())).collect(),
    |all| all.into_iter().map(|(genome, at)| (genome, at.into())).collect());

impl Simulation {
    pub(super) fn carry_out(&mut self, edit: &Edit) -> Result<(), Error> {
        match edit {
            Edit::Use { tool, at } => {
                let about = self.kind.about;
                ensure!(*tool < about.tools.len(), "the {} has no tool {tool}", about.name);
                check_place(*at)?;
                admit(&mut self.world, |world| self.kind.tools.use_tool(world, *tool, *at));
            }
            Edit::Set { name, value } => {
                let params = changed(self.kind, self.params(), &[(name, value)], Some(self.rounds().unwrap_or(0)))?;
                self.kind.retune(&mut self.world, params);
            }
            Edit::Spawn(arrivals) => self.spawn(arrivals)?,
            Edit::Treat(ids, edit) => self.treat(ids, edit)?,
            Edit::Paint { brush, at, radius } => self.paint(*brush, *at, *radius)?,
            Edit::Event(event) => self.with_rng(|own, rng| event.strike(own.kind, &mut own.world, rng))?,
        }
        Ok(())
    }

    /// What the journal says of an edit that has been made.
    pub(super) fn account_of(&self, edit: &Edit) -> JournalEvent {
        let tick = self.tick();
        let name = match edit {
            Edit::Set { name, value } => return JournalEvent::setting(tick, name, value),
            Edit::Event(event) => {
                let (subject, text) = (event.to_string(), format!("A {event}."));
                return JournalEvent { tick, topic: Topic::Event, subject, text };
            }
            Edit::Use { tool, .. } | Edit::Paint { brush: Brush::Tool(tool), .. } => self.kind.about.tools[*tool].name,
            Edit::Spawn(_) => "Spawn",
            Edit::Treat(_, OrganismEdit::Kill) | Edit::Paint { brush: Brush::Kill, .. } => "Kill",
            Edit::Treat(_, OrganismEdit::Feed) | Edit::Paint { brush: Brush::Feed, .. } => "Feed",
            Edit::Treat(_, OrganismEdit::Irradiate) | Edit::Paint { brush: Brush::Irradiate, .. } => "Irradiate",
            Edit::Treat(_, OrganismEdit::Remove) => "Remove",
            Edit::Treat(_, OrganismEdit::Move(_)) => "Drag",
            Edit::Treat(_, OrganismEdit::Rewrite(_)) => "Edit a genome",
        };
        let text = format!("By hand: {}.", name.to_lowercase());
        JournalEvent { tick, topic: Topic::Action, subject: name.to_owned(), text }
    }
}
