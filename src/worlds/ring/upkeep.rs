//! The cost of living, and death.

use rayon::prelude::*;

use super::{deeds::batches, habitat::Access, things::Body};

/// Energy over what an animal can hold is lost too. Below zero it dies.
pub fn pay_upkeep(mut access: Access) {
    access.with(|habitat| {
        let (upkeep, full) = (habitat.tariff.upkeep, habitat.tariff.full);
        let pay = |((first, bodies), &count): ((usize, &mut [Body]), &usize)| {
            let (mut spent, mut dead) = (0, Vec::new());
            for (body, row) in bodies[..count].iter_mut().zip(first..) {
                let left = (body.energy - upkeep * body.look.bulk()).min(full * body.look.bulk());
                spent += std::mem::replace(&mut body.energy, left) - left;
                body.showing = body.showing.saturating_sub(1);
                body.stepped = std::mem::take(&mut body.stepping);
                let wounded = std::mem::take(&mut body.wounded);
                if left < 0 {
                    dead.push((row, wounded));
                }
            }
            (spent, dead)
        };
        let paid: Vec<_> = batches(habitat.bodies).zip(&habitat.roster.counts).map(pay).collect();
        // Backward, so that the animal that takes over a row is never one that has yet to die.
        for (spent, dead) in paid.into_iter().rev() {
            habitat.ledger.spent += spent;
            for (row, wounded) in dead.into_iter().rev() {
                *if wounded { &mut habitat.ledger.deaths_killed } else { &mut habitat.ledger.deaths_starved } += 1;
                habitat.die(row);
            }
        }
    });
}
