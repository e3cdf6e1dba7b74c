//! Eating plants and corpses, and attacking the living.

use bevy::prelude::*;

use super::{
    deeds::Agendas,
    energy::{Energy, Tariff, UNIT},
    genome::Look,
    habitat::Access,
    things::{Body, Food, Row},
};

#[inline]
fn bite(tariff: &Tariff, eater: Look, food: &Food) -> Energy {
    tariff.bites[usize::from(eater.kind & 7)][usize::from(!food.is_plant())] * eater.bulk()
}

/// Food that cannot fill every mouth is shared in proportion to the bites.
pub fn eat(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        let (bodies, foods, tariff) = (&mut *habitat.bodies, &mut *habitat.foods, habitat.tariff);
        let bites = || agendas.each(|agenda| &agenda.bites);
        bites().for_each(|(_, (food, eater))| {
            let food = &mut foods[food as usize];
            food.claimed += bite(tariff, eater, food);
        });
        let feed = |body: &mut Body, (food, eater): (Row, Look), eaten: &mut [[Energy; 2]; 2]| {
            let food = &foods[food as usize];
            let meal = bite(tariff, eater, food) * food.energy.min(food.claimed) / food.claimed.max(1);
            let source = usize::from(!food.is_plant());
            body.energy += meal;
            body.eaten[source] = body.eaten[source].saturating_add(meal as u32);
            eaten[usize::from(body.look.eats_meat())][source] += meal;
        };
        let eaten = agendas.on_doers(bodies, |agenda| &agenda.bites, feed);
        let mut taken = 0;
        bites().for_each(|(_, (food, _))| {
            let food = &mut foods[food as usize];
            let gone = food.energy.min(std::mem::take(&mut food.claimed));
            food.energy -= gone;
            taken += gone;
        });
        for batch in eaten {
            for (total, meals) in habitat.ledger.eaten.as_flattened_mut().iter_mut().zip(batch.as_flattened()) {
                *total += meals;
                taken -= meals;
            }
        }
        // Shares are rounded down, and the crumbs are lost.
        habitat.ledger.spent += taken;
    });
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
