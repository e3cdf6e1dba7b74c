//! Steps round the ring.

use bevy::prelude::*;

use super::{deeds::Agendas, energy::Energy, habitat::Access, things::Body};

pub fn step(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        let (params, tariff) = (habitat.params, habitat.tariff);
        let step = |body: &mut Body, turn: bool, spent: &mut Energy| {
            let cost = tariff.step * body.look.bulk();
            body.facing *= 1 - 2 * i8::from(turn);
            body.position = params.along(body.position, body.facing.into());
            body.stepping += body.facing;
            body.energy -= cost;
            *spent += cost;
        };
        habitat.ledger.spent += agendas.on_doers(habitat.bodies, |agenda| &agenda.steps, step).iter().sum::<Energy>();
        habitat.ledger.steps += agendas.iter().map(|agenda| agenda.steps.len() as i64).sum::<i64>();
    });
}
