//! The components of a creature.
//!
//! All creatures share one table, whose rows are in the order of their ids. The dead keep
//! their rows until the round is over, and the next generation takes the rows over.

use bevy::prelude::*;

use super::{
    brain::Brain,
    genome::Genome,
    grid::{Heading, Site},
    sensing::Senses,
};
use crate::sim::{OrganismId, Rgba, SpeciesId};

/// The creatures that are dealt with at a time. A byte numbers them.
pub const BATCH: usize = 256;

/// The rows that a thread takes of so many: a multiple of 64, to fill whole blocks of readers.
///
/// A small table is split evenly and no further, so that the same core has the same creatures in its cache in every
/// tick. Moving them to another costs more than it evens out.
pub fn share_of(rows: usize) -> usize {
    const FEWEST: usize = 640;
    const MOST: usize = 8192;
    let shares = (rows / FEWEST).clamp(1, rayon::current_num_threads());
    rows.div_ceil(shares).next_multiple_of(64).clamp(64, MOST)
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Body {
    pub site: Site,
    /// The direction of its last step.
    pub heading: Heading,
    pub alive: bool,
    /// Its oscillator's period, in steps.
    pub period: u16,
    /// The reach of its probes, in sites.
    pub probe: u16,
    /// The goals of the challenge that it has reached so far.
    pub progress: u8,
    /// What it meant to do in the last tick. Its step is struck out if that failed.
    pub intent: Intent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    pub step: Option<Heading>,
    pub emits: bool,
    pub kills: bool,
}

/// The places in a batch of the bodies that pass a test. Where passing is a
/// matter of chance, going through such a list is quicker than a branch for each.
#[inline]
pub fn list_where<'a>(bodies: &[Body], test: impl Fn(&Body) -> bool, list: &'a mut [u8; BATCH]) -> &'a [u8] {
    let mut count = 0;
    for (member, body) in bodies.iter().enumerate() {
        list[count % BATCH] = member as u8;
        count += usize::from(test(body));
    }
    &list[..count]
}

/// What no step reads.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Record {
    /// Only the living count as members of it.
    pub species: SpeciesId,
    pub birthplace: Site,
    pub colour: Rgba,
}

/// The table's columns, to read.
#[derive(Default)]
pub struct Table<'w> {
    pub ids: &'w [OrganismId],
    pub bodies: &'w [Body],
    pub senses: &'w [Senses],
    pub brains: &'w [Brain],
    pub genomes: &'w [Genome],
    pub records: &'w [Record],
}

impl<'w> Table<'w> {
    pub fn of(world: &'w World) -> Self {
        let columns = world.try_query::<(&OrganismId, &Body, &Senses, &Brain, &Genome, &Record)>();
        let table = columns.and_then(|mut query| query.contiguous_iter(world).ok()?.next());
        table.map_or_else(Self::default, |(ids, bodies, senses, brains, genomes, records)| Self {
            ids,
            bodies,
            senses,
            brains,
            genomes,
            records,
        })
    }

    pub fn row(&self, id: OrganismId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }
}

/// The table's columns, to write.
pub struct Columns<'w> {
    pub ids: &'w mut [OrganismId],
    pub bodies: &'w mut [Body],
    pub senses: &'w mut [Senses],
    pub brains: &'w mut [Brain],
    pub genomes: &'w mut [Genome],
    pub records: &'w mut [Record],
}

/// Changes the table, unless it is empty.
pub fn edit(world: &mut World, change: impl FnOnce(Columns)) {
    let mut query = world.query::<(&mut OrganismId, &mut Body, &mut Senses, &mut Brain, &mut Genome, &mut Record)>();
    let table = query.contiguous_iter_mut(world).ok().and_then(|mut tables| tables.next());
    if let Some((mut ids, mut bodies, mut senses, mut brains, mut genomes, mut records)) = table {
        change(Columns {
            ids: ids.bypass_change_detection(),
            bodies: bodies.bypass_change_detection(),
            senses: senses.bypass_change_detection(),
            brains: brains.bypass_change_detection(),
            genomes: genomes.bypass_change_detection(),
            records: records.bypass_change_detection(),
        });
    }
}

/// Adds blank rows at the end of the table, or takes rows from there.
pub fn resize(world: &mut World, rows: usize) {
    let present = Table::of(world).ids.len();
    if rows < present {
        let surplus: Vec<_> = world.query_filtered::<Entity, With<Body>>().iter(world).skip(rows).collect();
        for entity in surplus.into_iter().rev() {
            world.despawn(entity);
        }
    }
    world.spawn_batch((present..rows).map(|_| <(OrganismId, Body, Senses, Brain, Genome, Record)>::default()));
}

/// The columns that a system's query names, as slices. It returns from the system if there are no creatures.
macro_rules! columns {
    ($query:ident) => {
        match $query.contiguous_iter_mut().ok().and_then(|mut tables| tables.next()) {
            Some(columns) => columns,
            None => return,
        }
    };
}
pub(super) use columns;
