//! Checks that all the energy that ever came in is still there, or has been spent.

use super::*;

pub fn audit(world: &World) -> Result<(), Error> {
    let (ledger, plots) = (world.resource::<Ledger>(), world.resource::<Plots>());
    let animals = AnimalColumns::living(world).vitals.iter().map(Vitals::worth);
    let meat = Meat::pieces(world).iter().map(|piece| piece.energy);
    let stored: u64 = animals.chain(meat).chain(plots.algae.iter().copied()).map(|energy| u64::from(energy.0)).sum();
    let (gained, spent) = (ledger.introduced + ledger.from_light, ledger.spent);
    ensure!(
        gained == stored + spent,
        "{gained} ten-thousandths of energy came in, but {stored} are stored and {spent} spent"
    );
    Ok(())
}
