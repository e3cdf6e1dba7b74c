//! Checks that the counts, the indexes and the energy agree with the entities.

use super::state::*;
use crate::prelude::*;

pub fn audit(world: &World) -> Result<(), Error> {
    let (animals, Census(census), ledger) = (AnimalColumns::of(world), world.resource(), world.resource::<Ledger>());
    let counts = Role::BOTH.map(|role| animals.vitals.iter().filter(|vitals| vitals.role == Some(role)).count());
    ensure!(counts == *census, "{counts:?} animals are counted as {census:?}");
    let seating = world.resource::<FreeList<Animal>>();
    let rows = [seating.taken(), counts[0] + counts[1]].map(|living| living + seating.vacant());
    ensure!(rows == [animals.ids.len(); 2], "an entity is neither an animal nor vacant");

    let mut stored = audited::<Plant>(world, |plant| plant.0)?
        + audited::<Egg>(world, |egg| egg.energy)?
        + audited::<Carrion>(world, |carrion| carrion.0)?
        + audited::<Mark>(world, |_| Energy::NONE)?;
    for row in animals.rows() {
        stored += animals.vitals[row].energy + animals.vitals[row].load + animals.biographies[row].body;
    }
    let (gained, spent) = (ledger.introduced + ledger.from_light, ledger.spent);
    ensure!(
        gained == stored + spent,
        "{gained} thousandths of energy came in, but {stored} are stored and {spent} spent"
    );
    Ok(())
}

/// The energy in every `T`, if their index is true.
fn audited<T: Stationary>(world: &World, energy: impl Fn(&T) -> Energy) -> Result<u64, Error> {
    let things = ThingsRef::<T>::of(world);
    things.audit()?;
    Ok(things.rows().map(|row| u64::from(energy(&things.items[row]).0)).sum())
}
