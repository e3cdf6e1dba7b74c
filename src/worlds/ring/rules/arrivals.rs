//! Animals that come from outside: founders, and immigrants with random genomes.

use std::sync::Arc;

use super::{indexing::edit, mutation::random_genome, senses::SenseList, *};

const FOUNDING: Purpose = Purpose::named("founding the ring");
const ARRIVING: Purpose = Purpose::named("arriving");
/// The founders that are added at a time, since each adding looks the pool up.
const HANDFUL: usize = 64;

pub fn populate(world: &mut World) {
    let (params, sprout) = (&world.resource::<Params>().clone(), world.resource::<EnergyParams>().sprout);
    let (count, rng) = (params.init_animals as usize, &mut world.resource::<Clock>().stream(FOUNDING).numbered(0));
    make_room(world, count);
    with_access::<sprouting::Planting>(world, |mut planting| {
        planting.plant(params.most_plants(), sprout, rng, sprouting::fertile_position);
    });
    edit::<(Arrivals, ResMut<Taxonomy<Genome>>)>(world, |(mut arrivals, mut taxonomy)| {
        if params.founders.is_empty() {
            return (0..count).for_each(|_| arrivals.admit_stranger(rng));
        }
        let (mut lines, mut waiting) = (Vec::new(), Vec::new());
        for (line, genome) in params.founders.iter().enumerate().cycle().take(count) {
            match lines.get(line) {
                Some(&(_, species)) => drop(taxonomy.join(species)),
                None => lines.push((Brain::new(genome, params), taxonomy.found(None, genome.clone(), &arrivals.clock))),
            }
            let ((brain, species), position) = (lines[line].clone(), rng.random_range(0..params.positions));
            let energy = rng.random_range(0..=arrivals.energies.full * genome.look.bulk());
            waiting.push(arrivals.newcomer(brain, Some(species), position, energy, rng));
            if waiting.len() == HANDFUL {
                arrivals.add(waiting.drain(..));
            }
        }
        arrivals.add(waiting);
    });
}

pub fn admit_immigrants(mut arrivals: Arrivals) {
    let rng = &mut arrivals.clock.stream(ARRIVING).numbered(0);
    for _ in 0..(f64::from(arrivals.params.arrivals) + rng.random::<f64>()) as u32 {
        arrivals.admit_stranger(rng);
        arrivals.ledger.immigrants += 1;
    }
}

/// What adding an animal from outside takes.
#[derive(SystemParam)]
pub struct Arrivals<'w, 's> {
    pub animals: Pool<'w, 's, Animal>,
    pub params: Res<'w, Params>,
    pub energies: Res<'w, EnergyParams>,
    pub senses: Res<'w, SenseList>,
    pub clock: Res<'w, Clock>,
    pub ids: ResMut<'w, Ids>,
    pub census: ResMut<'w, Census>,
    pub ledger: ResMut<'w, Ledger>,
}

impl Arrivals<'_, '_> {
    /// Adds a wholly random animal, anywhere, with any energy up to full.
    fn admit_stranger(&mut self, rng: &mut Random) {
        let genome = random_genome(Appearance::ANIMALS, &self.params, &self.senses, rng);
        let energy = rng.random_range(0..=self.energies.full * genome.look.bulk());
        let position = rng.random_range(0..self.params.positions);
        let animal = self.newcomer(Brain::new(&genome, &self.params), None, position, energy, rng);
        self.add([animal]);
    }

    /// Adds an animal that is full.
    pub fn admit_fed(&mut self, genome: &Genome, species: Option<SpeciesId>, position: u32, rng: &mut Random) {
        let energy = self.energies.full * genome.look.bulk();
        let animal = self.newcomer(Brain::new(genome, &self.params), species, position, energy, rng);
        self.add([animal]);
    }

    /// An animal that has no parent, facing either way.
    fn newcomer(
        &mut self,
        brain: Arc<Brain>,
        species: Option<SpeciesId>,
        position: u32,
        energy: Energy,
        rng: &mut Random,
    ) -> Animal {
        let body = Body { energy, position, look: brain.look, facing: if rng.random() { 1 } else { -1 }, ..default() };
        let (id, flesh) = (self.ids.issue(), self.energies.flesh * brain.look.bulk());
        Animal::new(id, body, brain, Origin { species, born: self.clock.tick, generation: 0, flesh })
    }

    /// Adds any animals. Their species have to count them already.
    pub fn add(&mut self, animals: impl IntoIterator<Item = Animal>) {
        let mut pool = self.animals.open();
        for animal in animals {
            self.census.count_animal(&animal.body, &animal.record, 1);
            self.ledger.introduced += animal.body.energy + animal.record.flesh;
            pool.add(animal);
        }
    }
}
