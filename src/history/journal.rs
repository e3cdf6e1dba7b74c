//! A run's notable events, in plain words.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    basics::{OrganismId, SpeciesId, Tick},
    ensure,
    error::Error,
    measure::{JournalEvent, Topic},
    table::Table,
    view::grouped,
};

const MOST_ENTRIES: usize = 600;
/// For this many ticks an entry takes in later ones on its subject, so that a drag of the pointer makes few.
pub(crate) const JOINING_TICKS: Tick = 60;

/// One event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// When it happened, or was first seen.
    pub tick: Tick,
    /// Its kind.
    pub topic: Topic,
    /// What it concerns. With the tick and the topic, this names the entry.
    pub subject: String,
    /// A sentence about it.
    pub text: String,
    /// How many times it happened in quick succession.
    pub times: u32,
    /// The species that it is about.
    pub species: Option<SpeciesId>,
    /// The organism that shows it, if it is a first that has taken hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
    #[serde(skip)]
    writing: Writing,
}

/// An organism that was alive at the tick of an [`Entry`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Witness {
    /// Its id.
    pub id: OrganismId,
    /// Its genome, as RON.
    pub genome: String,
}

/// How an entry came to be as it is, so that going back can unmake it. A save's entries are never gone back on.
#[derive(Clone, Debug, Default, PartialEq)]
struct Writing {
    /// The tick at whose end it was written. For an edit, that is the one after its own.
    tick: Tick,
    /// What it said before that tick.
    before: Option<Arc<Entry>>,
}

impl Entry {
    pub(super) fn new(JournalEvent { tick, topic, subject, text }: JournalEvent, species: Option<SpeciesId>) -> Self {
        Self { tick, topic, subject, text, times: 1, species, witness: None, writing: Writing::default() }
    }

    /// The text, with the number of times where that matters.
    pub fn in_words(&self) -> String {
        match self.topic {
            Topic::Action | Topic::Event if self.times > 1 => format!("{} ({} times)", self.text, grouped(self.times)),
            _ => self.text.clone(),
        }
    }

    /// Whether the user did it.
    pub fn is_edit(&self) -> bool {
        matches!(self.topic, Topic::Parameter | Topic::Action)
    }
}

/// Entries, oldest first. When it is full, the commonest topic's older entries are thinned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Journal(Vec<Arc<Entry>>);

impl Journal {
    /// The entries from `tick` on.
    pub fn since(&self, tick: Tick) -> &[Arc<Entry>] {
        &self.0[self.0.partition_point(|entry| entry.tick < tick)..]
    }

    /// Every entry.
    pub fn table(&self) -> Table {
        let mut table = Table::new(["tick", "topic", "text", "species"].map(String::from));
        for entry in &self.0 {
            let (topic, species) = (<&str>::from(entry.topic), entry.species.map(|id| id.0));
            table.add([entry.tick.into(), topic.into(), entry.in_words().as_str().into(), species.into()]);
        }
        table
    }

    /// Writes an entry when the run stands at `now`.
    pub(super) fn add(&mut self, mut new: Entry, now: Tick) {
        new.writing.tick = now;
        let mut recent = self.0.iter_mut().rev().take_while(|old| old.tick + JOINING_TICKS > new.tick);
        if let Some(old) = recent.find(|old| old.topic == new.topic && old.subject == new.subject) {
            new.writing.before = if old.writing.tick == now { old.writing.before.clone() } else { Some(old.clone()) };
            *old = Arc::new(Entry { tick: old.tick, times: old.times.saturating_add(1), ..new });
            return;
        }
        self.0.insert(self.0.partition_point(|old| old.tick <= new.tick), Arc::new(new));
        if self.0.len() > MOST_ENTRIES {
            self.thin();
        }
    }

    fn thin(&mut self) {
        let mut counts = BTreeMap::<Topic, usize>::new();
        for entry in &self.0 {
            *counts.entry(entry.topic).or_default() += 1;
        }
        let Some((commonest, count)) = counts.into_iter().max_by_key(|&(_, count)| count) else { return };
        // Of the older three quarters, the quarter that follow another most closely go.
        let of_topic = self.0.iter().enumerate().filter(|(_, entry)| entry.topic == commonest);
        let older: Vec<_> = of_topic.map(|(index, entry)| (index, entry.tick)).take(count * 3 / 4).collect();
        let mut gaps: Vec<_> = older.as_chunks().0.iter().map(|[a, b]| (b.1 - a.1, b.0)).collect();
        gaps.sort_unstable();
        let doomed: Vec<_> = gaps.iter().take(gaps.len().div_ceil(2)).map(|&(_, index)| index).collect();
        let mut indexes = 0..;
        self.0.retain(|_| indexes.next().is_some_and(|index| !doomed.contains(&index)));
    }

    /// Makes it what it was as `tick` ended. A simulation that has had edits since then tells of them again.
    pub(super) fn cut_back(&mut self, tick: Tick) {
        let as_it_was = |entry: &Arc<Entry>| {
            let mut versions = std::iter::successors(Some(entry), |later| later.writing.before.as_ref());
            versions.find(|version| version.writing.tick.max(version.tick) <= tick).cloned()
        };
        self.0 = self.0.iter().filter_map(as_it_was).collect();
    }

    pub(super) fn check(&self, now: Tick) -> Result<(), Error> {
        ensure!(self.0.is_sorted_by_key(|entry| entry.tick), "its journal is not in the order of its ticks");
        ensure!(self.0.last().is_none_or(|last| last.tick <= now), "its journal goes past the present tick");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(journal: &mut Journal, tick: Tick, topic: Topic, subject: &str) {
        let text = format!("{subject} at {tick}");
        journal.add(Entry::new(JournalEvent { tick, topic, subject: subject.into(), text }, None), tick);
    }

    #[test]
    fn a_drag_makes_one_entry() {
        let mut journal = Journal::default();
        for (tick, subject) in [(5, "Prey"), (6, "Plant"), (9, "Prey"), (500, "Prey")] {
            write(&mut journal, tick, Topic::Action, subject);
        }
        let words: Vec<_> = journal.since(0).iter().map(|entry| (entry.tick, entry.in_words())).collect();
        assert_eq!(words, [(5, "Prey at 9 (2 times)".into()), (6, "Plant at 6".into()), (500, "Prey at 500".into())]);
    }

    #[test]
    fn common_entries_never_crowd_out_rare_ones_or_the_early_days() {
        let mut journal = Journal::default();
        write(&mut journal, 50, Topic::Milestone, "hunter");
        (1..=20_000).for_each(|flash| write(&mut journal, 100 * flash, Topic::Event, "flash"));
        assert!(journal.0.len() <= MOST_ENTRIES);
        assert_eq!(journal.0[0].topic, Topic::Milestone);
        assert!(journal.0.iter().filter(|entry| entry.tick < 1_000_000).count() > 100);
    }
}
