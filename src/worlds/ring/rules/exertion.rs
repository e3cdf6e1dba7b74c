//! Eating, stepping and upkeep change only an animal's own body, so they are done in one visit.

use super::*;
use crate::storage::*;

pub fn eat_step_and_pay_upkeep(
    (mut animals, foods): (Pool<Animal>, Pool<FoodItem>),
    (params, energies): (Res<Params>, Res<EnergyParams>),
    mut agendas: ResMut<Agendas>,
    mut ledger: ResMut<Ledger>,
) {
    let (foods, params, energies) = (foods.read().foods, &*params, &*energies);
    let exert = |mut batch: Batch<Animal>, agenda: &mut Agenda| {
        let (bodies, mut eaten, mut spent) = (&mut *batch.bodies, Meals::default(), 0);
        for bite in touching(&agenda.bites, |bite| bite.footprint(foods)) {
            eating::eat(&mut bodies[bite.eater.in_batch()], &foods[bite.food], energies, &mut eaten);
        }
        for &(row, turn) in &agenda.steps {
            spent += movement::step(&mut bodies[row.in_batch()], turn, params, energies);
        }
        (eaten, spent + upkeep::pay(&mut batch, energies, &mut agenda.dead))
    };
    for (eaten, spent) in animals.map_batches(&mut agendas, Agenda::footprint, exert) {
        let totals = ledger.eaten.as_flattened_mut().iter_mut();
        totals.zip(eaten.as_flattened()).for_each(|(total, meals)| *total += meals);
        // All that the food loses is about to count as spent, and of that only the crumbs are.
        ledger.spent += spent - eaten.as_flattened().iter().sum::<Energy>();
    }
    ledger.steps += agendas.iter().map(|agenda| agenda.steps.len() as i64).sum::<i64>();
}
