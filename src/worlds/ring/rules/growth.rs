//! Plants grow, and those eaten bare die unless they have roots. Corpses decay.

use std::hint::select_unpredictable;

use super::*;
use crate::storage::Part;

/// Food first loses what has been eaten of it.
pub fn grow_and_decay(
    mut foods: Pool<FoodItem>,
    (params, energies): (Res<Params>, Res<EnergyParams>),
    (mut census, mut ledger): (ResMut<Census>, ResMut<Ledger>),
) {
    let (mut foods, roots, energies, census) = (foods.open(), params.roots, &*energies, &mut *census);
    let age = |Part { first, items }: Part<FoodItem, Food>| {
        let (mut grown, mut lost, mut gone) = (0, 0, Vec::with_capacity(items.len() / 4));
        for (food, row) in items.iter_mut().zip(first.index()..) {
            let eaten = food.energy.min(std::mem::take(&mut food.claimed));
            food.energy -= eaten;
            let lives = food.is_plant() & (roots | (food.energy > 0));
            let growth = select_unpredictable(lives, energies.growth.min(energies.ripe - food.energy).max(0), 0);
            let decay = select_unpredictable(lives, 0, energies.upkeep.min(food.energy));
            food.energy += growth - decay;
            (grown, lost) = (grown + growth, lost + eaten + decay);
            if !lives & (food.energy == 0) {
                gone.push(Row::new(row));
            }
        }
        (grown, lost, gone)
    };
    // Backward, since the last food takes over the row of one that is removed.
    for (grown, lost, gone) in Part::map(&mut foods.columns.foods[..foods.seating.taken], age).into_iter().rev() {
        for row in gone.into_iter().rev() {
            census.plants -= usize::from(foods.foods[row].is_plant());
            foods.remove(row);
        }
        ledger.grown += grown;
        ledger.spent += lost;
    }
}
