//! Eating a neighbour, living or dead.

use super::{
    cell::{Phase, Slot},
    pond::Pond,
};

impl Pond<'_> {
    #[inline(never)]
    pub fn eat(&mut self, slot: Slot, food: Slot) {
        // In water one site wide, a cell is its own neighbour.
        if food == slot {
            return;
        }
        let most = self.params.max_meal;
        let meal = if self.params.full_meals { most } else { self.body(food).energy.min(most) };
        self.ledger.deaths_eaten += i64::from(self.body(food).phase == Phase::Living);
        self.remove(food);
        self.body(slot).energy += meal;
        let diet = &mut self.diets[slot.index()];
        diet.food = diet.food.saturating_add(1);
        self.ledger.meals += 1;
        self.ledger.from_food += i64::from(meal);
    }
}
