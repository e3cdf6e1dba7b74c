//! Checks that the counts, the indexes and the energy agree with the entities.

use bevy::prelude::*;

use super::{
    animal::Role,
    breeding::Egg,
    carrion::Carrion,
    energy::Energy,
    herd::{Roll, Table},
    pheromones::Mark,
    plants::Plant,
    statistics::Ledger,
    things::{Stock, Thing},
};
use crate::ensure;

pub fn audit(world: &World) -> Result<(), String> {
    let (table, roll, ledger) = (Table::of(world), world.resource::<Roll>(), world.resource::<Ledger>());
    let counts = Role::BOTH.map(|role| table.vitals.iter().filter(|vitals| vitals.role == Some(role)).count());
    ensure!(counts == roll.counts, "{counts:?} animals are counted as {:?}", roll.counts);
    ensure!(roll.total() + roll.vacant.len() == table.ids.len(), "an entity is neither an animal nor vacant");

    let mut stored = audited::<Plant>(world, |plant| plant.0)?
        + audited::<Egg>(world, |egg| egg.energy)?
        + audited::<Carrion>(world, |carrion| carrion.0)?
        + audited::<Mark>(world, |_| Energy::NONE)?;
    for row in table.rows() {
        stored += table.vitals[row].energy + table.vitals[row].load + table.records[row].body;
    }
    let (gained, spent) = (ledger.introduced + ledger.from_light, ledger.spent);
    ensure!(
        gained == stored + spent,
        "{gained} thousandths of energy came in, but {stored} are stored and {spent} spent"
    );
    Ok(())
}

/// The energy in every `T`, if their index is true.
fn audited<T: Thing>(world: &World, energy: impl Fn(&T) -> Energy) -> Result<u64, String> {
    let stock = Stock::<T>::of(world);
    stock.audit()?;
    Ok(stock.rows().map(|row| u64::from(energy(&stock.items[row]).0)).sum())
}
