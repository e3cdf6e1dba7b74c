//! The components of a creature.
//!
//! All creatures share one table, whose rows are in the order of their ids. The dead keep
//! their rows until the round is over, and the next generation takes the rows over.

use bevy::prelude::*;

use super::{
    brain::Brain,
    genome::Genome,
    grid::{Heading, Site},
    level::TEAM,
};
use crate::sim::{OrganismId, Rgba, SpeciesId};

/// The rows that a thread takes of so many: a number of whole teams.
///
/// A small table is split evenly and no further, so that the same core has the same creatures in its cache in every
/// tick. Moving them to another costs more than it evens out.
pub fn share_of(rows: usize) -> usize {
    const FEWEST: usize = 640;
    const MOST: usize = 8192;
    let shares = (rows / FEWEST).clamp(1, rayon::current_num_threads());
    rows.div_ceil(shares).next_multiple_of(TEAM).clamp(TEAM, MOST)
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

/// What no step reads.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Record {
    /// Only the living count as members of it.
    pub species: SpeciesId,
    pub birthplace: Site,
    pub colour: Rgba,
}

crate::columns!(
    Table,
    Columns,
    Data { ids: OrganismId, bodies: Body, brains: Brain, genomes: Genome, records: Record }
);

impl<'w> Table<'w> {
    pub fn living_genomes(&self) -> impl Iterator<Item = &'w Genome> + use<'w> {
        self.genomes.iter().zip(self.bodies).filter(|(_, body)| body.alive).map(|(genome, _)| genome)
    }

    pub fn row(&self, id: OrganismId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }
}

/// Changes the table between ticks.
pub fn edit(world: &mut World, change: impl FnOnce(Columns)) {
    change(Columns::of(&mut world.query::<Data>().query_mut(world)));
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
    world.spawn_batch((present..rows).map(|_| <(OrganismId, Body, Brain, Genome, Record)>::default()));
}
