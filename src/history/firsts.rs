//! Announcing what is new in a world when it first takes hold, each with an organism that shows it.

use std::sync::Arc;

use super::{Entry, History, Witness};
use crate::{
    basics::Tick,
    measure::{JournalEvent, Topic},
    sim::{First, Kind, Simulation},
    view::Viewport,
};

/// The ticks between two looks for firsts.
const PERIOD: Tick = 100;

impl History {
    /// The firsts that have been announced, oldest first.
    pub fn firsts(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.journal.since(0).iter().filter(|entry| entry.witness.is_some())
    }

    /// The names of the firsts that may still come.
    pub fn firsts_to_come(&self, kind: Kind) -> Vec<&'static str> {
        let mut names = kind.story.map(|story| story.firsts()).unwrap_or_default();
        for had in self.firsts().map(|entry| &entry.subject).chain(&self.there_at_first) {
            names.retain(|name| name != had);
        }
        names
    }

    /// What holds when the history begins is no news.
    pub(super) fn note_what_is_there_at_first(&mut self, simulation: &Simulation) {
        self.there_at_first = simulation.firsts_holding(|_| true).into_iter().map(|first| first.name.into()).collect();
    }

    pub(super) fn note_firsts_if_due(&mut self, simulation: &Simulation) {
        let (tick, kind) = (simulation.tick(), simulation.kind());
        if kind.story.is_none() || !tick.is_multiple_of(PERIOD) {
            return;
        }
        let awaited = self.firsts_to_come(kind);
        for First { name, text, example } in simulation.firsts_holding(|name| awaited.contains(&name)) {
            let genome = simulation.genomes(&[example]).pop().and_then(|genome| kind.write_genome(&genome).ok());
            let inspection = simulation.inspect(&Viewport::on(simulation.bounds(), 1.0), example);
            let event = JournalEvent { tick, topic: Topic::Milestone, subject: name.to_owned(), text };
            let mut entry = Entry::new(event, inspection.and_then(|inspection| inspection.species));
            entry.witness = genome.map(|genome| Witness { id: example, genome });
            self.journal.add(entry, tick);
        }
    }
}
