//! Eating a neighbour, living or dead.

use super::*;

#[inline(never)]
pub fn eat(population: &mut Population, cell: Row<Piece>, food: Row<Piece>, params: &Params, totals: &mut Totals) {
    // In water one site wide, a cell is its own neighbour.
    if food == cell {
        return;
    }
    let eaten = &population.things.bodies[food];
    let meal = if params.full_meals { params.max_meal } else { eaten.energy.min(params.max_meal) };
    totals.deaths_eaten += i64::from(eaten.phase == Phase::Living);
    population.remove(food, totals);
    population.things.bodies[cell].energy += meal;
    let diet = &mut population.things.diets[cell];
    diet.food = diet.food.saturating_add(1);
    totals.meals += 1;
    totals.from_food += i64::from(meal);
}
