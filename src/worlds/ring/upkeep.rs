//! The cost of living, and death.

use super::habitat::Access;

/// Energy over what an animal can hold is lost too. Below zero it dies.
pub fn pay_upkeep(mut access: Access) {
    access.with(|habitat| {
        let (upkeep, full, mut spent) = (habitat.tariff.upkeep, habitat.tariff.full, 0);
        // Backward, so that the animal that takes over a row has already paid.
        for row in (0..habitat.census.animals).rev() {
            let body = &mut habitat.bodies[row];
            let left = (body.energy - upkeep * body.look.bulk()).min(full * body.look.bulk());
            spent += std::mem::replace(&mut body.energy, left) - left;
            body.showing = body.showing.saturating_sub(1);
            body.stepped = std::mem::take(&mut body.stepping);
            let wounded = std::mem::take(&mut body.wounded);
            if left < 0 {
                *if wounded { &mut habitat.ledger.deaths_killed } else { &mut habitat.ledger.deaths_starved } += 1;
                habitat.die(row);
            }
        }
        habitat.ledger.spent += spent;
    });
}
