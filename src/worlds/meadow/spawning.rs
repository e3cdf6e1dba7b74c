//! What comes from outside: founders, immigrants, and what users click in.

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use super::{
    animal::{Role, body_energy},
    energy::Energy,
    genes::Gene,
    genome::Genome,
    geometry::{in_disc, in_unit_square},
    herd::{Animals, Arrival},
    params::Params,
    plants::{Cluster, Clusters, Plant},
    run_once,
    statistics::Books,
    things::Things,
    views,
};
use crate::sim::{Chance, Dice, Purpose, SpeciesId, Tool};

const FOUNDING: Purpose = Purpose::named("founding");
const IMMIGRATING: Purpose = Purpose::named("immigrating");
const CLICKING: Purpose = Purpose::named("clicking");

pub const TOOLS: &[Tool] = &[
    Tool { name: "Prey", help: "Grazes, and flees. It takes after living prey.", colour: views::PREY, spacing: 40.0 },
    Tool {
        name: "Predator",
        help: "Hunts prey. It takes after a living predator.",
        colour: views::PREDATOR,
        spacing: 90.0,
    },
    Tool { name: "Plant", help: "Feeds prey, and seeds a cluster around it.", colour: views::PLANT, spacing: 24.0 },
];

impl Animals<'_, '_> {
    /// Adds an animal from outside. With a `ripeness` of 0 it is lean, and with 1 about to breed.
    pub fn introduce(
        &mut self,
        genome: Genome,
        species: SpeciesId,
        at: Vec2,
        age: u32,
        ripeness: f32,
        books: &mut Books,
    ) {
        let energy = Energy::of(genome.get(Gene::Birth) * (0.4 + 1.5 * ripeness));
        books.ledger.introduced += energy + body_energy(&genome, &books.params);
        self.seat(Arrival { genome, species, at, energy, age }.embodied(books));
    }

    /// Adds a young adult that is a mutant of this one's genome, or of the founder genes.
    fn add_mutant(&mut self, role: Role, of: Option<usize>, at: Vec2, dice: &mut Dice, books: &mut Books) {
        let herd = self.herd();
        let (parent, species) = match of {
            Some(row) => (herd.genomes[row], books.taxonomy.join(herd.records[row].species)),
            None => {
                let founder = Genome::founder(role, &books.params);
                (founder, books.taxonomy.introduce(founder, &books.clock))
            }
        };
        let genome = parent.mutated(&books.params, dice);
        let age = books.params.adult_age.min(genome.get(Gene::Life) as u32 / 4);
        self.introduce(genome, species, at, age, 0.7, books);
    }
}

/// Adds the founding species, with members of all ages. Prey start among the plants.
pub fn add_founders(_: In<()>, mut animals: Animals, clusters: Res<Clusters>, mut books: Books) {
    let (params, mut dice) = (books.params.clone(), books.clock.dealer(FOUNDING).numbered(0));
    for role in Role::BOTH {
        let (count, members) = params.founders(role);
        for _ in (0..count).filter(|_| members > 0) {
            let reference = Genome::founder(role, &params).spread(&params, &mut dice);
            let species = books.taxonomy.found(None, reference, &books.clock);
            for member in 0..members {
                if member > 0 {
                    books.taxonomy.join(species);
                }
                let genome =
                    (0..params.founder_mutations).fold(reference, |genome, _| genome.mutated(&params, &mut dice));
                let (at, age) = (birthplace(role, &clusters.0, &params, &mut dice), dice.random::<f32>());
                let age = (age * age * genome.get(Gene::Life)) as u32;
                animals.introduce(genome, species, at, age, dice.random(), &mut books);
            }
        }
    }
}

fn birthplace(role: Role, clusters: &[Cluster], params: &Params, dice: &mut Dice) -> Vec2 {
    let spread = params.cluster_radius * if role == Role::Prey { 1.0 } else { 2.0 };
    let near_cluster = clusters.choose(dice).map(|cluster| Vec2::from(cluster.at) + in_disc(dice) * spread);
    near_cluster.filter(|&at| params.bounds().contains(at)).unwrap_or_else(|| in_unit_square(dice) * params.field())
}

pub fn immigrate(mut animals: Animals, mut books: Books) {
    let mut dice = books.clock.dealer(IMMIGRATING).numbered(0);
    for (role, chance) in Role::BOTH.into_iter().zip([books.params.prey_immigration, books.params.predator_immigration])
    {
        if dice.happens(Chance::of(chance)) {
            let at = in_unit_square(&mut dice) * books.params.field();
            animals.add_mutant(role, None, at, &mut dice, &mut books);
            books.ledger.immigrants += 1;
        }
    }
}

pub fn use_tool(world: &mut World, tool: usize, at: Vec2) {
    if world.resource::<Params>().bounds().contains(at) {
        match Role::BOTH.get(tool) {
            Some(&role) => run_once(world, drop_animal, (role, at)),
            None => run_once(world, drop_plant, at),
        }
    }
}

/// Dice that differ from click to click, even within one tick.
fn click_dice(books: &Books) -> Dice {
    books.clock.dealer(CLICKING).numbered(books.ledger.introduced)
}

fn drop_animal(In((role, at)): In<(Role, Vec2)>, mut animals: Animals, mut books: Books) {
    let (herd, mut dice) = (animals.herd(), click_dice(&books));
    let mut living: Vec<_> = (0..herd.ids.len()).filter(|&row| herd.vitals[row].role == Some(role)).collect();
    let parent = (!living.is_empty()).then(|| {
        let rank = dice.random_range(0..living.len());
        *living.select_nth_unstable_by_key(rank, |&row| herd.ids[row]).1
    });
    animals.add_mutant(role, parent, at, &mut dice, &mut books);
}

/// Adds a grown plant here or on free ground nearby, and a cluster unless there is one about.
fn drop_plant(In(at): In<Vec2>, mut plants: Things<Plant>, mut clusters: ResMut<Clusters>, mut books: Books) {
    const TRIES: u8 = 24;
    let Params { cluster_radius, cluster_life, plant_gap, plant_energy, .. } = *books.params;
    if clusters.0.iter().all(|cluster| at.distance(cluster.at.into()) > cluster_radius) {
        clusters.0.push(Cluster::new(at, cluster_life));
    }
    let (mut dice, energy) = (click_dice(&books), Energy::of(plant_energy));
    let mut places = (0..TRIES).map(|tried| at + in_disc(&mut dice) * plant_gap * f32::from(tried) / 6.0);
    if places.any(|place| plants.root(place, energy, &mut books)) {
        books.ledger.introduced += energy;
    }
}
