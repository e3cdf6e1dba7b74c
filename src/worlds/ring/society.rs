//! Gifts and shown shapes. Nothing rewards either.

use bevy::prelude::*;

use super::{deeds::Agendas, habitat::Access, params::Params};

pub fn is_on(params: Res<Params>) -> bool {
    params.social
}

/// Every gift is taken before any is handed over, so nobody passes on what it gets in the same tick.
pub fn give(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        let take = |(giver, receiver): (usize, u32)| {
            let body = &mut habitat.bodies[giver];
            let gift = body.energy.min(habitat.tariff.gift * body.look.bulk());
            body.energy -= gift;
            (receiver as usize, gift)
        };
        for (receiver, gift) in agendas.each(|agenda| &agenda.gifts).map(take).collect::<Vec<_>>() {
            habitat.bodies[receiver].energy += gift;
        }
        agendas.iter().for_each(|agenda| habitat.ledger.gifts += agenda.gifts_to_kin);
    });
}

pub fn show_shapes(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        for (row, shape) in agendas.each(|agenda| &agenda.shows) {
            // This tick's upkeep takes off the one that is added.
            (habitat.bodies[row].shown, habitat.bodies[row].showing) = (shape, habitat.params.show_ticks + 1);
            habitat.ledger.shows += 1;
        }
    });
}
