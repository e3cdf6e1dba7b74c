//! The cost of living.

use super::*;
use crate::storage::Batch;

/// Gives the energy spent. What is over all that an animal can hold is lost too. Below zero it dies.
#[inline]
pub fn pay(animals: &mut Batch<Animal>, energies: &EnergyParams, dead: &mut Vec<Remains>) -> Energy {
    let (&EnergyParams { upkeep, full, .. }, mut spent) = (energies, 0);
    animals.retain(
        |animals, row| {
            let body = &mut animals.bodies[row];
            let left = (body.energy - upkeep * body.look.bulk()).min(full * body.look.bulk());
            spent += std::mem::replace(&mut body.energy, left) - left;
            body.showing = body.showing.saturating_sub(1);
            body.stepped = std::mem::take(&mut body.stepping);
            body.wounded &= left < 0;
            left >= 0
        },
        |animals, row| dead.push(Remains::of(animals.read(), row)),
    );
    spent
}
