//! The most notable species of a stretch of time, laid out as a Muller plot and as a family tree.

use bevy::platform::collections::{HashMap, HashSet};

use super::{History, Record, Span, figure::step};
use crate::{
    basics::{SpeciesId, Tick},
    table::Table,
};

/// Some species, and their sizes over time. Every other species counts toward its nearest ancestor among them.
pub struct Flow {
    /// The species. An ancestor comes before its descendants.
    pub branches: Vec<Branch>,
    /// The sizes, oldest first.
    pub columns: Vec<Column>,
}

/// One species of a [`Flow`].
pub struct Branch {
    /// The species.
    pub record: Record,
    /// The index of its nearest ancestor in the flow.
    pub parent: Option<usize>,
    /// The tick at which its line left that ancestor.
    pub split: Tick,
    /// How notable it is. One that only joins others has 0.
    pub weight: f64,
    children: Vec<usize>,
}

/// The sizes at one time.
pub struct Column {
    /// The time.
    pub tick: f64,
    /// The number of organisms, some of which may be in no branch.
    pub population: f32,
    /// The index and size of each branch that has any members.
    pub sizes: Vec<(usize, f32)>,
}

impl History {
    /// The `most` most notable species of a span, `wanted`, and the ancestors that join them, in about `columns` columns.
    pub fn flow(&self, span: &Span, most: usize, wanted: Option<SpeciesId>, columns: usize) -> Flow {
        let records = self.lineage().oldest_first();
        let weights = self.weights(&records, span, most);
        let shown = joined(&records, weights.keys().copied().chain(wanted).collect());

        // Each species' branch or its nearest ancestor's, and when its line left that ancestor.
        let mut homes = HashMap::<SpeciesId, (usize, Option<Tick>)>::new();
        let mut branches = Vec::<Branch>::new();
        for record in records {
            let home = record.parent.and_then(|parent| homes.get(&parent));
            let home = home.map(|&(branch, split)| (branch, split.unwrap_or(record.born)));
            if shown.contains(&record.id) {
                let (index, weight) = (branches.len(), weights.get(&record.id).copied().unwrap_or(0.0));
                if let Some((parent, _)) = home {
                    branches[parent].children.push(index);
                }
                let (parent, split) = (home.map(|home| home.0), home.map_or(record.born, |home| home.1));
                branches.push(Branch { record: record.clone(), parent, split, weight, children: Vec::new() });
                homes.insert(record.id, (index, None));
            } else if let Some((branch, split)) = home {
                homes.insert(record.id, (branch, Some(split)));
            }
        }

        let (samples, step) = (self.samples_around(span), step(span, columns));
        let (inner, ends) = (1..samples.len().saturating_sub(1), samples.iter().enumerate().collect::<Vec<_>>());
        let groups =
            ends.chunk_by(|a, b| a.1.tick / step == b.1.tick / step && inner.contains(&a.0) && inner.contains(&b.0));
        let columns = groups.map(|group| {
            let (count, group) = (group.len() as f32, || group.iter().map(|&(_, sample)| sample));
            let bands = group().flat_map(|sample| &sample.bands);
            let sizes = bands.filter_map(|(id, members)| Some((homes.get(id)?.0, *members as f32 / count)));
            Column {
                tick: group().map(|sample| sample.tick as f64).sum::<f64>() / f64::from(count),
                population: group().map(|sample| sample.population as f32).sum::<f32>() / count,
                sizes: summed(sizes.collect()),
            }
        });
        Flow { columns: columns.collect(), branches }
    }

    /// The weights of the `most` heaviest species of a span.
    fn weights(&self, records: &[&Record], span: &Span, most: usize) -> HashMap<SpeciesId, f64> {
        /// What the present counts for, as a share of the span, so that the living get a place.
        const PRESENT: f64 = 0.04;
        let (samples, length) = (self.samples_around(span), span.end() - span.start());
        let mut weights = HashMap::<SpeciesId, f64>::new();
        for [earlier, sample] in samples.array_windows() {
            let is_present = self.samples().last().is_some_and(|last| last.tick == sample.tick);
            let time = (sample.tick - earlier.tick) as f64 / length + if is_present { PRESENT } else { 0.0 };
            for &(id, members) in &sample.bands {
                // The root gives a place to the leaders of small populations, such as predators.
                *weights.entry(id).or_default() +=
                    time * (f64::from(members) / f64::from(sample.population.max(1))).sqrt();
            }
        }
        let weigh = |record: &&Record| {
            let was_there =
                record.born as f64 <= *span.end() && record.ended.is_none_or(|end| end as f64 >= *span.start());
            let weight = weights.get(&record.id).copied().or(was_there.then(|| 1e-12 * f64::from(record.peak)))?;
            Some((record.id, weight))
        };
        let mut heaviest: Vec<_> = records.iter().filter_map(weigh).collect();
        heaviest.sort_by(|a, b| b.1.total_cmp(&a.1));
        heaviest.into_iter().take(most).collect()
    }
}

/// Some species with the last common ancestor of every two of them, and their founders.
fn joined(oldest_first: &[&Record], mut shown: HashSet<SpeciesId>) -> HashSet<SpeciesId> {
    let known: HashSet<_> = oldest_first.iter().map(|record| record.id).collect();
    let mut lines = HashMap::<SpeciesId, u32>::new();
    for record in oldest_first.iter().rev() {
        let (own, parent) =
            (lines.get(&record.id).copied().unwrap_or(0), record.parent.filter(|id| known.contains(id)));
        if own > u32::from(parent.is_some()) {
            shown.insert(record.id);
        }
        if let Some(parent) = parent.filter(|_| own > 0 || shown.contains(&record.id)) {
            *lines.entry(parent).or_default() += 1;
        }
    }
    shown
}

/// Sorts sizes by their keys, and adds up those with the same key.
pub fn summed(mut sizes: Vec<(usize, f32)>) -> Vec<(usize, f32)> {
    sizes.sort_by_key(|&(key, _)| key);
    sizes.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|size| size.1).sum())).collect()
}

/// A step of a walk over the tree, which is too deep for recursion.
enum Visit {
    Family(usize),
    Alone(usize),
}

impl Flow {
    /// The name of each branch, with its role unless that is the role of most of the living.
    pub fn labels(&self) -> Vec<String> {
        let mut weights = HashMap::<&str, f32>::new();
        for &(branch, size) in self.columns.iter().flat_map(|column| &column.sizes) {
            *weights.entry(&self.branches[branch].record.role).or_default() += size;
        }
        let usual = weights.into_iter().max_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(b.0))).map(|(role, _)| role);
        let label = |Branch { record: Record { name, role, .. }, .. }: &Branch| match usual {
            Some(usual) if usual != role => format!("{name} ({role})"),
            _ => name.to_string(),
        };
        self.branches.iter().map(label).collect()
    }

    fn walk(&self, arrange: impl Fn(usize) -> Vec<Visit>) -> Vec<usize> {
        let roots = (0..self.branches.len()).filter(|&index| self.branches[index].parent.is_none());
        let (mut ahead, mut order): (Vec<_>, _) = (roots.rev().map(Visit::Family).collect(), Vec::new());
        while let Some(visit) = ahead.pop() {
            match visit {
                Visit::Family(index) => ahead.extend(arrange(index).into_iter().rev()),
                Visit::Alone(index) => order.push(index),
            }
        }
        order
    }

    /// A branch's children on one side of it and on the other, each in the order of their splitting off.
    /// A child keeps to its side as the run goes on.
    fn sides(&self, index: usize) -> (Vec<usize>, Vec<usize>) {
        let mut children = self.branches[index].children.clone();
        children.sort_by_key(|&child| self.branches[child].split);
        children.into_iter().partition(|&child| self.branches[child].record.hue.is_multiple_of(2))
    }

    /// The strips of a Muller plot, from the top. Each branch has two, one on either side of its descendants.
    pub fn strips(&self) -> Vec<usize> {
        self.walk(|index| {
            let (above, below) = self.sides(index);
            let children = above.into_iter().rev().chain(below).map(Visit::Family);
            [Visit::Alone(index)].into_iter().chain(children).chain([Visit::Alone(index)]).collect()
        })
    }

    /// The rows of a family tree, from the top. Later children lie nearer to their parent, so no lines cross.
    pub fn rows(&self) -> Vec<usize> {
        self.walk(|index| {
            let (above, below) = self.sides(index);
            let above = above.into_iter().map(Visit::Family).chain([Visit::Alone(index)]);
            above.chain(below.into_iter().rev().map(Visit::Family)).collect()
        })
    }

    /// The size of each branch at each time.
    pub fn sizes_table(&self) -> Table {
        let mut table = Table::new(["tick", "species", "name", "parent", "members"].map(String::from));
        for column in &self.columns {
            for &(index, size) in &column.sizes {
                let Branch { record, parent, .. } = &self.branches[index];
                let parent = parent.map(|parent| self.branches[parent].record.id.0);
                table.add([
                    column.tick.into(),
                    record.id.0.into(),
                    (*record.name).into(),
                    parent.into(),
                    f64::from(size).into(),
                ]);
            }
        }
        table
    }

    /// The branches.
    pub fn tree_table(&self) -> Table {
        let mut table = Table::new(["species", "name", "ancestor", "born", "ended", "peak"].map(String::from));
        for Branch { record, parent, .. } in &self.branches {
            let Record { id, name, born, ended, peak, .. } = record;
            let parent = parent.map(|parent| self.branches[parent].record.id.0);
            table.add([
                id.0.into(),
                (**name).into(),
                parent.into(),
                (*born).into(),
                (*ended).into(),
                u64::from(*peak).into(),
            ]);
        }
        table
    }
}
