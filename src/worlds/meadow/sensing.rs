//! Has all animals sense and steer, a block at a time, in an order that keeps memory ahead of the work.

use bevy::prelude::*;
use fearless_simd::{Level, dispatch, prelude::*};
use rand::RngExt;
use rayon::prelude::*;

use super::{
    animal::{Mind, Role, Source, Velocity},
    breeding::Egg,
    carrion::Carrion,
    geometry::resized,
    herd::{Animals, Herd},
    index::Index,
    nearest::square,
    neighbours::{BLOCK, Neighbours},
    params::Params,
    pheromones::Mark,
    plants::Plant,
    senses::{Gaze, Senses, Sights, Surroundings},
    steering::{self, Pulls},
    things::Things,
};
use crate::sim::{Bits, Clock, Purpose, prefetch, prefetch_for_later};

const GAZING: Purpose = Purpose::named("gazing");
/// With fewer animals than this, all that they read stays in the cache.
const CROWD: usize = 8000;
const LOOKAHEAD: usize = 4;

/// What an awake animal has noted this tick.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Notice {
    /// Food that it may reach this tick, and its row.
    pub food: Option<(Source, u32)>,
    /// The row of the animal of its own kind that it touches.
    pub touching: Option<u32>,
    /// The step that takes it away from that one.
    pub shove: Vec2,
    /// Whether it sees a predator.
    pub alarmed: bool,
    /// Whether it has neither a goal nor a predator to heed.
    pub idle: bool,
    /// -1 to the left, 0 ahead, 1 to the right.
    pub gaze: i8,
}

/// Each animal steers as soon as it has sensed, since no other looks at its velocity.
pub fn sense_and_steer(
    mut animals: Animals,
    (plants, eggs, carrion, marks): (Things<Plant>, Things<Egg>, Things<Carrion>, Things<Mark>),
    neighbours: Res<Neighbours>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    let Herd { ids, positions, velocities, vitals, traits, minds, notices, .. } = animals.herd();
    let around = Surroundings {
        params: &params,
        dealer: clock.dealer(GAZING),
        wandering: clock.dealer(steering::WANDERING),
        neighbours: &neighbours,
        ids,
        positions,
        vitals,
        traits,
        plants: plants.stock(),
        eggs: eggs.stock(),
        carrion: carrion.stock(),
        marks: marks.stock(),
    };
    let blocks = (
        &neighbours.awake,
        minds.par_chunks_mut(BLOCK),
        notices.par_chunks_mut(BLOCK),
        velocities.par_chunks_mut(BLOCK),
    );
    // A small table is split evenly and no further, so that the same core has the same animals in every tick.
    let (level, is_large) = (Level::new(), around.ids.len() > CROWD);
    let share = if is_large { 8 } else { (neighbours.awake.len() / rayon::current_num_threads()).max(4) };
    blocks.into_par_iter().enumerate().with_min_len(share).for_each_init(
        || Role::BOTH.into_iter().filter(|_| !is_large).for_each(|role| neighbours.of(role).prefetch()),
        |(), (block, (&awake, minds, notices, velocities))| {
            dispatch!(level, simd => sense_block(simd, &around, block, awake, (minds, notices, velocities)));
        },
    );
}

#[inline(always)]
fn sense_block<S: Simd>(
    simd: S,
    around: &Surroundings,
    block: usize,
    awake: Bits,
    (minds, notices, velocities): (&mut [Mind], &mut [Notice], &mut [Velocity]),
) {
    // All look first and decide after, so that no search has to wait for the outcome of another.
    let mut sights = [Sights::default(); BLOCK];
    // In a large field each search would wait for memory, so that is asked for two steps ahead.
    let is_large = around.ids.len() > CROWD;
    for place in awake {
        sights[place].gaze = around.gaze(block * BLOCK + place, velocities[place].0);
        if is_large {
            around.first_searches(block * BLOCK + place).iter().for_each(|(index, area)| index.prefetch_runs(*area));
        }
    }
    let mut later = if is_large { awake } else { Bits(0) };
    for place in later.by_ref().take(LOOKAHEAD) {
        around.prefetch_entries(block * BLOCK + place);
    }
    for place in awake {
        if let Some(later) = later.next() {
            around.prefetch_entries(block * BLOCK + later);
        }
        let senses = Senses::new(simd, around, block * BLOCK + place, sights[place].gaze);
        sights[place].company = senses.company();
        if senses.role == Role::Prey {
            (sights[place].plant, sights[place].predator) = senses.plant_and_predator();
        }
        if is_large {
            prefetch(around.traits, sights[place].company[2].row as usize);
            senses.prefetch_scraps();
        }
    }
    let next = (block + 1) * BLOCK;
    prefetch_for_later(around.traits, next, if is_large { BLOCK } else { 0 });
    prefetch_for_later(around.vitals, next, BLOCK);
    prefetch_for_later(around.positions, next, BLOCK);
    prefetch_for_later(around.ids, next, BLOCK);
    prefetch_for_later(minds, BLOCK, BLOCK);
    prefetch_for_later(notices, BLOCK, BLOCK);
    prefetch_for_later(velocities, BLOCK, BLOCK);
    let mut pulls = [Pulls::default(); BLOCK];
    for place in awake {
        let senses = Senses::new(simd, around, block * BLOCK + place, sights[place].gaze);
        (notices[place], pulls[place]) = senses.note(&sights[place], &mut minds[place]);
    }
    for (place, row) in awake.map(|place| (place, block * BLOCK + place)) {
        let (at, traits, dice) =
            (around.positions[row].at, &around.traits[row], around.wandering.dice(around.ids[row]));
        velocities[place].0 = steering::steer(&pulls[place], at, velocities[place].0, traits, around.params, dice);
    }
}

impl Surroundings<'_> {
    /// Where an animal looks for company, and for food.
    #[inline(always)]
    fn first_searches(&self, row: usize) -> [(&Index, Rect); 2] {
        let (at, traits) = (self.positions[row].at, &self.traits[row]);
        let (own_kind, food) = match self.vitals[row].role {
            Some(Role::Predator) => (Role::Predator, (self.neighbours.of(Role::Prey), traits.alert_range)),
            _ => (Role::Prey, (self.plants.index, traits.food_vision)),
        };
        [(self.neighbours.of(own_kind), square(at, traits.food_vision)), (food.0, square(at, food.1))]
    }

    #[inline(always)]
    fn prefetch_entries(&self, row: usize) {
        let [company, food] = self.first_searches(row);
        company.0.prefetch_entries(company.1, true);
        food.0.prefetch_entries(food.1, false);
    }

    #[inline(always)]
    fn gaze(&self, row: usize, velocity: Vec2) -> Gaze {
        let ([left, right], ahead) = (self.traits[row].gaze, resized(velocity, 1.0));
        let roll: f32 = self.dealer.dice(self.ids[row]).random();
        let side = i8::from(1.0 - roll <= right) - i8::from(roll < left);
        Gaze { side, facing: ahead * f32::from(1 - side * side) + ahead.perp() * f32::from(side) }
    }
}
