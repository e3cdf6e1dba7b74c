//! The saved form of the reef. Energy is in ten-thousandths.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::*;
use crate::{
    sim::save_in_parallel,
    storage::{counted, spawn_all},
};

type Coordinates = [f32; 2];

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Globals {
    totals: Ledger,
    light_seed: u64,
    /// Of each plot, row by row.
    algae: Vec<Energy>,
    genealogy: Genealogy,
}

impl Globals {
    pub fn of(world: &World) -> Self {
        let plots = world.resource::<Plots>();
        let (totals, genealogy) = (world.resource::<Ledger>().clone(), world.resource::<Genealogy>().clone());
        Self { totals, light_seed: plots.seed, algae: plots.algae.clone(), genealogy }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Saved {
    Meat { id: OrganismId, at: Coordinates, energy: Energy, kill: Option<Kill> },
    Animal { id: OrganismId, at: Coordinates, species: SpeciesId, state: Box<Life> },
}

/// The rest of an animal.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Life {
    generation: u32,
    line: Option<ForebearId>,
    motion: Motion,
    vitals: Vitals,
    will: Will,
    genome: Genome,
}

impl SavedEntity for Saved {
    fn id(&self) -> OrganismId {
        let (Self::Meat { id, .. } | Self::Animal { id, .. }) = self;
        *id
    }

    fn species(&self) -> Option<SpeciesId> {
        if let Self::Animal { species, .. } = self { Some(*species) } else { None }
    }
}

pub fn save(world: &World) -> impl Iterator<Item = Saved> {
    let (all, pieces) = (AnimalColumns::living(world), Meat::pieces(world));
    let ids = all.ids.iter().copied().chain(pieces.iter().map(|piece| piece.id));
    let mut order: Vec<(OrganismId, usize)> = ids.zip(0..).collect();
    order.par_sort_unstable();
    save_in_parallel(order.len(), move |place| match order[place].1.checked_sub(all.ids.len()) {
        Some(piece) => {
            let Piece { id, at, energy, kill } = pieces[piece];
            Saved::Meat { id, at: at.into(), energy, kill }
        }
        None => save_animal(&all, Row::new(order[place].1)),
    })
}

fn save_animal(all: &AnimalColumns, row: Row<Animal>) -> Saved {
    let Biography { species, generation, line } = all.biographies[row];
    let (motion, vitals, will) = (all.motions[row], all.vitals[row], all.minds[row].will);
    let state = Life { generation, line, motion, vitals, will, genome: all.genomes[row].clone() }.into();
    Saved::Animal { id: all.ids[row], at: all.positions[row].at.into(), species, state }
}

pub fn check(params: &Params, globals: &Globals, saved: &[Saved]) -> Result<(), Error> {
    ensure!(globals.totals.largest() <= MAX_COUNT, "one of the `totals` is over {MAX_COUNT}");
    globals.genealogy.check()?;
    let (plots, listed) = (params.extent().sites, globals.algae.len());
    ensure!(listed == plots, "the field has {plots} plots, but `algae` has {listed}");
    globals.algae.iter().try_for_each(|&algae| check_energy("algae", algae, Energy::MOST))?;
    let check = |(index, entity)| {
        check_entity(entity, params, &globals.genealogy).map_err(|error| Error::at(Place::entity(index), error))
    };
    saved.iter().enumerate().try_for_each(check)
}

fn check_entity(entity: &Saved, params: &Params, genealogy: &Genealogy) -> Result<(), Error> {
    /// More than any parameters give, in units or radians a tick.
    const FASTEST: f32 = 1000.0;
    let (&(Saved::Meat { at: [x, y], .. } | Saved::Animal { at: [x, y], .. }), Params { width, height, .. }) =
        (entity, params);
    ensure!(params.bounds().contains(vec2(x, y)), "`at` is ({x}, {y}), outside the field of {width} by {height}");
    match entity {
        Saved::Meat { energy, kill, .. } => {
            kill.iter()
                .flat_map(|kill| &kill.killer)
                .try_for_each(|&channel| check_number("killer", channel, SHARES))?;
            check_energy("energy", *energy, Energy::MOST + Energy::MOST + Energy::MOST)
        }
        Saved::Animal { state, .. } => {
            let Life { line, motion, vitals, will, .. } = &**state;
            ensure!(line.is_none() || genealogy.index(*line).is_some(), "`line` is not an entry of `genealogy`");
            ensure!((motion.heading.length() - 1.0).abs() < 0.01, "`heading` has to have a length of 1");
            check_number("speed", motion.speed, -FASTEST..=FASTEST)?;
            check_number("turn", motion.turn, -FASTEST..=FASTEST)?;
            check_number("thrust", will.thrust, SHARES)?;
            check_number("turn", will.turn, -1.0..=1.0)?;
            check_number("burst", will.burst, SHARES)?;
            will.memory.iter().try_for_each(|&value| check_number("memory", value, -1.0..=1.0))?;
            check_vitals(vitals)
        }
    }
}

pub fn check_vitals(vitals: &Vitals) -> Result<(), Error> {
    const OLDEST: u32 = 1_000_000;
    check_number("trunk", vitals.trunk, 1e-5..=*SIZES.end())?;
    check_number("health", vitals.health, f32::MIN_POSITIVE..=1.0)
        .map_err(|_| "`health` has to be over 0, and at most 1")?;
    check_number("pain", vitals.pain, SHARES)?;
    vitals.diet.0.iter().try_for_each(|&energy| check_number("diet", energy, 0.0..=1e15))?;
    ensure!(vitals.age <= OLDEST, "`age` is {}; it takes 0 to {OLDEST}", vitals.age);
    let energies = [("energy", vitals.energy), ("stomach", vitals.stomach), ("tissue", vitals.tissue)];
    energies.into_iter().try_for_each(|(name, energy)| check_energy(name, energy, Energy::MOST))
}

fn check_number(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), Error> {
    ensure!(range.contains(&value), "`{name}` has {value}; it takes {} to {}", range.start(), range.end());
    Ok(())
}

fn check_energy(name: &str, Energy(energy): Energy, Energy(most): Energy) -> Result<(), Error> {
    ensure!(energy <= most, "`{name}` has {energy}; it takes 0 to {most} ten-thousandths");
    Ok(())
}

pub fn restore(world: &mut World, Globals { totals, light_seed, algae, genealogy }: Globals, saved: Vec<Saved>) {
    world.insert_resource(totals);
    world.insert_resource(genealogy);
    let (params, mut meat) = (world.resource::<Params>().clone(), Vec::new());
    world.insert_resource(Plots { algae, ..Plots::new(&params, light_seed) });
    let count = saved.iter().filter(|entity| entity.species().is_some()).count();
    for entity in &saved {
        if let &Saved::Meat { id, at, energy, kill } = entity {
            meat.push(Meat { piece: Piece { id, at: at.into(), energy, kill } });
        }
    }
    spawn_all(world, meat.into_iter());
    let animal = |entity| {
        let Saved::Animal { id, at, species, state } = entity else { return None };
        let Life { generation, line, motion, vitals, will, genome } = *state;
        let (position, mind, body) =
            (Position::still(at.into()), Mind { will, ..default() }, Body::of(&genome, &params));
        Some(Animal {
            id,
            position,
            motion,
            vitals,
            mind,
            biography: Biography { species, generation, line },
            body,
            genome,
        })
    };
    spawn_all(world, counted(count, saved.into_iter().filter_map(animal)));
}
