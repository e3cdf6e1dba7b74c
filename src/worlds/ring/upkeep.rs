//! The cost of living, and death.

use bevy::prelude::*;

use super::{
    deeds::Agendas,
    energy::{Energy, Tariff},
    habitat::Access,
    roster::{BATCH, Flock, Remains},
};
use crate::sim::{prefetch, prefetch_run};

/// Gives the energy spent. What is over all that an animal can hold is lost too. Below zero it dies.
#[inline]
pub fn pay(flock: &mut Flock, &Tariff { upkeep, full, .. }: &Tariff, dead: &mut Vec<(Remains, bool)>) -> Energy {
    let (mut spent, mut dying, columns) = (0, Vec::with_capacity(BATCH / 8), &mut flock.columns);
    for (place, body) in columns.bodies[..*flock.count].iter_mut().enumerate() {
        let left = (body.energy - upkeep * body.look.bulk()).min(full * body.look.bulk());
        spent += std::mem::replace(&mut body.energy, left) - left;
        body.showing = body.showing.saturating_sub(1);
        body.stepped = std::mem::take(&mut body.stepping);
        let wounded = std::mem::take(&mut body.wounded);
        if left < 0 {
            dying.push((place, wounded));
            for row in [place, *flock.count - dying.len()] {
                prefetch(columns.ids, row);
                prefetch(columns.records, row);
                prefetch_run(columns.minds, row, 1);
            }
        }
    }
    // Backward, so that the animal that takes over a row is never one that has yet to die.
    dead.extend(dying.into_iter().rev().map(|(place, wounded)| (flock.remove(place), wounded)));
    spent
}

pub fn leave_corpses(mut access: Access, mut agendas: ResMut<Agendas>) {
    access.with(|habitat| {
        for (remains, wounded) in agendas.iter_mut().flat_map(|agenda| agenda.dead.drain(..)) {
            *if wounded { &mut habitat.ledger.deaths_killed } else { &mut habitat.ledger.deaths_starved } += 1;
            habitat.bury(remains);
        }
    });
}
