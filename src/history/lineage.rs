//! The family tree of species, pruned to the living, the notable and the links between them.

use std::{
    borrow::Cow,
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
    sync::Arc,
};

use bevy::platform::collections::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::Sample;
use crate::{
    basics::{SpeciesId, Tick},
    ensure,
    error::Error,
    species::{AnySpecies, AnyTaxonomy},
    view::Rgba,
};

/// The most extinct species that pruning leaves, besides roots and the parents of the living.
const MOST_EXTINCT: usize = 1000;
/// A species gets a band when it holds one in so many organisms, and is counted in it down to one in so many.
const BAND_ONE_IN: (u32, u32) = (50, 150);
const MOST_FORGOTTEN: usize = 50_000;

/// What is remembered of a species.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// Its id.
    pub id: SpeciesId,
    /// Its nearest ancestor that is remembered.
    pub parent: Option<SpeciesId>,
    /// The number of forgotten species between that ancestor and it.
    pub skipped: u32,
    /// Its name.
    pub name: Arc<str>,
    /// What its members are called, in the plural.
    pub role: Cow<'static, str>,
    /// Its place on the colour wheel.
    pub hue: u16,
    /// The tick of its founding.
    pub born: Tick,
    /// The tick at which its last member died.
    pub ended: Option<Tick>,
    /// The most members that it has had.
    pub peak: u32,
    /// Its members now. Only a survey counts them.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub members: u32,
    /// Whether it has had a band of its own.
    pub banded: bool,
    /// Whether it has been the dominant species.
    pub led: bool,
    /// Its founder's genome, as RON.
    pub genome: Arc<str>,
}

fn is_zero(members: &u32) -> bool {
    *members == 0
}

impl Record {
    pub(crate) fn of(species: &AnySpecies) -> Self {
        Self {
            id: species.id,
            parent: species.parent,
            skipped: 0,
            name: species.name.as_str().into(),
            role: species.reference.role().into(),
            hue: species.hue,
            born: species.born,
            ended: None,
            peak: species.peak,
            members: 0,
            banded: false,
            led: false,
            genome: species.reference.to_ron().into(),
        }
    }

    /// Its colour.
    pub fn colour(&self) -> Rgba {
        Rgba::of_species(self.hue)
    }
}

/// Species by id. One enters when it has a daughter or a band, so the parent of every living species is here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Record>", into = "Vec<Record>")]
pub struct Lineage {
    records: HashMap<SpeciesId, Record>,
    /// The id of the first species that has not been seen.
    next_id: u64,
    /// The latest species to be pruned, each with its nearest ancestor left. Going back in time revives their daughters.
    forgotten: Arc<VecDeque<(SpeciesId, Option<SpeciesId>)>>,
}

impl From<Vec<Record>> for Lineage {
    fn from(records: Vec<Record>) -> Self {
        Self { records: records.into_iter().map(|record| (record.id, record)).collect(), ..Self::default() }
    }
}

impl From<Lineage> for Vec<Record> {
    fn from(lineage: Lineage) -> Self {
        lineage.oldest_first().into_iter().cloned().collect()
    }
}

impl Lineage {
    /// A species, if it is remembered.
    pub fn get(&self, id: SpeciesId) -> Option<&Record> {
        self.records.get(&id)
    }

    /// Every record. A parent comes before its daughters.
    pub fn oldest_first(&self) -> Vec<&Record> {
        let mut all: Vec<_> = self.records.values().collect();
        all.sort_unstable_by_key(|record| record.id);
        all
    }

    /// A species and then its ancestors, as far as they are remembered.
    pub fn line_of(&self, id: SpeciesId) -> impl Iterator<Item = &Record> {
        std::iter::successors(self.get(id), |record| self.get(record.parent?))
    }

    pub(super) fn remember(&mut self, species: &AnySpecies) -> &mut Record {
        self.records.entry(species.id).or_insert_with(|| Record::of(species))
    }

    /// Takes in the species that have been founded or have ended since the last call.
    pub(super) fn follow(&mut self, taxonomy: &dyn AnyTaxonomy) {
        for id in std::mem::replace(&mut self.next_id, taxonomy.next_id())..taxonomy.next_id() {
            if let Some(parent) = taxonomy.find(SpeciesId(id)).and_then(|species| taxonomy.find(species.parent?)) {
                self.remember(parent);
            }
        }
        for (species, tick) in taxonomy.ended() {
            if let Some(record) = self.records.get_mut(&species.id) {
                (record.ended, record.peak) = (Some(tick), species.peak);
            }
        }
    }

    /// Brings the living up to date, and adds `wanted` and the `most` largest of them.
    pub(super) fn count_living(&mut self, taxonomy: &dyn AnyTaxonomy, most: usize, wanted: Option<SpeciesId>) {
        let mut living: Vec<_> = taxonomy.living().collect();
        if living.len() > most {
            living.select_nth_unstable_by_key(most, |species| (Reverse(species.members), species.id));
        }
        for (rank, species) in living.into_iter().enumerate() {
            if rank < most || wanted == Some(species.id) || self.records.contains_key(&species.id) {
                let record = self.remember(species);
                (record.members, record.peak) = (species.members, species.peak);
            }
        }
    }

    /// Shares the living out among bands. Rare species count toward their parents, so that a family of them shows too.
    pub(super) fn bands(&mut self, taxonomy: &dyn AnyTaxonomy) -> Vec<(SpeciesId, u32)> {
        let living = taxonomy.living().map(|species| (species.id, species.members, species.parent));
        let mut youngest_first: BinaryHeap<_> = living.collect();
        let all: u32 = youngest_first.iter().map(|&(_, members, _)| members).sum();
        let mut bands = Vec::new();
        while let Some((id, mut members, own_parent)) = youngest_first.pop() {
            // A living species' own item can lie anywhere among those handed up to it.
            let mut parent = own_parent;
            while let Some(&(_, more, known)) = youngest_first.peek().filter(|next| next.0 == id) {
                (members, parent) = (members + more, parent.or(known));
                youngest_first.pop();
            }
            let record = self.records.get_mut(&id);
            let one_in =
                if record.as_ref().is_some_and(|record| record.banded) { BAND_ONE_IN.1 } else { BAND_ONE_IN.0 };
            if members > all / one_in {
                let record = match record {
                    Some(record) => Some(record),
                    None => taxonomy.find(id).map(|species| self.remember(species)),
                };
                if let Some(record) = record {
                    record.banded = true;
                    bands.push((id, members));
                }
            } else if let Some(parent) = record.map_or(parent, |record| record.parent) {
                youngest_first.push((parent, members, None));
            }
        }
        bands.shrink_to_fit();
        bands
    }

    /// Drops dead branches that left nothing, and then the least of the extinct, whose bands go to their ancestors.
    pub(super) fn prune_if_due(&mut self, taxonomy: &dyn AnyTaxonomy, samples: &mut [Arc<Sample>]) {
        // Pruning leaves well under this many, so its cost is spread over many new records.
        if self.records.len() < 3 * (MOST_EXTINCT + taxonomy.living().count()) {
            return;
        }
        let kept = self.worth_keeping(taxonomy, samples);
        // Each pruned species' nearest kept ancestor, and the number of pruned ones from there to it.
        let mut heirs = HashMap::<SpeciesId, (Option<SpeciesId>, u32)>::new();
        let mut ids: Vec<_> = self.records.keys().copied().collect();
        ids.sort_unstable();
        let forgotten = Arc::make_mut(&mut self.forgotten);
        for id in ids {
            let Some(record) = self.records.get_mut(&id) else { continue };
            if let Some(&(heir, skipped)) = record.parent.and_then(|parent| heirs.get(&parent)) {
                (record.parent, record.skipped) = (heir, record.skipped.saturating_add(skipped));
            }
            if !kept.contains(&id) {
                heirs.insert(id, (record.parent, record.skipped.saturating_add(1)));
                forgotten.push_back((id, record.parent));
                self.records.remove(&id);
            }
        }
        forgotten.drain(..forgotten.len().saturating_sub(MOST_FORGOTTEN));
        for sample in samples.iter_mut().filter(|sample| sample.bands.iter().any(|(id, _)| heirs.contains_key(id))) {
            let bands = &mut Arc::make_mut(sample).bands;
            for (id, members) in std::mem::take(bands) {
                let Some(id) = heirs.get(&id).map_or(Some(id), |&(heir, _)| heir) else { continue };
                match bands.iter_mut().find(|band| band.0 == id) {
                    Some(band) => band.1 = band.1.saturating_add(members),
                    None => bands.push((id, members)),
                }
            }
        }
    }

    fn worth_keeping(&self, taxonomy: &dyn AnyTaxonomy, samples: &[Arc<Sample>]) -> HashSet<SpeciesId> {
        let mut weights = HashMap::<SpeciesId, f64>::new();
        for sample in samples {
            for &(id, members) in &sample.bands {
                *weights.entry(id).or_default() += f64::from(members) / f64::from(sample.population.max(1));
            }
        }
        let mut kept: HashSet<_> =
            taxonomy.living().flat_map(|species| species.parent.into_iter().chain([species.id])).collect();
        let records = self.oldest_first();
        // The number of each species' branches that lead to something.
        let mut branches = HashMap::<SpeciesId, u32>::new();
        let mut extinct = Vec::new();
        for record in records.iter().rev() {
            let (weight, forks) = (weights.get(&record.id), branches.get(&record.id).copied().unwrap_or(0));
            if weight.is_none() && forks == 0 && !kept.contains(&record.id) {
                continue;
            }
            if let Some(parent) = record.parent {
                *branches.entry(parent).or_default() += 1;
            }
            if !kept.contains(&record.id) {
                extinct.push((weight.copied().unwrap_or(0.0), forks, record.peak, record.id));
            }
        }
        extinct.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then((b.1, b.2, b.3).cmp(&(a.1, a.2, a.3))));
        kept.extend(extinct.iter().take(MOST_EXTINCT).map(|&(.., id)| id));
        // A root stays while any of its family does, to show that they are one.
        let mut has_kept_family = HashSet::new();
        for record in records.iter().rev() {
            if kept.contains(&record.id) || has_kept_family.contains(&record.id) {
                match record.parent.filter(|parent| self.records.contains_key(parent)) {
                    Some(parent) => has_kept_family.insert(parent),
                    None => kept.insert(record.id),
                };
            }
        }
        kept
    }

    /// Makes it agree with a taxonomy that stands at `tick`, which is no later than the last one followed.
    pub(super) fn cut_back(&mut self, taxonomy: &dyn AnyTaxonomy, tick: Tick) {
        self.next_id = taxonomy.next_id();
        self.records.retain(|id, _| id.0 < taxonomy.next_id());
        for record in self.records.values_mut() {
            let lives = taxonomy.find(record.id).is_some_and(|species| species.is_extant());
            record.ended = (!lives).then(|| record.ended.unwrap_or(tick).min(tick));
        }
        Arc::make_mut(&mut self.forgotten).retain(|(id, _)| id.0 < taxonomy.next_id());
        let heirs: HashMap<_, _> = self.forgotten.iter().copied().collect();
        let mut living: Vec<_> = taxonomy.living().collect();
        living.sort_unstable_by_key(|species| species.id);
        for species in living {
            let Some(parent) = species.parent.filter(|parent| !self.records.contains_key(parent)) else { continue };
            if let Some(parent) = taxonomy.find(parent).filter(|parent| parent.is_extant()) {
                self.remember(parent);
            } else if heirs.contains_key(&parent) && !self.records.contains_key(&species.id) {
                let mut line = std::iter::successors(Some(parent), |id| *heirs.get(id)?).zip(0..);
                let heir = line.find(|(id, _)| self.records.contains_key(id));
                let record = self.remember(species);
                (record.parent, record.skipped) = heir.map_or((None, 0), |(id, skipped)| (Some(id), skipped));
            }
        }
    }

    pub(super) fn check(&self, now: Tick) -> Result<(), Error> {
        for Record { id, parent, born, ended, .. } in self.oldest_first() {
            ensure!(*parent < Some(*id), "the parent of species {} does not have a lower id", id.0);
            ensure!((*born..=now).contains(&ended.unwrap_or(now)), "the ticks of species {} are out of order", id.0);
        }
        Ok(())
    }
}
