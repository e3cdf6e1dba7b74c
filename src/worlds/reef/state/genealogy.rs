//! The ancestors of the living: only those in whom the body changed, shared by all who descend from them.
//!
//! No rule of life reads it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{BEAT, Biography, BodyPlan, Genome, Vitals, WayOfLife};
use crate::{
    basics::{Tick, limits::MAX_COUNT},
    ensure,
    error::Error,
};

/// A line that grows past so many ancestors is thinned.
pub const LONGEST_LINE: usize = 24;

/// The number of an entry in the [`Genealogy`]. A descendant's is higher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ForebearId(u64);

/// An animal that budded, and had other parts than the last one recorded in its line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forebear {
    pub born: Tick,
    pub generation: u32,
    /// How it had lived when it first budded.
    pub way: WayOfLife,
    /// Its genome, without the links.
    pub body: Genome,
}

impl Forebear {
    pub fn of(genome: &Genome, vitals: &Vitals, biography: &Biography, now: Tick) -> Self {
        Self {
            // An age is as of the last beat, which the first tick has.
            born: (now - now.saturating_sub(1) % Tick::from(BEAT)).saturating_sub(vitals.age.into()),
            generation: biography.generation,
            way: vitals.diet.way_of_life(),
            body: Genome { parts: genome.parts.clone(), links: Vec::new(), ..*genome },
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Descent {
    pub id: ForebearId,
    /// The one before it in its line.
    pub parent: Option<ForebearId>,
    pub forebear: Forebear,
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Genealogy {
    next: ForebearId,
    /// In the order of their ids.
    entries: Vec<Descent>,
}

impl Genealogy {
    pub fn entries(&self) -> &[Descent] {
        &self.entries
    }

    /// Where an entry is among [`Self::entries`].
    pub fn index(&self, id: Option<ForebearId>) -> Option<usize> {
        self.entries.binary_search_by_key(&id?, |entry| entry.id).ok()
    }

    fn get(&self, id: Option<ForebearId>) -> Option<&Descent> {
        self.index(id).map(|index| &self.entries[index])
    }

    /// The line that ends in an entry, the earliest first.
    pub fn line(&self, last: Option<ForebearId>) -> Vec<Forebear> {
        let entries = std::iter::successors(self.get(last), |entry| self.get(entry.parent));
        let mut line: Vec<_> = entries.map(|entry| entry.forebear.clone()).collect();
        line.reverse();
        line
    }

    /// Whether a line ends in one with these parts.
    pub fn ends_in(&self, line: Option<ForebearId>, genome: &Genome) -> bool {
        self.get(line).is_some_and(|last| BodyPlan::of(&last.forebear.body) == BodyPlan::of(genome))
    }

    /// Adds some to a line, or starts one with them, and gives its new end.
    pub fn extend(&mut self, line: Option<ForebearId>, more: impl IntoIterator<Item = Forebear>) -> Option<ForebearId> {
        more.into_iter().fold(line, |parent, forebear| {
            let id = self.next;
            self.next.0 += 1;
            self.entries.push(Descent { id, parent, forebear });
            Some(id)
        })
    }

    /// Forgets those who are in none of these lines, and thins each line to [`LONGEST_LINE`].
    /// The ends of the lines stay, and so do their beginnings.
    pub fn prune(&mut self, lines: impl Iterator<Item = Option<ForebearId>>) {
        let mut parents: Vec<_> = self.entries.iter().map(|entry| self.index(entry.parent)).collect();
        let mut is_end = vec![false; self.entries.len()];
        lines.filter_map(|line| self.index(line)).for_each(|index| is_end[index] = true);
        let mut is_kept = is_end.clone();
        for index in (0..is_kept.len()).rev() {
            parents[index].filter(|_| is_kept[index]).into_iter().for_each(|parent| is_kept[parent] = true);
        }
        let mut line = Vec::new();
        for end in (0..is_end.len()).filter(|&index| is_end[index]) {
            line.clear();
            line.extend(std::iter::successors(Some(end), |&index| parents[index]).filter(|&index| is_kept[index]));
            while line.len() > LONGEST_LINE
                && let Some(place) = self.least_missed(&line, &is_end)
            {
                is_kept[line.remove(place)] = false;
            }
        }
        for index in 0..parents.len() {
            parents[index] =
                parents[index].and_then(|parent| if is_kept[parent] { Some(parent) } else { parents[parent] });
            self.entries[index].parent = parents[index].map(|parent| self.entries[parent].id);
        }
        let mut is_kept = is_kept.into_iter();
        self.entries.retain(|_| is_kept.next() == Some(true));
    }

    /// The place in a line, which runs from its end back, whose loss leaves the smallest step between its neighbours.
    fn least_missed(&self, line: &[usize], is_end: &[bool]) -> Option<usize> {
        let step = |&place: &usize| {
            let [later, own, earlier] = [place - 1, place, place + 1].map(|place| &self.entries[line[place]].forebear);
            let took_a_new_way = own.way != earlier.way && own.way == later.way;
            let parts = BodyPlan::of(&later.body).distance(BodyPlan::of(&earlier.body));
            // Time counts by its root, which keeps more of the early days, when most was new.
            let time = (later.born as f64).sqrt() - (earlier.born as f64).sqrt();
            (f64::from(1 + u32::from(took_a_new_way) + parts) * time.abs()).to_bits()
        };
        (1..line.len() - 1).filter(|&place| !is_end[line[place]]).min_by_key(step)
    }

    /// Checks one from a file. Its genomes are checked as they are read.
    pub fn check(&self) -> Result<(), Error> {
        let ids = self.entries.iter().map(|entry| entry.id).chain([self.next]);
        let is_in_order = ids.is_sorted_by(|earlier, later| earlier < later) && self.next.0 <= MAX_COUNT;
        ensure!(is_in_order, "the ids in `genealogy` do not rise to its `next`, which cannot be over {MAX_COUNT}");
        for Descent { id, parent, .. } in &self.entries {
            let is_known = parent.is_none() || *parent < Some(*id) && self.index(*parent).is_some();
            ensure!(is_known, "the parent of {} in `genealogy` is not an earlier entry", id.0);
        }
        Ok(())
    }
}
