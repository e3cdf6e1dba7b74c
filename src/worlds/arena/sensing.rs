//! Every creature reads the sensors that its brain uses, once each, from the same unchanged grid.

use bevy::prelude::*;
use rayon::prelude::*;
use strum::{EnumCount, VariantArray};

use super::{
    creature::{Body, columns, share_of},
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
    pub fn fill(self, read: impl Fn(usize, &Body) -> Value) {
        // A function of its own for each sensor: the compiler then knows that nothing else writes `senses`.
        #[inline(never)]
        fn each(
            (mut readers, sensor, first_row): (u64, Sensor, usize),
            bodies: &[Body],
            senses: &mut [Senses],
            read: impl Fn(usize, &Body) -> Value,
        ) {
            let bodies = &bodies[..senses.len()];
            while readers != 0 {
                let member = readers.trailing_zeros() as usize;
                senses[member].0[sensor as usize] = read(first_row + member, &bodies[member]);
                readers &= readers - 1;
            }
        }
        each((self.readers, self.sensor, self.first_row), self.bodies, self.senses, read);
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
    let share = share_of(ids.len());
    senses.bypass_change_detection().par_chunks_mut(share).enumerate().for_each(|(nth, senses)| {
        if nth > 0 {
            grid.field.fetch(senses.len());
            pheromone.fetch(senses.len());
        }
        for (first_row, senses) in (nth * share..).step_by(BLOCK).zip(senses.chunks_mut(BLOCK)) {
            let (bodies, readers) = (&bodies[first_row..][..senses.len()], &readers.0[first_row / BLOCK]);
            for (&sensor, &readers) in Sensor::VARIANTS.iter().zip(readers).filter(|(_, readers)| **readers != 0) {
                surroundings.read(sensor, Block { sensor, readers, first_row, bodies, senses });
            }
        }
    });
}
