//! How a new animal sets off, and those that come from outside: founders and immigrants.

use rand::seq::IndexedRandom;

use super::*;
use crate::spatial::*;

const SETTING_OFF: Purpose = Purpose::named("setting off");
const IMMIGRATING: Purpose = Purpose::named("immigrating");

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
    /// One from outside. With a `ripeness` of 0 it is lean, and with 1 about to breed.
    pub fn fed(genome: Genome, species: SpeciesId, at: Vec2, age: u32, ripeness: f32) -> Self {
        Self { genome, species, at, energy: Energy::of(genome.get(Gene::Birth) * (0.4 + 1.5 * ripeness)), age }
    }

    pub fn young_adult(genome: Genome, species: SpeciesId, at: Vec2, params: &Params) -> Self {
        Self::fed(genome, species, at, params.adult_age.min(genome.get(Gene::Life) as u32 / 4), 0.7)
    }

    /// The whole animal, with a new id.
    pub fn embodied(self, params: &Params, clock: &Clock, ids: &mut Ids) -> Animal {
        let id = ids.issue();
        let velocity = in_disc(&mut clock.stream(SETTING_OFF).rng(id));
        let mut animal = Animal::new(id, self.genome, self.species, self.at, velocity, params);
        (animal.vitals.energy, animal.vitals.age) = (self.energy, self.age);
        animal
    }
}

/// What a system asks for in order to bring animals in from outside, and account for their energy.
#[derive(SystemParam)]
pub struct Newcomers<'w, 's> {
    pub animals: Animals<'w, 's>,
    pub ledger: ResMut<'w, Ledger>,
    pub ids: ResMut<'w, Ids>,
    pub params: Res<'w, Params>,
    pub clock: Res<'w, Clock>,
}

impl Newcomers<'_, '_> {
    pub fn add(&mut self, arrival: Arrival) {
        self.ledger.introduced += arrival.energy + body_energy(&arrival.genome, &self.params);
        self.animals.add(arrival.embodied(&self.params, &self.clock, &mut self.ids));
    }

    /// Adds a young adult that is a mutant of this one's genome, or of the founder genes.
    pub fn add_mutant(&mut self, role: Role, of: Option<Row<Animal>>, at: Vec2, rng: &mut Random) {
        let (Animals { pool, taxonomy, .. }, params) = (&mut self.animals, &*self.params);
        let (all, founder) = (pool.read(), params.founder_genome(role));
        let (parent, species) = match of {
            Some(row) => (all.genomes[row], taxonomy.join(all.biographies[row].species)),
            None => (founder, taxonomy.introduce(founder, &self.clock)),
        };
        self.add(Arrival::young_adult(parent.mutated(params, rng), species, at, params));
    }
}

pub fn immigrate(mut newcomers: Newcomers, params: Res<Params>, clock: Res<Clock>) {
    let mut rng = clock.stream(IMMIGRATING).numbered(0);
    for (role, chance) in Role::BOTH.into_iter().zip([params.prey_immigration, params.predator_immigration]) {
        if rng.happens(Chance::of(chance)) {
            let at = in_unit_square(&mut rng) * params.field();
            newcomers.add_mutant(role, None, at, &mut rng);
            newcomers.ledger.immigrants += 1;
        }
    }
}

const FOUNDING: Purpose = Purpose::named("founding");

/// Adds the founding species, with members of all ages. Prey start among the plants.
pub fn add_founders(mut newcomers: Newcomers, clusters: Res<Clusters>, params: Res<Params>, clock: Res<Clock>) {
    let mut rng = clock.stream(FOUNDING).numbered(0);
    for role in Role::BOTH {
        let (count, members) = params.founders(role);
        for _ in (0..count).filter(|_| members > 0) {
            let reference = params.founder_genome(role).spread(&params, &mut rng);
            let species = newcomers.animals.taxonomy.found(None, reference, &clock);
            for member in 0..members {
                if member > 0 {
                    newcomers.animals.taxonomy.join(species);
                }
                let genome =
                    (0..params.founder_mutations).fold(reference, |genome, _| genome.mutated(&params, &mut rng));
                let (at, age) = (birthplace(role, &clusters.0, &params, &mut rng), rng.random::<f32>());
                let age = (age * age * genome.get(Gene::Life)) as u32;
                newcomers.add(Arrival::fed(genome, species, at, age, rng.random()));
            }
        }
    }
}

fn birthplace(role: Role, clusters: &[Cluster], params: &Params, rng: &mut Random) -> Vec2 {
    let spread = params.cluster_radius * if role == Role::Prey { 1.0 } else { 2.0 };
    let near_cluster = clusters.choose(rng).map(|cluster| Vec2::from(cluster.at) + in_disc(rng) * spread);
    near_cluster.filter(|&at| params.bounds().contains(at)).unwrap_or_else(|| in_unit_square(rng) * params.field())
}
