//! The saved form of the meadow. Energy is in thousandths.

use bevy::{platform::collections::HashMap, prelude::*};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    animal::{Animal, Diet, Mind, Needs, Position, Quarry, Record, Role, Traits, Velocity, Vitals},
    breeding::Egg,
    carrion::Carrion,
    energy::Energy,
    genes::Gene,
    genome::Genome,
    herd::{Roll, Table},
    neighbours,
    params::Params,
    path::Path,
    pheromones::Mark,
    plants::{Cluster, Clusters, Plant},
    run_once,
    sensing::Notice,
    statistics::Ledger,
    things::{self, Stock, Thing},
};
use crate::{
    ensure,
    fault::{Fault, Place},
    sim::{OrganismId, SavedEntity, SpeciesId, limits::MAX_COUNT, save_in_parallel},
};

type Point = [f32; 2];

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Globals {
    totals: Ledger,
    clusters: Vec<Cluster>,
}

impl Globals {
    pub fn of(world: &World) -> Self {
        Self { totals: world.resource::<Ledger>().clone(), clusters: world.resource::<Clusters>().0.clone() }
    }
}

/// The large parts are boxed, since most entities are plants.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Saved {
    Plant { id: OrganismId, at: Point, energy: Energy },
    Carrion { id: OrganismId, at: Point, energy: Energy },
    Mark { id: OrganismId, at: Point, species: SpeciesId, food: Point, strength: u16 },
    Egg { id: OrganismId, at: Point, species: SpeciesId, energy: Energy, hatches_in: u16, genome: Box<Genome> },
    Animal { id: OrganismId, at: Point, species: SpeciesId, energy: Energy, state: Box<Life>, genome: Box<Genome> },
}

/// The rest of an animal. A hand-written one may leave out any of it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Life {
    velocity: Point,
    age: u32,
    rest: u16,
    body: Energy,
    load: Energy,
    diet: Diet,
    memory: Option<(Point, u16)>,
    trail: Option<(Point, u8)>,
    chasing: Option<OrganismId>,
    path: Option<Path>,
}

impl Saved {
    fn id_and_place(&self) -> (OrganismId, Point) {
        let (Self::Plant { id, at, .. }
        | Self::Carrion { id, at, .. }
        | Self::Mark { id, at, .. }
        | Self::Egg { id, at, .. }
        | Self::Animal { id, at, .. }) = self;
        (*id, *at)
    }
}

impl SavedEntity for Saved {
    fn id(&self) -> OrganismId {
        self.id_and_place().0
    }

    fn species(&self) -> Option<SpeciesId> {
        match self {
            Self::Egg { species, .. } | Self::Animal { species, .. } => Some(*species),
            _ => None,
        }
    }

    fn is_unborn(&self) -> bool {
        matches!(self, Self::Egg { .. })
    }
}

#[derive(Clone, Copy)]
enum Shelf {
    Plants,
    Carrion,
    Marks,
    Eggs,
    Animals,
}

pub fn save(world: &World) -> impl Iterator<Item = Saved> {
    fn list<T: Thing>(stock: Stock<T>, shelf: Shelf) -> impl Iterator<Item = (OrganismId, Shelf, u32)> {
        stock.rows().map(move |row| (stock.spots[row].id, shelf, row as u32))
    }
    let (plants, carrion) = (Stock::<Plant>::of(world), Stock::<Carrion>::of(world));
    let (marks, eggs, table) = (Stock::<Mark>::of(world), Stock::<Egg>::of(world), Table::of(world));
    let rows = [table.ids.len(), plants.spots.len(), carrion.spots.len(), marks.spots.len(), eggs.spots.len()];
    let mut all = Vec::with_capacity(rows.iter().sum());
    all.extend(list(plants, Shelf::Plants).chain(table.rows().map(|row| (table.ids[row], Shelf::Animals, row as u32))));
    all.extend(list(carrion, Shelf::Carrion).chain(list(marks, Shelf::Marks)).chain(list(eggs, Shelf::Eggs)));
    all.par_sort_unstable_by_key(|&(id, ..)| id);
    save_in_parallel(all.len(), move |number| {
        if let Some(&(_, Shelf::Animals, later)) = all.get(number + 8) {
            table.prefetch(later as usize);
        }
        let (id, shelf, row) = (all[number].0, all[number].1, all[number].2 as usize);
        match shelf {
            Shelf::Plants => Saved::Plant { id, at: plants.spots[row].at.into(), energy: plants.items[row].0 },
            Shelf::Carrion => Saved::Carrion { id, at: carrion.spots[row].at.into(), energy: carrion.items[row].0 },
            Shelf::Marks => {
                let Mark { species, food, strength } = marks.items[row];
                Saved::Mark { id, at: marks.spots[row].at.into(), species, food: food.into(), strength }
            }
            Shelf::Eggs => {
                let Egg { species, energy, hatches_in, genome } = eggs.items[row];
                Saved::Egg { id, at: eggs.spots[row].at.into(), species, energy, hatches_in, genome: genome.into() }
            }
            Shelf::Animals => save_animal(&table, row),
        }
    })
}

fn save_animal(table: &Table, row: usize) -> Saved {
    let (Vitals { rest, energy, age, load, .. }, Record { species, body, diet }) =
        (table.vitals[row], table.records[row]);
    let Mind { memory, trail, .. } = table.minds[row];
    let state = Life {
        velocity: table.velocities[row].0.into(),
        age,
        rest,
        body,
        load,
        diet,
        memory: (memory.1 > 0).then_some((memory.0.into(), memory.1)),
        trail: (trail.1 > 0).then_some((trail.0.into(), trail.1)),
        chasing: table.quarry(row).map(|prey| table.ids[prey]),
        path: Some(table.paths[row]),
    };
    let (id, at) = (table.ids[row], table.positions[row].at.into());
    Saved::Animal { id, at, species, energy, state: state.into(), genome: table.genomes[row].into() }
}

pub fn check(params: &Params, globals: &Globals, saved: &[Saved]) -> Result<(), Fault> {
    ensure!(globals.totals.largest() <= MAX_COUNT, "one of the `totals` is over {MAX_COUNT}");
    for (number, cluster) in (1..).zip(&globals.clusters) {
        check_place("at", cluster.at, params).map_err(|cause| format!("cluster {number}: {cause}"))?;
        ensure!(cluster.age < cluster.life, "cluster {number}: its `age` is not below its `life`");
    }
    // Mates are told by their species, so one species cannot have both prey and predators.
    let mut roles = HashMap::new();
    for (index, entity) in saved.iter().enumerate() {
        check_entity(entity, params, &mut roles).map_err(|cause| Fault::at(Place::entity(index), cause))?;
    }
    Ok(())
}

fn check_place(name: &str, [x, y]: Point, params: &Params) -> Result<(), String> {
    let Params { width, height, .. } = params;
    ensure!(
        params.bounds().contains(Vec2::new(x, y)),
        "`{name}` is ({x}, {y}), outside the field of {width} by {height}"
    );
    Ok(())
}

fn check_energy(name: &str, Energy(energy): Energy, least: u32) -> Result<(), String> {
    let most = Energy::MOST.0;
    ensure!((least..=most).contains(&energy), "`{name}` is {energy}; it takes {least} to {most} thousandths");
    Ok(())
}

fn check_entity(entity: &Saved, params: &Params, roles: &mut HashMap<SpeciesId, Role>) -> Result<(), String> {
    check_place("at", entity.id_and_place().1, params)?;
    if let Saved::Egg { species, genome, .. } | Saved::Animal { species, genome, .. } = entity {
        let role = *roles.entry(*species).or_insert(genome.role);
        ensure!(role == genome.role, "species {} has both prey and predators", species.0);
    }
    match entity {
        Saved::Plant { energy, .. } | Saved::Carrion { energy, .. } => check_energy("energy", *energy, 1),
        Saved::Mark { food, strength, .. } => {
            ensure!(*strength > 0, "a mark's `strength` cannot be 0");
            check_place("food", *food, params)
        }
        Saved::Egg { energy, hatches_in, .. } => {
            ensure!(*hatches_in > 0, "an egg's `hatches_in` cannot be 0");
            check_energy("energy", *energy, 0)
        }
        Saved::Animal { energy, state, .. } => {
            let ([x, y], fastest, oldest) = (state.velocity, Gene::Speed.spec().most, Gene::Life.spec().most as u32);
            ensure!(
                Vec2::new(x, y).length() <= fastest + 0.01,
                "`velocity` is ({x}, {y}); no animal is faster than {fastest}"
            );
            ensure!(state.age <= oldest, "`age` is {}; it takes 0 to {oldest}", state.age);
            let near_field = |path: Path| params.bounds().inflate(1.0).contains(path.from.into());
            ensure!(state.path.is_none_or(near_field), "its `path` starts outside the field");
            state.memory.map_or(Ok(()), |(at, _)| check_place("memory", at, params))?;
            state.trail.map_or(Ok(()), |(at, _)| check_place("trail", at, params))?;
            check_energy("energy", *energy, 0)?;
            check_energy("body", state.body, 0)?;
            check_energy("load", state.load, 0)
        }
    }
}

pub fn restore(world: &mut World, Globals { totals, clusters }: Globals, mut saved: Vec<Saved>) {
    world.insert_resource(totals);
    world.insert_resource(Clusters(clusters));
    let spot = |entity: &Saved| (entity.id(), Vec2::from(entity.id_and_place().1));
    things::restore(
        world,
        saved.iter().filter_map(|entity| match *entity {
            Saved::Plant { energy, .. } => Some((spot(entity), Plant(energy))),
            _ => None,
        }),
    );
    // The rest are few among the plants.
    saved.retain(|entity| !matches!(entity, Saved::Plant { .. }));
    let (mut carrion, mut marks, mut eggs, mut animals) = (vec![], vec![], vec![], vec![]);
    for entity in &saved {
        match *entity {
            Saved::Plant { .. } => {}
            Saved::Carrion { energy, .. } => carrion.push((spot(entity), Carrion(energy))),
            Saved::Mark { species, food, strength, .. } => {
                marks.push((spot(entity), Mark { species, food: food.into(), strength }))
            }
            Saved::Egg { species, energy, hatches_in, ref genome, .. } => {
                eggs.push((spot(entity), Egg { species, energy, hatches_in, genome: **genome }));
            }
            Saved::Animal { id, at, species, energy, ref state, ref genome } => {
                animals.push(((id, at.into(), species, energy), &**state, &**genome));
            }
        }
    }
    things::restore(world, carrion.iter().copied());
    things::restore(world, marks.iter().copied());
    things::restore(world, eggs.iter().copied());

    let prey = (0..).zip(&animals).filter(|(_, (.., genome))| genome.role == Role::Prey);
    let rows: HashMap<_, u32> = prey.map(|(row, ((id, ..), ..))| (*id, row)).collect();
    let (counts, params) = ([rows.len(), animals.len() - rows.len()], world.resource::<Params>().clone());
    world.insert_resource(Roll { counts, strays: animals.len(), ..default() });
    world.spawn_batch(animals.into_iter().map(|(basics, state, genome)| {
        let mut animal = restore_animal(basics, state, *genome, &params);
        animal.mind.quarry = state.chasing.and_then(|id| Some(Quarry { id, row: *rows.get(&id)? }));
        (animal, Notice::default())
    }));
    run_once(world, neighbours::index_anew, ());
}

/// All but its quarry.
fn restore_animal(
    (id, at, species, energy): (OrganismId, Vec2, SpeciesId, Energy),
    state: &Life,
    genome: Genome,
    params: &Params,
) -> Animal {
    let Life { velocity, age, rest, body, load, diet, memory, trail, path, .. } = *state;
    Animal {
        id,
        position: Position { at, before: at },
        velocity: Velocity(velocity.into()),
        vitals: Vitals { role: Some(genome.role), rest, energy, age, load, needs: Needs::of(&genome, params) },
        traits: Traits::of(&genome, species, params),
        mind: Mind {
            memory: memory.map(|(at, ticks)| (at.into(), ticks)).unwrap_or_default(),
            trail: trail.map(|(at, marks)| (at.into(), marks)).unwrap_or_default(),
            quarry: None,
        },
        record: Record { species, body, diet },
        path: path.unwrap_or_else(|| Path::straight(at, velocity.into())),
        genome,
    }
}
