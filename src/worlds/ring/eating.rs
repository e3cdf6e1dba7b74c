//! Eating plants and corpses, and attacking the living.

use bevy::prelude::*;

use super::{
    deeds::{Agendas, LEAST_SHARE},
    energy::{Energy, Tariff, UNIT},
    genome::Look,
    habitat::{Access, Habitat},
    statistics::Meals,
    things::{Body, Food, Row},
};
use crate::sim::{prefetch, prefetch_run};

#[inline]
fn bite(tariff: &Tariff, eater: Look, food: &Food) -> Energy {
    tariff.bites[usize::from(eater.kind & 7)][usize::from(!food.is_plant())] * eater.bulk()
}

/// Neither reads what the other changes, so they can be side by side.
pub fn claim_food_and_attack(mut access: Access, agendas: Res<Agendas>) {
    access.with(|Habitat { foods, bodies, tariff, ledger, .. }| {
        let (mut claim, mut attack) = (|| claim_food(foods, &agendas, tariff), || attack(bodies, &agendas, tariff));
        let ((), wounds) = if agendas.len() > LEAST_SHARE { rayon::join(claim, attack) } else { (claim(), attack()) };
        ledger.spent += wounds;
        agendas.iter().for_each(|agenda| ledger.attacks += agenda.attacks_on_kin);
    });
}

fn claim_food(foods: &mut [Food], agendas: &Agendas, tariff: &Tariff) {
    for (number, agenda) in agendas.iter().enumerate() {
        if let [_, next, after, ..] = &agendas[number..] {
            prefetch_run(&after.bites, 0, after.bites.len());
            next.bites.iter().for_each(|&(_, (food, _))| prefetch(foods, food as usize));
        }
        for &(_, (food, eater)) in &agenda.bites {
            let food = &mut foods[food as usize];
            food.claimed += bite(tariff, eater, food);
        }
    }
}

/// Food that cannot fill every mouth is shared in proportion to the bites. The food loses it when it next ages.
#[inline]
pub fn eat(body: &mut Body, food: &Food, tariff: &Tariff, eaten: &mut Meals) {
    let meal = bite(tariff, body.look, food) * food.energy.min(food.claimed) / food.claimed.max(1);
    let source = usize::from(!food.is_plant());
    body.energy += meal;
    body.eaten[source] = body.eaten[source].saturating_add(meal as u32);
    eaten[usize::from(body.look.eats_meat())][source] += meal;
}

/// Gives the energy lost. An attack feeds nobody: only a corpse does.
fn attack(bodies: &mut [Body], agendas: &Agendas, tariff: &Tariff) -> Energy {
    let strike = |(attacker, victim): (usize, Row)| {
        let (strength, victim) = (bodies[attacker].look.bulk(), &mut bodies[victim as usize]);
        let wound = (tariff.attack + (strength - victim.look.bulk()) * UNIT).max(0);
        victim.energy -= wound;
        victim.wounded |= wound > 0;
        wound
    };
    agendas.each(|agenda| &agenda.attacks).map(strike).sum()
}
