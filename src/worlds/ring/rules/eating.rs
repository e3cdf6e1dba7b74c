//! Eating plants and corpses, and attacking the living.

use super::*;
use crate::storage::*;

#[inline]
fn mouthful(energies: &EnergyParams, eater: Appearance, food: &Food) -> Energy {
    energies.bites[usize::from(eater.kind & 7)][usize::from(!food.is_plant())] * eater.bulk()
}

/// Neither reads what the other changes, so they can be side by side.
pub fn claim_food_and_attack(
    (mut animals, mut foods): (Pool<Animal>, Pool<FoodItem>),
    (agendas, energies): (Res<Agendas>, Res<EnergyParams>),
    mut ledger: ResMut<Ledger>,
) {
    let (OpenPool { columns, seating, .. }, foods) = (animals.open(), foods.write().foods);
    ledger.spent +=
        seating.join(|| claim_food(foods, &agendas, &energies), || attack(columns.bodies, &agendas, &energies));
    agendas.iter().for_each(|agenda| ledger.attacks += agenda.attacks_on_kin);
}

fn claim_food(foods: &mut [Food], agendas: &[Agenda], energies: &EnergyParams) {
    let claim = |foods: &mut [Food], bite: &Bite| {
        let food = &mut foods[bite.food];
        food.claimed += mouthful(energies, bite.look, food);
    };
    ahead_by_lists(agendas, |agenda| &agenda.bites, foods, |foods, bite| bite.footprint(foods), claim);
}

/// Food that cannot fill every mouth is shared in proportion to the bites. The food loses it when it next ages.
#[inline]
pub fn eat(body: &mut Body, food: &Food, energies: &EnergyParams, eaten: &mut Meals) {
    let meal = mouthful(energies, body.look, food) * food.energy.min(food.claimed) / food.claimed.max(1);
    let source = usize::from(!food.is_plant());
    body.energy += meal;
    body.eaten[source] = body.eaten[source].saturating_add(meal as u32);
    eaten[usize::from(body.look.eats_meat())][source] += meal;
}

/// Gives the energy lost. An attack feeds nobody: only a corpse does.
fn attack(bodies: &mut [Body], agendas: &[Agenda], energies: &EnergyParams) -> Energy {
    let strike = |&(attacker, victim): &(Row<Animal>, Row<Animal>)| {
        let (strength, victim) = (bodies[attacker].look.bulk(), &mut bodies[victim]);
        let wound = (energies.attack + (strength - victim.look.bulk()) * UNIT).max(0);
        victim.energy -= wound;
        victim.wounded |= wound > 0;
        wound
    };
    agendas.iter().flat_map(|agenda| &agenda.attacks).map(strike).sum()
}
