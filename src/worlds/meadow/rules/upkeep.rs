//! Hunger, ageing and natural death.

use super::{rotting::leave_remains, *};

pub fn pay_upkeep(
    mut animals: Animals,
    mut carrion: Things<Carrion>,
    mut ids: ResMut<Ids>,
    mut ledger: ResMut<Ledger>,
) {
    let all = animals.write();
    let (mut spent, mut dying) = (0u64, Vec::new());
    for (row, vitals) in all.vitals.iter_mut().enumerate().filter(|(_, vitals)| vitals.role.is_some()) {
        // What it has no room for is lost with its hunger.
        let surplus = Energy(vitals.energy.0.saturating_sub(vitals.needs.store.0));
        spent += vitals.energy.take(vitals.needs.hunger.max(surplus));
        vitals.age += 1;
        vitals.rest = vitals.rest.saturating_sub(1);
        if (vitals.energy == Energy::NONE) | (vitals.age >= vitals.needs.life_span) {
            dying.push(Row::new(row));
        }
    }
    ledger.spent += spent;
    for row in all.oldest_first(dying) {
        let all = animals.write();
        let (at, ledger) = (all.positions[row].at, &mut *ledger);
        *if all.vitals[row].energy == Energy::NONE { &mut ledger.deaths_starved } else { &mut ledger.deaths_old } += 1;
        leave_remains(&mut carrion, at, animals.remove(row), &mut ids);
    }
}
