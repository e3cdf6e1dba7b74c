//! Gifts and shown shapes. Nothing rewards either.

use super::*;

pub fn is_on(params: Res<Params>) -> bool {
    params.social
}

/// Every gift is taken before any is handed over, so nobody passes on what it gets in the same tick.
pub fn give(mut animals: Pool<Animal>, agendas: Res<Agendas>, energies: Res<EnergyParams>, mut ledger: ResMut<Ledger>) {
    let (bodies, mut gifts) = (animals.write().bodies, Vec::new());
    for &(giver, receiver) in agendas.iter().flat_map(|agenda| &agenda.gifts) {
        let gift = bodies[giver].energy.min(energies.gift * bodies[giver].look.bulk());
        bodies[giver].energy -= gift;
        gifts.push((receiver, gift));
    }
    gifts.into_iter().for_each(|(receiver, gift)| bodies[receiver].energy += gift);
    agendas.iter().for_each(|agenda| ledger.gifts += agenda.gifts_to_kin);
}

pub fn show_shapes(mut animals: Pool<Animal>, agendas: Res<Agendas>, params: Res<Params>, mut ledger: ResMut<Ledger>) {
    let bodies = animals.write().bodies;
    for &(row, shape) in agendas.iter().flat_map(|agenda| &agenda.shows) {
        // This tick's upkeep takes off the one that is added.
        (bodies[row].shown, bodies[row].showing) = (shape, params.show_ticks + 1);
        ledger.shows += 1;
    }
}
