//! Grazing, attacks and scavenging. Of two that want one thing the nearer gets it, then the older.

use std::collections::VecDeque;

use bevy::prelude::*;
use rand::RngExt;

use super::{
    animal::{Position, Source, bulk, length},
    breeding::Egg,
    carrion::Carrion,
    carrying,
    energy::Energy,
    genes::Gene,
    geometry::closest_approach,
    herd::{Animals, Herd},
    neighbours::Neighbours,
    params::Params,
    plants::Plant,
    statistics::Books,
    things::Things,
};
use crate::sim::{Chance, Dice, OrganismId, Purpose, Tick};

const EATING: Purpose = Purpose::named("eating");

/// Recent attacks, oldest first, for the picture alone. They are not part of the state.
#[derive(Resource, Default)]
pub struct Strikes(pub VecDeque<Strike>);

pub struct Strike {
    pub tick: Tick,
    pub at: Vec2,
    pub killed: bool,
}

impl Strike {
    /// The ticks for which one shows.
    pub const SHOWS_FOR: Tick = 40;
}

/// An animal that has come within reach of its food.
struct Bite {
    far: f32,
    id: OrganismId,
    eater: usize,
    source: Source,
    food: usize,
    at: Vec2,
}

pub fn eat(
    mut animals: Animals,
    (mut plants, mut eggs, mut carrion): (Things<Plant>, Things<Egg>, Things<Carrion>),
    neighbours: Res<Neighbours>,
    mut strikes: ResMut<Strikes>,
    mut books: Books,
) {
    let (herd, tick) = (animals.herd(), books.clock.tick);
    let spots = (plants.stock().spots, eggs.stock().spots, carrion.stock().spots);
    let bite = |eater: usize| {
        let (source, food) = herd.notices[eater].food.map(|(source, row)| (source, row as usize))?;
        let still = |at: Vec2| Position { at, before: at };
        let target = match source {
            Source::Plants => still(spots.0[food].at),
            Source::Prey => herd.positions[food],
            Source::Eggs => still(spots.1[food].at),
            Source::Carrion => still(spots.2[food].at),
        };
        // Over the whole of the tick's motion, so that nothing tunnels through its food.
        let (own, reach) = (herd.positions[eater], herd.traits[eater].reach());
        let far = closest_approach(target.before - own.before, target.at - own.at).length_squared();
        (far < reach * reach).then(|| Bite { far, id: herd.ids[eater], eater, source, food, at: target.at })
    };
    let mut bites = neighbours.gather(bite);
    bites.sort_unstable_by_key(|bite| (bite.source != Source::Plants, bite.far.to_bits(), bite.id));

    while strikes.0.pop_front_if(|strike| strike.tick + Strike::SHOWS_FOR < tick).is_some() {}
    for (number, &Bite { id, eater, source, food, .. }) in bites.iter().enumerate() {
        if let Some(later) = bites.get(number + 4) {
            animals.herd().read().prefetch(later.eater);
            plants.stock().prefetch(later.food);
            plants.index().prefetch_ahead(number, |later| bites.get(later).map(|bite| bite.at), 0.0);
        }
        let mut dice = books.clock.dealer(EATING).dice(id);
        let meal = match source {
            Source::Plants => plants.remove(food).map(|(_, Plant(energy))| energy),
            Source::Prey => attack(&mut animals, eater, food, &mut dice, &mut strikes, &mut books),
            Source::Carrion => carrion.remove(food).map(|(_, Carrion(energy))| energy),
            Source::Eggs => eggs.remove(food).map(|(_, egg)| {
                books.taxonomy.leave_unborn(egg.species);
                egg.energy
            }),
        };
        let Some(meal) = meal else { continue };
        let mut herd = animals.herd();
        herd.minds[eater].memory.1 = 0;
        if source != Source::Plants || !carrying::picks_up(&mut herd, eater, meal, &mut dice, &mut books) {
            digest(&mut herd, eater, source, meal, &mut books);
            react_to_meal(&mut herd, eater, &mut dice, &books.params);
        }
    }
}

/// The meat, if the prey is still there and the attack succeeds.
fn attack(
    animals: &mut Animals,
    predator: usize,
    prey: usize,
    dice: &mut Dice,
    strikes: &mut Strikes,
    books: &mut Books,
) -> Option<Energy> {
    let (herd, params) = (animals.herd(), &*books.params);
    herd.minds[predator].quarry = None;
    herd.vitals[prey].role?;
    let bulk = |row: usize| bulk(&herd.genomes[row], length(&herd.genomes[row], herd.vitals[row].age, params));
    let odds = params.kill_odds * ops::powf(bulk(predator) / bulk(prey), params.bulk_advantage);
    let killed = dice.happens(Chance::of(odds / (1.0 + odds)));
    strikes.0.push_back(Strike { tick: books.clock.tick, at: herd.positions[prey].at, killed });
    if !killed {
        herd.vitals[predator].rest = rest(params.miss_rest);
        return None;
    }
    books.ledger.deaths_eaten += 1;
    Some(animals.remove(prey, books))
}

fn digest(herd: &mut Herd, eater: usize, source: Source, mut meal: Energy, books: &mut Books) {
    let (params, vitals) = (&*books.params, &mut herd.vitals[eater]);
    if source == Source::Plants {
        vitals.rest = rest((params.chewing * meal.amount() / herd.traits[eater].size) as u16);
    } else {
        vitals.rest = rest(params.meal_rest);
        books.ledger.spent += meal.take(Energy::of(meal.amount() * params.meat_loss));
    }
    vitals.energy += meal;
    books.ledger.eaten[source as usize] += meal;
    let diet = &mut herd.records[eater].diet.0[source as usize];
    *diet = diet.saturating_add(meal.0.div_ceil(Energy::PARTS));
}

/// One more than asked for, since this tick's upkeep counts one off.
fn rest(ticks: u16) -> u16 {
    ticks.saturating_add(1)
}

/// It may turn aside, and may start a trail that leads here.
fn react_to_meal(herd: &mut Herd, eater: usize, dice: &mut Dice, params: &Params) {
    /// A turn of about 127 degrees.
    const TURN: Vec2 = Vec2::new(-0.6, 0.8);
    let (genome, velocity) = (&herd.genomes[eater], &mut herd.velocities[eater].0);
    if dice.happens(Chance::of(genome.get(Gene::Turn))) {
        *velocity = velocity.rotate(TURN * Vec2::new(1.0, if dice.random() { 1.0 } else { -1.0 }));
    }
    let marks = if dice.happens(Chance::of(genome.get(Gene::Marking))) { params.trail_marks } else { 0 };
    herd.minds[eater].trail = (herd.positions[eater].at, marks);
}
