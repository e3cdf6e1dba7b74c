//! All that changes only an animal's own body, done to one batch after another while that is in the cache.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    deeds::{Agenda, Agendas},
    eating,
    energy::Energy,
    habitat::Access,
    movement,
    roster::{BATCH, Flock},
    statistics::Meals,
    upkeep,
};
use crate::sim::{prefetch, prefetch_run};

pub fn eat_step_and_pay_upkeep(mut access: Access, mut agendas: ResMut<Agendas>) {
    access.with(|habitat| {
        let (params, tariff, foods) = (habitat.params, habitat.tariff, &*std::mem::take(&mut habitat.foods));
        let exert = |(mut flock, agenda): (Flock, &mut Agenda)| {
            let (bodies, mut eaten, mut spent) = (&mut *flock.columns.bodies, Meals::default(), 0);
            prefetch_run(bodies, 0, *flock.count);
            prefetch_run(&agenda.steps, 0, agenda.steps.len());
            agenda.bites.iter().for_each(|&(_, (food, _))| prefetch(foods, food as usize));
            for &(row, (food, _)) in &agenda.bites {
                eating::eat(&mut bodies[row as usize % BATCH], &foods[food as usize], tariff, &mut eaten);
            }
            for &(row, turn) in &agenda.steps {
                spent += movement::step(&mut bodies[row as usize % BATCH], turn, params, tariff);
            }
            (eaten, spent + upkeep::pay(&mut flock, tariff, &mut agenda.dead))
        };
        for (eaten, spent) in habitat.flocks().zip(&mut agendas[..]).map(exert).collect::<Vec<_>>() {
            let totals = habitat.ledger.eaten.as_flattened_mut().iter_mut();
            totals.zip(eaten.as_flattened()).for_each(|(total, meals)| *total += meals);
            // All that the food loses is about to count as spent, and of that only the crumbs are.
            habitat.ledger.spent += spent - eaten.as_flattened().iter().sum::<Energy>();
        }
        habitat.ledger.steps += agendas.iter().map(|agenda| agenda.steps.len() as i64).sum::<i64>();
    });
}
