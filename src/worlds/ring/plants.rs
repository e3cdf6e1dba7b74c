//! Plants sprout and grow, and corpses decay.

use std::hint::select_unpredictable;

use rand::RngExt;
use rayon::prelude::*;

use super::{
    deeds::batches,
    energy::Energy,
    genome::Look,
    habitat::{Access, Habitat},
    params::Params,
    things::Food,
};
use crate::sim::{Dice, Purpose};

const SPROUTING: Purpose = Purpose::named("sprouting");

/// Food first loses what has been eaten of it.
pub fn grow_and_decay(mut access: Access) {
    access.with(|habitat| {
        let (tariff, roots) = (habitat.tariff, habitat.params.roots);
        let age = |(first, foods): (usize, &mut [Food])| {
            let (mut grown, mut lost, mut gone) = (0, 0, Vec::with_capacity(foods.len() / 4));
            for (food, row) in foods.iter_mut().zip(first..) {
                let eaten = food.energy.min(std::mem::take(&mut food.claimed));
                food.energy -= eaten;
                let lives = food.is_plant() & (roots | (food.energy > 0));
                let growth = select_unpredictable(lives, tariff.growth.min(tariff.ripe - food.energy).max(0), 0);
                let decay = select_unpredictable(lives, 0, tariff.upkeep.min(food.energy));
                food.energy += growth - decay;
                (grown, lost) = (grown + growth, lost + eaten + decay);
                if !lives & (food.energy == 0) {
                    gone.push(row);
                }
            }
            (grown, lost, gone)
        };
        let aged: Vec<_> = batches(&mut habitat.foods[..habitat.census.foods]).map(age).collect();
        for (grown, lost, gone) in aged.into_iter().rev() {
            gone.into_iter().rev().for_each(|row| habitat.remove_food(row));
            habitat.ledger.grown += grown;
            habitat.ledger.spent += lost;
        }
    });
}

pub fn sprout(mut access: Access) {
    access.with(|habitat| {
        let (params, mut dice) = (habitat.params, habitat.clock.dealer(SPROUTING).numbered(0));
        let due = (params.fertile_positions() * f64::from(params.sprouts) + dice.random::<f64>()) as usize;
        habitat.sow(due.min(params.most_plants().saturating_sub(habitat.census.plants)), &mut dice);
    });
}

impl Habitat<'_> {
    /// Adds sprouts at random fertile positions.
    pub fn sow(&mut self, count: usize, dice: &mut Dice) {
        for _ in 0..count {
            let position = self.params.fertile_position(dice);
            self.plant(position, self.tariff.sprout, dice);
        }
    }

    #[inline]
    pub fn plant(&mut self, position: u32, energy: Energy, dice: &mut Dice) {
        let [size, shape] = [(); 2].map(|()| dice.random_range(0..self.params.plant_looks));
        let id = self.new_ids.issue();
        self.add_food(id, position, Look { size, shape, kind: Look::PLANT }, energy);
        self.ledger.grown += energy;
    }
}

impl Params {
    /// The distance from the start of one oasis to the start of the next.
    fn oasis_spacing(&self) -> f64 {
        f64::from(self.positions) / f64::from(self.oases)
    }

    #[inline]
    fn fertile_position(&self, dice: &mut Dice) -> u32 {
        let along = f64::from(dice.random_range(0..self.oases)) + dice.random::<f64>() * f64::from(self.fertile);
        ((along * self.oasis_spacing()) as u32).min(self.positions - 1)
    }

    pub fn is_fertile(&self, position: u32) -> bool {
        (f64::from(position) / self.oasis_spacing()).fract() < f64::from(self.fertile)
    }
}
