//! Every creature reads the sensors that its brain uses, once each, from the same unchanged grid.

use bevy::prelude::*;
use strum::{EnumCount, VariantArray};

use super::{
    brain::FIRST_DRAW,
    circuit::{Circuit, Circuits},
    creature::Table,
    field::Field,
    genome::Genome,
    grid::Grid,
    level::{self, Lanes, ONE, TEAM, Value, lanes},
    pheromone::Pheromone,
    rounds::Round,
    rules::Rules,
    sensors::Sensor,
    team::Team,
};
use crate::sim::{Bits, Clock, Dealer, Purpose};

const SENSING: Purpose = Purpose::named("sensing");

/// All that there is to sense in one step.
pub struct Surroundings<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
    pub pheromone: &'a Field,
    pub genomes: &'a [Genome],
    /// The steps of the round before this one.
    pub step: u32,
    dealer: Dealer,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        rules: &'a Rules,
        (grid, pheromone): (&'a Grid, &'a Pheromone),
        genomes: &'a [Genome],
        (round, clock): (&Round, &Clock),
    ) -> Self {
        Self { rules, grid, pheromone: pheromone.field(), genomes, step: round.step, dealer: clock.dealer(SENSING) }
    }

    /// Puts what a team senses at the sensors' places.
    #[inline(always)]
    pub fn sense(&self, team: &Team, circuit: &Circuit, values: &mut [Lanes<Value>]) {
        for (&sensor, readers) in Sensor::VARIANTS.iter().zip(circuit.readers) {
            match Bits(readers.0 & team.living.0) {
                Bits(0) => {}
                readers => self.read(sensor, team, readers, &mut values[sensor as usize]),
            }
        }
        let further = &mut values[FIRST_DRAW.into()..][..circuit.draws.into()];
        for (rows, nth) in further.chunks_mut(4).zip(1..) {
            for (row, draw) in rows.iter_mut().zip(&team.roll(self.dealer, nth)) {
                *row = lanes(|lane| draw[lane] & (ONE - 1));
            }
        }
    }

    /// From 0 up to 1 in each lane.
    #[inline(always)]
    pub fn random(&self, team: &Team) -> Lanes<Value> {
        let [draw, ..] = team.roll(self.dealer, 0);
        lanes(|lane| draw[lane] & (ONE - 1))
    }
}

/// What a creature senses now, by the sensors that it uses.
pub fn senses_of(world: &World, row: usize) -> [f32; Sensor::COUNT] {
    let (table, first_row, mut values) = (Table::of(world), row / TEAM * TEAM, vec![[0; TEAM]; 1 << u8::BITS]);
    let (fields, time) = (
        (world.resource::<Grid>(), world.resource::<Pheromone>()),
        (world.resource::<Round>(), world.resource::<Clock>()),
    );
    let rows = first_row..table.ids.len().min(first_row + TEAM);
    let team = Team::new(&fields.0.field, first_row, &table.ids[rows.clone()], &table.bodies[rows]);
    let around = Surroundings::new(world.resource(), fields, table.genomes, time);
    around.sense(&team, &world.resource::<Circuits>()[row / TEAM], &mut values);
    std::array::from_fn(|sensor| level::real(values[sensor][row % TEAM]))
}
