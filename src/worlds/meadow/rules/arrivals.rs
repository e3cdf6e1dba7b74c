//! How a new animal sets off, and those that come from outside.

use bevy::ecs::system::SystemParam;

use crate::{
    prelude::*,
    spatial::{in_disc, in_unit_square},
    worlds::meadow::state::*,
};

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
}

impl Newcomers<'_, '_> {
    pub fn add(&mut self, arrival: Arrival, params: &Params, clock: &Clock) {
        self.ledger.introduced += arrival.energy + body_energy(&arrival.genome, params);
        self.animals.add(arrival.embodied(params, clock, &mut self.ids));
    }

    /// Adds a young adult that is a mutant of this one's genome, or of the founder genes.
    pub fn add_mutant(
        &mut self,
        role: Role,
        of: Option<Row<Animal>>,
        at: Vec2,
        params: &Params,
        clock: &Clock,
        rng: &mut Random,
    ) {
        let (all, taxonomy, founder) =
            (self.animals.pool.read(), &mut self.animals.taxonomy, params.founder_genome(role));
        let (parent, species) = match of {
            Some(row) => (all.genomes[row], taxonomy.join(all.biographies[row].species)),
            None => (founder, taxonomy.introduce(founder, clock)),
        };
        self.add(Arrival::young_adult(parent.mutated(params, rng), species, at, params), params, clock);
    }
}

pub fn immigrate(mut newcomers: Newcomers, params: Res<Params>, clock: Res<Clock>) {
    let mut rng = clock.stream(IMMIGRATING).numbered(0);
    for (role, chance) in Role::BOTH.into_iter().zip([params.prey_immigration, params.predator_immigration]) {
        if rng.happens(Chance::of(chance)) {
            let at = in_unit_square(&mut rng) * params.field();
            newcomers.add_mutant(role, None, at, &params, &clock, &mut rng);
            newcomers.ledger.immigrants += 1;
        }
    }
}
