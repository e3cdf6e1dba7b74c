//! Hunger, ageing and natural death.

use super::{carrion::Carrion, energy::Energy, herd::Animals, statistics::Books, things::Things};

pub fn pay_upkeep(mut animals: Animals, mut carrion: Things<Carrion>, mut books: Books) {
    let herd = animals.herd();
    let (mut spent, mut dying) = (0u64, Vec::new());
    for (row, vitals) in herd.vitals.iter_mut().enumerate().filter(|(_, vitals)| vitals.role.is_some()) {
        // What it has no room for is lost with its hunger.
        let surplus = Energy(vitals.energy.0.saturating_sub(vitals.needs.store.0));
        spent += vitals.energy.take(vitals.needs.hunger.max(surplus));
        vitals.age += 1;
        vitals.rest = vitals.rest.saturating_sub(1);
        if (vitals.energy == Energy::NONE) | (vitals.age >= vitals.needs.life_span) {
            dying.push(row);
        }
    }
    books.ledger.spent += spent;
    for row in herd.oldest_first(dying) {
        let herd = animals.herd();
        let (at, ledger) = (herd.positions[row].at, &mut *books.ledger);
        *if herd.vitals[row].energy == Energy::NONE { &mut ledger.deaths_starved } else { &mut ledger.deaths_old } += 1;
        let remains = animals.remove(row, &mut books);
        carrion.leave(at, remains, &mut books);
    }
}
