//! Every creature reads the sensors that its brain uses, once each, from the same unchanged grid.

use bevy::prelude::*;
use rayon::prelude::*;
use strum::{EnumCount, VariantArray};

use super::{
    creature::{BATCH, Body, columns},
    genome::Genome,
    grid::Grid,
    level::Value,
    pheromone::Pheromone,
    rounds::Round,
    rules::Rules,
    sensors::{Sensor, Surroundings},
};
use crate::sim::{Clock, OrganismId, Purpose};

const SENSING: Purpose = Purpose::named("sensing");
const BLOCK: usize = u64::BITS as usize;

/// What a creature's sensors last read. It is not part of the state, since each step reads them anew.
#[derive(Component, Clone, Copy, Default)]
pub struct Senses(pub [Value; Sensor::COUNT]);

/// For each block of 64 rows of the table and each sensor, a bit for each living creature that reads it.
#[derive(Resource, Default, PartialEq)]
pub struct Readers(Vec<[u64; Sensor::COUNT]>);

impl Readers {
    /// Makes room for `rows`, and forgets all readers if the table is being filled from its start.
    pub fn make_room(&mut self, first_new_row: usize, rows: usize) {
        if first_new_row == 0 {
            self.0.clear();
        }
        self.0.resize(rows.div_ceil(BLOCK), default());
    }

    pub fn add(&mut self, row: usize, sensors: u32) {
        for (sensor, readers) in self.0[row / BLOCK].iter_mut().enumerate() {
            *readers |= u64::from(sensors >> sensor & 1) << (row % BLOCK);
        }
    }

    pub fn remove(&mut self, row: usize) {
        self.0[row / BLOCK].iter_mut().for_each(|readers| *readers &= !(1 << (row % BLOCK)));
    }
}

/// The readers of one sensor among 64 rows of the table.
pub struct Block<'a> {
    sensor: Sensor,
    readers: u64,
    first_row: usize,
    bodies: &'a [Body],
    senses: &'a mut [Senses],
}

impl Block<'_> {
    /// Gives each reader the value that `read` finds for its row and body.
    #[inline]
    pub fn fill(mut self, read: impl Fn(usize, &Body) -> Value) {
        while self.readers != 0 {
            let member = self.readers.trailing_zeros() as usize;
            self.senses[member].0[self.sensor as usize] = read(self.first_row + member, &self.bodies[member]);
            self.readers &= self.readers - 1;
        }
    }
}

pub fn sense(
    mut creatures: Query<(&OrganismId, &Body, &Genome, &mut Senses)>,
    (rules, round, clock): (Res<Rules>, Res<Round>, Res<Clock>),
    (grid, pheromone, readers): (Res<Grid>, Res<Pheromone>, Res<Readers>),
) {
    let (ids, bodies, genomes, mut senses) = columns!(creatures);
    let (pheromone, dealer) = (pheromone.field(), clock.dealer(SENSING));
    let surroundings = Surroundings { rules: &rules, grid: &grid, pheromone, ids, genomes, step: round.step, dealer };
    let blocks = senses.bypass_change_detection().par_chunks_mut(BLOCK).zip(&readers.0).enumerate();
    blocks.with_min_len(BATCH / BLOCK).for_each(|(number, (senses, readers))| {
        let first_row = number * BLOCK;
        let bodies = &bodies[first_row..][..senses.len()];
        for (&sensor, &readers) in Sensor::VARIANTS.iter().zip(readers).filter(|(_, readers)| **readers != 0) {
            surroundings.read(sensor, Block { sensor, readers, first_row, bodies, senses });
        }
    });
}
