//! Grazing, attacks and scavenging. Of two that want one thing the nearer gets it, then the older.

use super::{carrying::picks_up, *};
use crate::spatial::*;

const EATING: Purpose = Purpose::named("eating");

pub fn eat(
    animals: Animals,
    (plants, mut eggs, mut carrion): (Things<Plant>, Things<Egg>, Things<Carrion>),
    mut strikes: ResMut<Strikes>,
    mut ledger: ResMut<Ledger>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    let (all, spots) = (animals.read(), (plants.read().spots, eggs.read().spots, carrion.read().spots));
    let bites = animals.index.awake.gather(|eater| {
        let food = all.percepts[eater].food?;
        let target = match food {
            Food::Plant(plant) => Position::still(spots.0[plant].at),
            Food::Prey(prey) => all.positions[prey],
            Food::Egg(egg) => Position::still(spots.1[egg].at),
            Food::Carrion(remains) => Position::still(spots.2[remains].at),
        };
        Claim::within(all.phenotypes[eater].reach(), all.ids[eater], all.positions[eater], target, (eater, food))
    });
    while strikes.0.pop_front_if(|strike| strike.tick + Strike::SHOWS_FOR < clock.tick).is_some() {}
    let (ledger, stream) = (&mut *ledger, clock.stream(EATING));
    settle(
        bites,
        // Prey graze before any is killed.
        |(_, food)| !matches!(food, Food::Plant(_)),
        &mut (animals, plants),
        |(_, plants)| plants.index(),
        |(animals, plants), &(eater, food)| {
            let plant = if let Food::Plant(plant) = food { Some(plants.read().footprint(plant)) } else { None };
            (animals.read().footprint(eater), plant)
        },
        |(animals, plants), id, &(eater, food)| {
            let mut rng = stream.rng(id);
            let meal = match food {
                Food::Plant(plant) => plants.remove(plant).map(|(_, Plant(energy))| (Source::Plants, energy)),
                Food::Carrion(remains) => carrion.remove(remains).map(|(_, Carrion(energy))| (Source::Carrion, energy)),
                Food::Egg(egg) => eggs.remove(egg).map(|(_, egg)| {
                    animals.taxonomy.leave_unborn(egg.species);
                    (Source::Eggs, egg.energy)
                }),
                Food::Prey(prey) => attack(&mut animals.write(), eater, prey, &params, &mut rng).and_then(|killed| {
                    strikes.0.push_back(Strike { tick: clock.tick, at: animals.read().positions[prey].at, killed });
                    ledger.deaths_eaten += u64::from(killed);
                    killed.then(|| (Source::Prey, animals.remove(prey)))
                }),
            };
            let Some((source, meal)) = meal else { return };
            let mut all = animals.write();
            all.minds[eater].memory.1 = 0;
            if source != Source::Plants || !picks_up(&mut all, eater, meal, &params, ledger, &mut rng) {
                digest(&mut all, eater, source, meal, &params, ledger);
                react_to_meal(&mut all, eater, &mut rng, &params);
            }
        },
    );
}

/// Whether it kills, if the prey is still there. The odds grow with the ratio of bulks.
fn attack(
    all: &mut AnimalColumnsMut,
    predator: Row<Animal>,
    prey: Row<Animal>,
    params: &Params,
    rng: &mut Random,
) -> Option<bool> {
    all.minds[predator].quarry = None;
    all.vitals[prey].role?;
    let bulk = |row: Row<Animal>| bulk(&all.genomes[row], all.read().length(row, params));
    let odds = params.kill_odds * ops::powf(bulk(predator) / bulk(prey), params.bulk_advantage);
    let killed = rng.happens(Chance::of(odds / (1.0 + odds)));
    if !killed {
        all.vitals[predator].rest = rest(params.miss_rest);
    }
    Some(killed)
}

fn digest(
    all: &mut AnimalColumnsMut,
    eater: Row<Animal>,
    source: Source,
    mut meal: Energy,
    params: &Params,
    ledger: &mut Ledger,
) {
    let vitals = &mut all.vitals[eater];
    if source == Source::Plants {
        vitals.rest = rest((params.chewing * meal.amount() / all.phenotypes[eater].size) as u16);
    } else {
        vitals.rest = rest(params.meal_rest);
        ledger.spent += meal.take(Energy::of(meal.amount() * params.meat_loss));
    }
    vitals.energy += meal;
    ledger.eaten[source as usize] += meal;
    let diet = &mut all.biographies[eater].diet.0[source as usize];
    *diet = diet.saturating_add(meal.0.div_ceil(Energy::PARTS));
}

/// One more than asked for, since this tick's upkeep counts one off.
fn rest(ticks: u16) -> u16 {
    ticks.saturating_add(1)
}

/// It may turn aside, and may start a trail that leads here.
fn react_to_meal(all: &mut AnimalColumnsMut, eater: Row<Animal>, rng: &mut Random, params: &Params) {
    /// A turn of about 127 degrees.
    const TURN: Vec2 = Vec2::new(-0.6, 0.8);
    let (genome, velocity) = (&all.genomes[eater], &mut all.velocities[eater].0);
    if rng.happens(Chance::of(genome.get(Gene::Turn))) {
        *velocity = velocity.rotate(TURN * Vec2::new(1.0, if rng.random() { 1.0 } else { -1.0 }));
    }
    let marks = if rng.happens(Chance::of(genome.get(Gene::Marking))) { params.trail_marks } else { 0 };
    all.minds[eater].trail = (all.positions[eater].at, marks);
}
