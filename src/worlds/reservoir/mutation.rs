//! Mutation: one gene, anywhere, takes any value.

use rand::RngExt;

use super::{cell::Slot, params::Params, pond::Pond};
use crate::sim::{Chance, Clock, Dealer, Dice, Purpose};

const AT_RANDOM: Purpose = Purpose::named("random mutation");
const ON_PURPOSE: Purpose = Purpose::named("mutate command");

/// One tick's odds of a mutation that has no cause.
#[derive(Clone, Copy)]
pub struct RandomMutation {
    chance: Chance,
    dealer: Dealer,
}

impl RandomMutation {
    pub fn new(params: &Params, clock: Clock) -> Self {
        Self { chance: Chance::of(params.random_mutation), dealer: clock.dealer(AT_RANDOM) }
    }
}

impl Pond<'_> {
    #[inline(never)]
    pub fn mutate(&mut self, slot: Slot, dice: &mut Dice) {
        let length = self.params.genome_length;
        let (place, gene) = (dice.random_range(0..length), dice.random_range(0..length));
        let body = &mut self.bodies[slot.index()];
        self.genes.rewrite(&mut body.genome, place.into(), gene as u8);
        self.grid.put(body.site, slot, body.genome);
    }

    #[inline(always)]
    pub fn mutate_at_random(&mut self, slot: Slot, RandomMutation { chance, dealer }: RandomMutation) {
        if chance.is_possible() {
            let mut dice = dealer.dice(self.ids[slot.index()]);
            if dice.happens(chance) {
                self.mutate(slot, &mut dice.clone());
            }
        }
    }

    #[inline(never)]
    pub fn mutate_on_purpose(&mut self, slot: Slot) {
        self.mutate(slot, &mut self.clock.dealer(ON_PURPOSE).dice(self.ids[slot.index()]));
    }
}
