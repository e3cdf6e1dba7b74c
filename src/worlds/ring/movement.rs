//! Steps round the ring.

use bevy::prelude::*;

use super::{deeds::Agendas, habitat::Access};

pub fn step(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        let mut spent = 0;
        agendas.each(|agenda| &agenda.steps).for_each(|(row, turn)| {
            let body = &mut habitat.bodies[row];
            let cost = habitat.tariff.step * body.look.bulk();
            body.facing *= 1 - 2 * i8::from(turn);
            body.position = habitat.params.along(body.position, body.facing.into());
            body.stepping += body.facing;
            body.energy -= cost;
            spent += cost;
        });
        habitat.ledger.spent += spent;
        habitat.ledger.steps += agendas.iter().map(|agenda| agenda.steps.len() as i64).sum::<i64>();
    });
}
