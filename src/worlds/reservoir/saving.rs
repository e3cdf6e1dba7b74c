//! The saved form of cells and organic matter.

use bevy::{platform::collections::HashMap, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    cell::{Body, Diet, Phase, Record, Slot, Table, Transfer},
    genome::GenePool,
    grid::{Direction, Grid, Occupant, Site},
    params::Params,
    pond,
    statistics::Ledger,
    tape::Tape,
    upkeep::ENERGY_CEILING,
};
use crate::{
    ensure,
    fault::{Fault, Place},
    sim::{OrganismId, SavedEntity, SpeciesId, Tick, limits::MAX_COUNT},
};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Saved {
    Cell {
        id: OrganismId,
        at: Site,
        species: SpeciesId,
        facing: u8,
        energy: i32,
        minerals: u16,
        born: Tick,
        diet: Diet,
        balance: i32,
        shared: (Transfer, Tick),
        counter: u8,
        genome: Tape,
    },
    Organic {
        id: OrganismId,
        at: Site,
        energy: i32,
        pinned: bool,
    },
}

impl SavedEntity for Saved {
    fn id(&self) -> OrganismId {
        let (Self::Cell { id, .. } | Self::Organic { id, .. }) = self;
        *id
    }

    fn species(&self) -> Option<SpeciesId> {
        match self {
            Self::Cell { species, .. } => Some(*species),
            Self::Organic { .. } => None,
        }
    }
}

pub fn save(world: &World) -> impl Iterator<Item = Saved> {
    let (table, genes) = (Table::of(world), world.resource::<GenePool>());
    table.oldest_first().into_iter().map(Slot::index).map(move |index| {
        let Body { site: at, energy, genome, minerals, counter, facing, phase } = table.bodies[index];
        let (id, record) = (table.ids[index], table.records[index]);
        if phase != Phase::Living {
            return Saved::Organic { id, at, energy, pinned: phase == Phase::Pinned };
        }
        Saved::Cell {
            id,
            at,
            species: record.species,
            facing: facing.number(),
            energy,
            minerals,
            born: record.born,
            diet: table.diets[index],
            balance: record.balance,
            shared: (record.last_transfer, record.transferred_at),
            counter,
            genome: Tape(genes.tape(genome).into()),
        }
    })
}

pub fn check(params: &Params, tick: Tick, ledger: &Ledger, saved: &[Saved]) -> Result<(), Fault> {
    let Ledger {
        births,
        meals,
        deaths_starved,
        deaths_eaten,
        deaths_crowded,
        from_light,
        from_minerals,
        from_food,
        introduced,
        spent,
    } = *ledger;
    let totals = [
        births,
        meals,
        deaths_starved,
        deaths_eaten,
        deaths_crowded,
        from_light,
        from_minerals,
        from_food,
        introduced,
        spent,
    ];
    ensure!(totals.iter().all(|total| total.unsigned_abs() <= MAX_COUNT), "a total in `globals` is over {MAX_COUNT}");
    let mut grid = Grid::new(params.columns, params.rows);
    for (index, thing) in saved.iter().enumerate() {
        check_thing(params, tick, &mut grid, thing).map_err(|cause| Fault::at(Place::entity(index), cause))?;
    }
    Ok(())
}

fn check_thing(params: &Params, tick: Tick, grid: &mut Grid, thing: &Saved) -> Result<(), String> {
    // The most that gifts can add to the ceiling between two upkeeps.
    const MOST_ENERGY: i32 = 18 * ENERGY_CEILING;
    let (&Saved::Cell { at, energy, .. } | &Saved::Organic { at, energy, .. }) = thing;
    let (Site(column, row), Params { columns, rows, genome_length: length, .. }) = (at, params);
    ensure!(grid.site_at(at.centre()).is_some(), "({column}, {row}) is outside the grid of {columns} by {rows}");
    ensure!(grid.at(at) == Occupant::Nothing, "there are two things at ({column}, {row})");
    grid.put(at, Slot(0), default());
    ensure!((-1..=MOST_ENERGY).contains(&energy), "`energy` is {energy}; it takes -1 to {MOST_ENERGY}");
    if let Saved::Cell { facing, born, shared, counter, genome, .. } = thing {
        let last = length - 1;
        ensure!(energy >= 0, "a living cell's `energy` cannot be below 0");
        ensure!(*facing < 8, "`facing` is {facing}; it takes 0 to 7");
        ensure!(shared.1.max(*born) <= tick, "`born` and `shared` cannot be after the present tick, {tick}");
        ensure!(u16::from(*counter) <= last, "`counter` is {counter}; it takes 0 to {last}");
        genome.check(params)?;
    }
    Ok(())
}

pub fn restore(world: &mut World, ledger: Ledger, saved: Vec<Saved>) {
    world.insert_resource(ledger);
    pond::edit(world, saved.len(), |pond| {
        let mut known = HashMap::new();
        for thing in saved {
            let components = match thing {
                Saved::Organic { id, at: site, energy, pinned } => {
                    let phase = if pinned { Phase::Pinned } else { Phase::Sinking };
                    (id, Body { site, energy, phase, ..default() }, default(), default())
                }
                Saved::Cell {
                    id,
                    at: site,
                    species,
                    facing,
                    energy,
                    minerals,
                    born,
                    diet,
                    balance,
                    shared,
                    counter,
                    genome,
                } => {
                    let genome = match known.get(&genome) {
                        Some(&shared) => pond.genes.share(shared),
                        None => *known.entry(genome).or_insert_with_key(|tape| pond.genes.add(&tape.0)),
                    };
                    let facing = Direction::UP.turned(facing);
                    let body = Body { site, energy, genome, minerals, counter, facing, phase: Phase::Living };
                    (
                        id,
                        body,
                        diet,
                        Record { species, born, balance, last_transfer: shared.0, transferred_at: shared.1 },
                    )
                }
            };
            pond.add(components);
        }
    });
    pond::retune(world);
}
