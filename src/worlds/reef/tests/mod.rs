//! One small test for each rule, each in the smallest world that shows it.

mod feeding;
mod genes;
mod jaws;
mod life;
mod senses;

use super::{sensing::activity_of, *};
use crate::{Scene, Simulation, worlds};

/// An evenly lit field of 640 by 640 with no animals, no mutation and no wobble, which is audited whenever it has run.
struct Tank(Simulation);

impl Tank {
    fn new(change: impl FnOnce(&mut Params)) -> Self {
        let mut params = Params { width: 640.0, height: 640.0, dim_light: 1.0, founders: 0, ..default() };
        (params.mutation, params.wobble) = (0.0, 0.0);
        change(&mut params);
        Self(Simulation::new(Scene::new(worlds::named(Reef::ABOUT.name).unwrap(), Box::new(params), None).unwrap()))
    }

    fn plain() -> Self {
        Self::new(|_| {})
    }

    /// Adds an adult with half a store, which heads along x.
    fn add(&mut self, at: (f32, f32), genes: &str) -> OrganismId {
        self.add_heading(at, Vec2::X, genes)
    }

    fn add_heading(&mut self, at: (f32, f32), heading: Vec2, genes: &str) -> OrganismId {
        let (genome, id) = (genes.parse::<Genome>().unwrap(), self.0.next_id());
        with_access::<(Animals, Res<Clock>)>(self.0.world(), |(mut animals, clock)| {
            let species = animals.taxonomy.introduce(genome.clone(), &clock);
            animals.admit(genome, species, [at.into(), heading], |_| {});
        });
        id
    }

    fn add_meat(&mut self, at: (f32, f32), energy: f32) {
        with_access::<Animals>(self.0.world(), |mut animals| {
            animals.leave_meat(at.into(), Energy::of(energy), None);
            animals.ledger.introduced += Energy::of(energy);
        });
    }

    fn feed(&mut self, id: OrganismId, energy: f32) {
        let row = self.row(id);
        with_access::<Animals>(self.0.world(), |mut animals| {
            animals.write().vitals[row].energy += Energy::of(energy);
            animals.ledger.introduced += Energy::of(energy);
        });
    }

    fn beats(&mut self, beats: u64) {
        self.0.run(beats * u64::from(BEAT)).unwrap();
        assert_eq!(self.0.audit(), Ok(()));
    }

    fn all(&mut self) -> AnimalColumns<'_> {
        AnimalColumns::living(self.0.world())
    }

    fn row(&mut self, id: OrganismId) -> Row<Animal> {
        self.all().find(id).expect("it is alive")
    }

    fn vitals(&mut self, id: OrganismId) -> Vitals {
        let row = self.row(id);
        self.all().vitals[row]
    }

    fn motion(&mut self, id: OrganismId) -> Motion {
        let row = self.row(id);
        self.all().motions[row]
    }

    /// The value of the neuron with this name.
    fn neuron(&mut self, id: OrganismId, name: &str) -> f32 {
        let row = self.row(id);
        activity_of(self.0.world(), row)[Neuron::all().find(|neuron| neuron.to_string() == name).unwrap()]
    }

    fn count(&self, metric: &str) -> usize {
        self.0.metric(metric).unwrap() as usize
    }
}

#[track_caller]
fn assert_near(value: f32, expected: f32) {
    assert!((value - expected).abs() < 2e-3, "{value} is not {expected}");
}
