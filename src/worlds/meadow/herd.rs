//! The table of animals, as slices, and the one way in and the one way out of it.
//!
//! An entity is never despawned: it falls vacant and is reused. Its row says where its data lies,
//! and decides nothing.

use bevy::{ecs::system::SystemParam, prelude::*};
use rayon::prelude::*;

use super::{
    animal::{Animal, Mind, Needs, Position, Record, Traits, Velocity, Vitals, body_energy},
    energy::Energy,
    genome::Genome,
    geometry::in_disc,
    params::Params,
    path::Path,
    sensing::Notice,
    statistics::Books,
};
use crate::sim::{OrganismId, Purpose, SpeciesId, prefetch, prefetch_run};

const SETTING_OFF: Purpose = Purpose::named("setting off");
/// The id in a vacant entity.
const NOBODY: OrganismId = OrganismId(u64::MAX);

/// How many animals there are, and which entities are free.
#[derive(Resource, Default)]
pub struct Roll {
    /// By [`Role`].
    pub counts: [usize; 2],
    pub vacant: Vec<u32>,
    /// Arrivals since the rows were last put in order.
    pub strays: usize,
    /// The rows of those who have arrived or been carried since the neighbours were last indexed.
    pub unindexed: Vec<u32>,
}

impl Roll {
    pub fn total(&self) -> usize {
        self.counts.iter().sum()
    }
}

crate::columns!(
    Table,
    Herd,
    Data {
        ids: OrganismId,
        positions: Position,
        velocities: Velocity,
        vitals: Vitals,
        traits: Traits,
        minds: Mind,
        records: Record,
        paths: Path,
        genomes: Genome,
        notices: Notice,
    }
);

fn rearrange<T: Copy + Send + Sync>(column: &mut [T], order: &[u32]) {
    let moved: Vec<T> = order.par_iter().with_min_len(4096).map(|&row| column[row as usize]).collect();
    column.copy_from_slice(&moved);
}

impl Table<'_> {
    /// The rows that hold an animal.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        (0..self.vitals.len()).filter(|&row| self.vitals[row].role.is_some())
    }

    /// Asks for the row of an animal.
    #[inline]
    pub fn prefetch(&self, row: usize) {
        prefetch(self.positions, row);
        prefetch(self.velocities, row);
        prefetch(self.vitals, row);
        prefetch(self.traits, row);
        prefetch(self.minds, row);
        prefetch(self.records, row);
        prefetch_run(self.paths, row, 1);
        prefetch_run(self.genomes, row, 1);
    }

    /// The row of the prey that this animal is chasing, if that still lives.
    pub fn quarry(&self, row: usize) -> Option<usize> {
        let quarry = self.minds[row].quarry?;
        (self.ids[quarry.row as usize] == quarry.id).then_some(quarry.row as usize)
    }
}

impl Herd<'_> {
    fn put(&mut self, row: usize, animal: Animal) {
        let Animal { id, position, velocity, vitals, traits, mind, record, path, genome } = animal;
        (self.ids[row], self.positions[row], self.velocities[row], self.vitals[row]) = (id, position, velocity, vitals);
        (self.traits[row], self.minds[row], self.records[row]) = (traits, mind, record);
        (self.paths[row], self.genomes[row]) = (path, genome);
    }

    /// Moves the animal that was in row `order[n]` to row `n`.
    pub fn rearrange(&mut self, order: &[u32]) {
        let Self { ids, positions, velocities, vitals, traits, minds, records, paths, genomes, notices } = self;
        rearrange(ids, order);
        rearrange(positions, order);
        rearrange(velocities, order);
        rearrange(vitals, order);
        rearrange(traits, order);
        rearrange(minds, order);
        rearrange(records, order);
        rearrange(paths, order);
        rearrange(genomes, order);
        rearrange(notices, order);
    }

    /// These rows, by the age of their ids: the order in which animals do what order matters for.
    pub fn oldest_first(&self, mut rows: Vec<usize>) -> Vec<usize> {
        rows.sort_unstable_by_key(|&row| self.ids[row]);
        rows
    }
}

/// What a system asks for in order to work on animals.
#[derive(SystemParam)]
pub struct Animals<'w, 's> {
    query: Query<'w, 's, Data>,
    pub roll: ResMut<'w, Roll>,
    commands: Commands<'w, 's>,
}

/// An animal that is about to arrive. Its species already counts it.
pub struct Arrival {
    pub genome: Genome,
    pub species: SpeciesId,
    pub at: Vec2,
    /// Besides that of its body.
    pub energy: Energy,
    pub age: u32,
}

impl Arrival {
    /// The whole animal, with a new id and the body that its genes make.
    pub fn embodied(self, books: &mut Books) -> Animal {
        let Self { genome, species, at, energy, age } = self;
        let id = books.ids.issue();
        let velocity = in_disc(&mut books.clock.dealer(SETTING_OFF).dice(id));
        Animal {
            id,
            position: Position { at, before: at },
            velocity: Velocity(velocity),
            vitals: Vitals {
                role: Some(genome.role),
                energy,
                age,
                needs: Needs::of(&genome, &books.params),
                ..default()
            },
            traits: Traits::of(&genome, species, &books.params),
            mind: default(),
            record: Record { species, body: body_energy(&genome, &books.params), diet: default() },
            path: Path::straight(at, velocity),
            genome,
        }
    }
}

impl Animals<'_, '_> {
    #[inline]
    pub fn herd(&mut self) -> Herd<'_> {
        Herd::of(&mut self.query)
    }

    /// Adds an animal. The next system sees it.
    pub fn seat(&mut self, animal: Animal) {
        self.roll.counts[animal.genome.role as usize] += 1;
        self.roll.strays += 1;
        let row = self.roll.vacant.last().copied().unwrap_or(self.roll.total() as u32 - 1);
        self.roll.unindexed.push(row);
        match self.roll.vacant.pop() {
            Some(row) => self.herd().put(row as usize, animal),
            None => drop(self.commands.spawn((animal, Notice::default()))),
        }
    }

    /// Takes a living animal out of the world, and gives all the energy that was in it.
    pub fn remove(&mut self, row: usize, books: &mut Books) -> Energy {
        let herd = self.herd();
        let (vitals, record, role) = (std::mem::take(&mut herd.vitals[row]), herd.records[row], herd.genomes[row].role);
        herd.ids[row] = NOBODY;
        books.taxonomy.leave(record.species);
        self.roll.counts[role as usize] -= 1;
        self.roll.vacant.push(row as u32);
        vitals.energy + vitals.load + record.body
    }
}

/// Expresses every genome under parameters that have changed.
pub fn express_anew(_: In<()>, mut animals: Animals, params: Res<Params>) {
    let herd = animals.herd();
    for (row, vitals) in herd.vitals.iter_mut().enumerate().filter(|(_, vitals)| vitals.role.is_some()) {
        vitals.needs = Needs::of(&herd.genomes[row], &params);
        herd.traits[row] = Traits::of(&herd.genomes[row], herd.records[row].species, &params);
    }
}
