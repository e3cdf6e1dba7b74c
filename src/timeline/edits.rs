//! The record of a run's edits, numbered from the first that was ever made.

use std::{collections::VecDeque, ops::Range};

use crate::{basics::Tick, sim::Edit};

/// Names one act of the user's, such as a stroke of a brush, whose edits are undone together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gesture(pub u64);

struct RecordedEdit {
    tick: Tick,
    edit: Edit,
    gesture: Gesture,
    weight: usize,
}

#[derive(Default)]
pub struct Edits {
    entries: VecDeque<RecordedEdit>,
    /// The number of the first entry. Those before it are forgotten.
    first: usize,
    weight: usize,
}

impl Edits {
    pub fn weight(&self) -> usize {
        self.weight
    }

    pub fn record(&mut self, tick: Tick, edit: &Edit, gesture: Gesture) {
        // The queue may have as much room spare, and an edit's text is longer than all that it points to.
        let weight = 2 * size_of::<RecordedEdit>() + format!("{edit:?}").len();
        self.entries.push_back(RecordedEdit { tick, edit: edit.clone(), gesture, weight });
        self.weight += weight;
    }

    pub fn get(&self, number: usize) -> Option<(Tick, &Edit)> {
        self.entries.get(number.checked_sub(self.first)?).map(|entry| (entry.tick, &entry.edit))
    }

    pub fn tick_of(&self, number: usize) -> Option<Tick> {
        self.get(number).map(|(tick, _)| tick)
    }

    /// The number of edits made before the tick after this one.
    pub fn made_by(&self, tick: Tick) -> usize {
        self.first + self.entries.partition_point(|entry| entry.tick <= tick)
    }

    /// The edits before this one that were made at a tick, in order.
    pub fn made_at(&self, tick: Tick, before: usize) -> impl Iterator<Item = &Edit> {
        let first = self.entries.partition_point(|entry| entry.tick < tick);
        self.entries.iter().take(before - self.first).skip(first).map(|entry| &entry.edit)
    }

    /// The numbers of all the edits in the same gesture as this one.
    pub fn gesture_of(&self, number: usize) -> Option<Range<usize>> {
        let index = number.checked_sub(self.first)?;
        let own = self.entries.get(index)?;
        let is_same = |entry: &&RecordedEdit| entry.gesture == own.gesture;
        let before = self.entries.range(..index).rev().take_while(is_same).count();
        Some(number - before..number + self.entries.range(index..).take_while(is_same).count())
    }

    /// The ticks of edits that are at least `spacing` (1 or more) apart.
    pub fn ticks(&self, spacing: Tick) -> Vec<Tick> {
        let next = |tick: &Tick| self.tick_of(self.made_by(tick + spacing - 1));
        std::iter::successors(self.tick_of(self.first), next).collect()
    }

    pub fn drop_from(&mut self, number: usize) {
        self.weight -= self.entries.drain(number - self.first..).map(|entry| entry.weight).sum::<usize>();
    }

    pub fn drop_before(&mut self, number: usize) {
        self.weight -= self.entries.drain(..number - self.first).map(|entry| entry.weight).sum::<usize>();
        self.first = number;
    }
}
