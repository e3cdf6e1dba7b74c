//! Eating plants and corpses, and attacking the living.

use bevy::prelude::*;

use super::{
    deeds::Agendas,
    energy::{Energy, Tariff, UNIT},
    genome::Look,
    habitat::Access,
    statistics::Meals,
    things::{Body, Food},
};

#[inline]
fn bite(tariff: &Tariff, eater: Look, food: &Food) -> Energy {
    tariff.bites[usize::from(eater.kind & 7)][usize::from(!food.is_plant())] * eater.bulk()
}

pub fn claim_food(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        for (_, (food, eater)) in agendas.each(|agenda| &agenda.bites) {
            let food = &mut habitat.foods[food as usize];
            food.claimed += bite(habitat.tariff, eater, food);
        }
    });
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

/// An attack feeds nobody: only a corpse does.
pub fn attack(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        for (attacker, victim) in agendas.each(|agenda| &agenda.attacks) {
            let (strength, victim) = (habitat.bodies[attacker].look.bulk(), &mut habitat.bodies[victim as usize]);
            let wound = (habitat.tariff.attack + (strength - victim.look.bulk()) * UNIT).max(0);
            victim.energy -= wound;
            victim.wounded |= wound > 0;
            habitat.ledger.spent += wound;
        }
        agendas.iter().for_each(|agenda| habitat.ledger.attacks += agenda.attacks_on_kin);
    });
}
