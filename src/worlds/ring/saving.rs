//! The saved form of animals, plants and corpses. Energy is in hundredths.

use bevy::platform::collections::HashMap;
use rayon::prelude::*;

use super::{arrivals::Arrivals, checks::check_genome, indexing::edit, *};
use crate::{sim::save_in_parallel, storage::Footprint};

/// More than any parameters let a thing hold.
const MOST_ENERGY: Energy = 100_000 * UNIT;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Saved {
    Animal {
        id: OrganismId,
        at: u32,
        facing: i8,
        energy: Energy,
        remembered: Energy,
        flesh: Energy,
        eaten: [u32; 2],
        species: Option<SpeciesId>,
        born: Tick,
        generation: u32,
        /// The shape that it shows, and for how many more ticks.
        shows: (u8, u8),
        acted: Vec<Option<u8>>,
        /// The index and affinity of each vision tract whose affinity is not the genome's.
        learned: Vec<(u8, u8)>,
        genome: Genome,
    },
    Plant(SavedFood),
    Corpse(SavedFood),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedFood {
    id: OrganismId,
    at: u32,
    size: u8,
    shape: u8,
    energy: Energy,
}

impl SavedFood {
    fn item(&self, kind: u8) -> FoodItem {
        FoodItem::new(self.id, self.at, Appearance { size: self.size, shape: self.shape, kind }, self.energy)
    }
}

impl SavedEntity for Saved {
    fn id(&self) -> OrganismId {
        let (Self::Animal { id, .. } | Self::Plant(SavedFood { id, .. }) | Self::Corpse(SavedFood { id, .. })) = self;
        *id
    }

    fn species(&self) -> Option<SpeciesId> {
        match self {
            Self::Animal { species, .. } => *species,
            Self::Plant(_) | Self::Corpse(_) => None,
        }
    }
}

pub fn save(world: &World) -> impl Iterator<Item = Saved> {
    let things = Occupants::of(world);
    let mut all: Vec<_> = things.all().map(|thing| (things.id(thing), thing)).collect();
    all.par_sort_unstable_by_key(|&(id, _)| id);
    save_in_parallel(all.len(), move |number| match all[number] {
        (_, Occupant::Animal(row)) => {
            footprint(&things, &all[number..]).fetch();
            save_animal(&things, row)
        }
        (id, Occupant::Food(row)) => {
            let food @ Food { energy, position: at, look: Appearance { size, shape, .. }, .. } = things.foods[row];
            (if food.is_plant() { Saved::Plant } else { Saved::Corpse })(SavedFood { id, at, size, shape, energy })
        }
    })
}

/// Ids scatter over the pool, and a genome lies two pointers from its row, so each step is asked for in turn.
fn footprint(things: &Occupants, coming: &[(OrganismId, Occupant)]) -> impl Footprint {
    let row = |ahead: usize| match coming.get(ahead) {
        Some(&(_, Occupant::Animal(row))) => Some(row),
        _ => None,
    };
    let brain = |ahead| row(ahead).map(|row| &things.minds[row].brain);
    let pointed_to = (brain(8).map(|brain| brain.footprint()), brain(4).map(|brain| brain.genome_footprint()));
    (row(12).map(|row| things.footprint(row)), pointed_to)
}

fn save_animal(things: &Occupants, row: Row<Animal>) -> Saved {
    let Body { energy, position: at, facing, shown, showing, eaten, .. } = things.bodies[row];
    let (Origin { species, born, generation, flesh }, mind) = (things.records[row], &things.minds[row]);
    let genome = mind.brain.genome();
    let learned = (0..).zip(&genome.senses[VISION]).filter_map(|(index, tract)| {
        let affinity = mind.tables.vision.priority(index);
        (affinity != tract.affinity).then_some((index, affinity))
    });
    Saved::Animal {
        id: things.ids[row],
        at,
        facing,
        energy,
        remembered: mind.remembered,
        flesh,
        eaten,
        species,
        born,
        generation,
        shows: (shown, showing),
        acted: mind.acted[..genome.senses.len()].to_vec(),
        learned: learned.collect(),
        genome,
    }
}

pub fn check(params: &Params, tick: Tick, ledger: &Ledger, saved: &[Saved]) -> Result<(), Error> {
    let in_range = |total: i64| (0..=MAX_COUNT as i64 / 2).contains(&total);
    ensure!(ledger.totals().all(in_range), "a total in `globals` is not from 0 to {}", MAX_COUNT / 2);
    let check =
        |(index, thing)| check_thing(params, tick, thing).map_err(|error| Error::at(Place::entity(index), error.cause));
    saved.iter().enumerate().try_for_each(check)
}

fn check_energy(name: &str, energy: Energy) -> Result<(), Error> {
    ensure!((0..=MOST_ENERGY).contains(&energy), "`{name}` is {energy}; it takes 0 to {MOST_ENERGY}");
    Ok(())
}

fn check_thing(params: &Params, tick: Tick, thing: &Saved) -> Result<(), Error> {
    let (&Saved::Animal { at, energy, .. }
    | &Saved::Plant(SavedFood { at, energy, .. })
    | &Saved::Corpse(SavedFood { at, energy, .. })) = thing;
    ensure!(at < params.positions, "position {at} is off the ring, which has 0 to {}", params.positions - 1);
    check_energy("energy", energy)?;
    match thing {
        Saved::Plant(food) | Saved::Corpse(food) => food.item(Appearance::PLANT).food.look.check(),
        Saved::Animal { facing, remembered, flesh, born, shows: (shown, _), acted, learned, genome, .. } => {
            check_genome(params, genome)?;
            check_energy("remembered", *remembered)?;
            check_energy("flesh", *flesh)?;
            ensure!(matches!(facing, 1 | -1), "`facing` is {facing}; it takes 1 or -1");
            ensure!(*born <= tick, "`born` cannot be after the present tick, {tick}");
            ensure!(*shown < 8, "the shape in `shows` is {shown}; it takes 0 to 7");
            ensure!(acted.len() == genome.senses.len(), "`acted` needs one entry for each sense");
            let exists = |sense: usize, tract: u8| usize::from(tract) < genome.senses[sense].len();
            for (sense, tract) in acted.iter().enumerate() {
                ensure!(tract.is_none_or(|tract| exists(sense, tract)), "`acted` names a tract that the genome lacks");
            }
            for &(tract, affinity) in learned {
                ensure!(exists(VISION, tract), "`learned` names a tract that the genome lacks");
                ensure!(affinity <= Tract::MAX_AFFINITY, "an affinity in `learned` is over {}", Tract::MAX_AFFINITY);
            }
            Ok(())
        }
    }
}

pub fn restore(world: &mut World, ledger: Ledger, saved: Vec<Saved>) {
    make_room(world, saved.iter().filter(|thing| matches!(thing, Saved::Animal { .. })).count());
    edit::<(Arrivals, Pool<FoodItem>)>(world, |(arrivals, mut foods)| {
        let Arrivals { mut animals, mut census, params, .. } = arrivals;
        let (mut brains, mut animals, mut foods) = (HashMap::new(), animals.open(), foods.open());
        for thing in saved {
            match thing {
                Saved::Plant(food) => {
                    foods.add(food.item(Appearance::PLANT));
                    census.plants += 1;
                }
                Saved::Corpse(food) => drop(foods.add(food.item(Appearance::CORPSE))),
                Saved::Animal {
                    id,
                    at: position,
                    facing,
                    energy,
                    remembered,
                    flesh,
                    eaten,
                    species,
                    born,
                    generation,
                    shows: (shown, showing),
                    acted,
                    learned,
                    genome,
                } => {
                    let body = Body { energy, position, look: genome.look, facing, shown, showing, eaten, ..default() };
                    let brain = brains.entry(genome).or_insert_with_key(|it| Brain::new(it, &params));
                    let mut mind = Mind::new(brain.clone(), remembered);
                    mind.acted[..acted.len()].copy_from_slice(&acted);
                    learned.into_iter().for_each(|(tract, affinity)| mind.tables.vision.set_priority(tract, affinity));
                    let record = Origin { species, born, generation, flesh };
                    census.count_animal(&body, &record, 1);
                    animals.add(Animal { id, body, mind, record });
                }
            }
        }
    });
    world.insert_resource(ledger);
}
