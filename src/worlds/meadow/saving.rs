//! The saved form of the meadow. Energy is in thousandths.

use bevy::platform::collections::HashMap;
use rayon::prelude::*;

use super::*;
use crate::{sim::save_in_parallel, storage::*};

type Point = [f32; 2];

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Globals {
    pub totals: Ledger,
    pub clusters: Vec<Cluster>,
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

/// A row of any pool.
#[derive(Clone, Copy)]
enum AnyRow {
    Plant(Row<Thing<Plant>>),
    Carrion(Row<Thing<Carrion>>),
    Mark(Row<Thing<Mark>>),
    Egg(Row<Thing<Egg>>),
    Animal(Row<Animal>),
}

pub fn save(world: &World) -> impl Iterator<Item = Saved> {
    fn list<T: Stationary>(
        things: ThingsRef<T>,
        any: impl Fn(Row<Thing<T>>) -> AnyRow,
    ) -> impl Iterator<Item = (OrganismId, AnyRow)> {
        things.rows().map(move |row| (things.spots[row].id, any(row)))
    }
    let (plants, carrion) = (ThingsRef::of(world), ThingsRef::of(world));
    let (marks, eggs, animals) = (ThingsRef::of(world), ThingsRef::of(world), AnimalColumns::of(world));
    let rows = [animals.ids.len(), plants.spots.len(), carrion.spots.len(), marks.spots.len(), eggs.spots.len()];
    let mut all = Vec::with_capacity(rows.iter().sum());
    all.extend(list(plants, AnyRow::Plant).chain(animals.rows().map(|row| (animals.ids[row], AnyRow::Animal(row)))));
    all.extend(list(carrion, AnyRow::Carrion).chain(list(marks, AnyRow::Mark)).chain(list(eggs, AnyRow::Egg)));
    all.par_sort_unstable_by_key(|&(id, _)| id);
    save_in_parallel(all.len(), move |number| {
        if let Some(&(_, AnyRow::Animal(later))) = all.get(number + 8) {
            animals.footprint(later).fetch();
        }
        let (id, row) = all[number];
        match row {
            AnyRow::Plant(row) => Saved::Plant { id, at: plants.spots[row].at.into(), energy: plants.items[row].0 },
            AnyRow::Carrion(row) => {
                Saved::Carrion { id, at: carrion.spots[row].at.into(), energy: carrion.items[row].0 }
            }
            AnyRow::Mark(row) => {
                let Mark { species, food, strength } = marks.items[row];
                Saved::Mark { id, at: marks.spots[row].at.into(), species, food: food.into(), strength }
            }
            AnyRow::Egg(row) => {
                let Egg { species, energy, hatches_in, genome } = eggs.items[row];
                Saved::Egg { id, at: eggs.spots[row].at.into(), species, energy, hatches_in, genome: genome.into() }
            }
            AnyRow::Animal(row) => save_animal(&animals, row),
        }
    })
}

fn save_animal(animals: &AnimalColumns, row: Row<Animal>) -> Saved {
    let (Vitals { rest, energy, age, load, .. }, Biography { species, body, diet }) =
        (animals.vitals[row], animals.biographies[row]);
    let Mind { memory, trail, .. } = animals.minds[row];
    let state = Life {
        velocity: animals.velocities[row].0.into(),
        age,
        rest,
        body,
        load,
        diet,
        memory: (memory.1 > 0).then_some((memory.0.into(), memory.1)),
        trail: (trail.1 > 0).then_some((trail.0.into(), trail.1)),
        chasing: animals.quarry(row).map(|prey| animals.ids[prey]),
        path: Some(animals.paths[row]),
    };
    let (id, at) = (animals.ids[row], animals.positions[row].at.into());
    Saved::Animal { id, at, species, energy, state: state.into(), genome: animals.genomes[row].into() }
}

pub fn check(params: &Params, globals: &Globals, saved: &[Saved]) -> Result<(), Error> {
    ensure!(globals.totals.largest() <= MAX_COUNT, "one of the `totals` is over {MAX_COUNT}");
    for (number, cluster) in (1..).zip(&globals.clusters) {
        check_place("at", cluster.at, params).map_err(|cause| format!("cluster {number}: {cause}"))?;
        ensure!(cluster.age < cluster.life, "cluster {number}: its `age` is not below its `life`");
    }
    // Mates are told by their species, so one species cannot have both prey and predators.
    let mut roles = HashMap::new();
    for (index, entity) in saved.iter().enumerate() {
        check_entity(entity, params, &mut roles).map_err(|error| Error::at(Place::entity(index), error.cause))?;
    }
    Ok(())
}

fn check_place(name: &str, [x, y]: Point, params: &Params) -> Result<(), Error> {
    let Params { width, height, .. } = params;
    ensure!(
        params.bounds().contains(Vec2::new(x, y)),
        "`{name}` is ({x}, {y}), outside the field of {width} by {height}"
    );
    Ok(())
}

fn check_energy(name: &str, Energy(energy): Energy, least: u32) -> Result<(), Error> {
    let most = Energy::MOST.0;
    ensure!((least..=most).contains(&energy), "`{name}` is {energy}; it takes {least} to {most} thousandths");
    Ok(())
}

fn check_entity(entity: &Saved, params: &Params, roles: &mut HashMap<SpeciesId, Role>) -> Result<(), Error> {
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
    let plant = |entity: &Saved| match *entity {
        Saved::Plant { id, at, energy } => Some(Thing::new(id, at.into(), Plant(energy))),
        _ => None,
    };
    Thing::restore(world, saved.iter().filter_map(plant));
    // The rest are few among the plants.
    saved.retain(|entity| !matches!(entity, Saved::Plant { .. }));
    let (mut carrion, mut marks, mut eggs, mut animals) = (vec![], vec![], vec![], vec![]);
    for entity in &saved {
        let (id, at) = (entity.id(), entity.id_and_place().1.into());
        match *entity {
            Saved::Plant { .. } => {}
            Saved::Carrion { energy, .. } => carrion.push(Thing::new(id, at, Carrion(energy))),
            Saved::Mark { species, food, strength, .. } => {
                marks.push(Thing::new(id, at, Mark { species, food: food.into(), strength }))
            }
            Saved::Egg { species, energy, hatches_in, ref genome, .. } => {
                eggs.push(Thing::new(id, at, Egg { species, energy, hatches_in, genome: **genome }));
            }
            Saved::Animal { species, energy, ref state, ref genome, .. } => {
                animals.push((id, at, species, energy, state, genome))
            }
        }
    }
    Thing::restore(world, carrion.iter().cloned());
    Thing::restore(world, marks.iter().cloned());
    Thing::restore(world, eggs.iter().cloned());

    let prey = Row::first(animals.len()).zip(&animals).filter(|(_, (.., genome))| genome.role == Role::Prey);
    let rows: HashMap<_, _> = prey.map(|(row, (id, ..))| (*id, row)).collect();
    world.insert_resource(Census([rows.len(), animals.len() - rows.len()]));
    let mut index = world.resource_mut::<AnimalIndex>();
    Row::first(animals.len()).for_each(|row| index.arrived(row));
    let params = world.resource::<Params>().clone();
    let animals = animals.into_iter().map(|(id, at, species, energy, state, genome)| {
        let Life { velocity, age, rest, body, load, diet, memory, trail, chasing, path } = **state;
        let new = Animal::new(id, **genome, species, at, velocity.into(), &params);
        let mind = Mind {
            memory: memory.map(|(at, ticks)| (at.into(), ticks)).unwrap_or_default(),
            trail: trail.map(|(at, marks)| (at.into(), marks)).unwrap_or_default(),
            quarry: chasing.and_then(|id| Some(Quarry { id, row: *rows.get(&id)? })),
        };
        let vitals = Vitals { rest, energy, age, load, ..new.vitals };
        Animal { vitals, mind, biography: Biography { species, body, diet }, path: path.unwrap_or(new.path), ..new }
    });
    spawn_all(world, animals);
}
