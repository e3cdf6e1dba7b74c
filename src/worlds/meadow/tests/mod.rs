//! One small test for each rule, each in the smallest world that shows it.

mod feeding;
mod life;
mod motion;

use bevy::ecs::system::RunSystemOnce;

use super::{
    Meadow,
    rules::{
        arrivals::{Arrival, Newcomers},
        sprouting::root,
    },
    state::*,
};
use crate::{Scene, Simulation, prelude::*, worlds};

/// Genes under which an animal looks ahead, goes straight on, and heeds only food and predators.
const PLAIN: &str = "GZL=0 GZR=0 AOW=0 AOT=0 WAN=0 TRN=0 MEM=0 LAY=0 SEX=0";

/// A bare field of 1,000 by 1,000 with no mutation, whose books are audited after every stretch of ticks.
struct Plot(Simulation);

impl Plot {
    fn new(change: impl FnOnce(&mut Params)) -> Self {
        let mut params = Params { width: 1000.0, height: 1000.0, mutation: false, cluster_chance: 0.0, ..default() };
        (params.clusters, params.plants, params.prey_species, params.predator_species) = (0, 0, 0, 0);
        change(&mut params);
        Self(Simulation::new(Scene::new(worlds::named(Meadow::ABOUT.name).unwrap(), Box::new(params), None).unwrap()))
    }

    fn plain() -> Self {
        Self::new(|_| {})
    }

    /// Adds an adult that holds 60 energy and heads right. Those with the same genes are of one species.
    fn animal(&mut self, role: Role, at: (f32, f32), genes: &str) -> OrganismId {
        let texts = PLAIN.split(' ').chain(["CAR=0"]).chain(genes.split_whitespace());
        let settings: Vec<_> = texts.map(|text| text.to_owned().try_into().unwrap()).collect();
        let genome = Genome::with(role, &settings);
        let add = move |mut newcomers: Newcomers, clock: Res<Clock>| {
            let (species, energy) = (newcomers.animals.taxonomy.introduce(genome, &clock), Energy::of(60.0));
            newcomers.add(Arrival { genome, species, at: at.into(), energy, age: 400 });
        };
        self.0.world().run_system_once(add).unwrap();
        let table = self.table();
        let id = table.rows().map(|row| table.ids[row]).max().unwrap();
        self.change(id, |all, row| all.velocities[row].0 = Vec2::X * all.phenotypes[row].top_speed);
        id
    }

    fn prey(&mut self, at: (f32, f32), genes: &str) -> OrganismId {
        self.animal(Role::Prey, at, genes)
    }

    fn predator(&mut self, at: (f32, f32), genes: &str) -> OrganismId {
        self.animal(Role::Predator, at, genes)
    }

    /// Adds a full-grown plant, of 24 energy.
    fn plant(&mut self, at: (f32, f32)) {
        let add =
            move |mut plants: Things<Plant>, mut ids: ResMut<Ids>, mut ledger: ResMut<Ledger>, params: Res<Params>| {
                assert_eq!(root(&mut plants, at.into(), Energy::of(24.0), &params, &mut ids), Energy::of(24.0));
                ledger.introduced += Energy::of(24.0);
            };
        self.0.world().run_system_once(add).unwrap();
    }

    fn change(&mut self, id: OrganismId, change: fn(&mut AnimalColumnsMut, Row<Animal>)) {
        let row = self.row(id);
        self.0.world().run_system_once(move |mut animals: Animals| change(&mut animals.write(), row)).unwrap();
    }

    fn feed(&mut self, id: OrganismId, energy: f32) {
        let (row, energy) = (self.row(id), Energy::of(energy));
        let feed = move |mut animals: Animals, mut ledger: ResMut<Ledger>| {
            animals.write().vitals[row].energy += energy;
            ledger.introduced += energy;
        };
        self.0.world().run_system_once(feed).unwrap();
    }

    fn run(&mut self, ticks: u64) {
        self.0.run(ticks).unwrap();
        assert_eq!(self.0.audit(), Ok(()));
    }

    fn table(&mut self) -> AnimalColumns<'_> {
        AnimalColumns::of(self.0.world())
    }

    fn row(&mut self, id: OrganismId) -> Row<Animal> {
        Row::new(self.table().ids.iter().position(|&own| own == id).expect("it is alive"))
    }

    fn at(&mut self, id: OrganismId) -> Vec2 {
        let row = self.row(id);
        self.table().positions[row].at
    }

    fn vitals(&mut self, id: OrganismId) -> Vitals {
        let row = self.row(id);
        self.table().vitals[row]
    }

    fn quarry(&mut self, id: OrganismId) -> Option<OrganismId> {
        let (row, table) = (self.row(id), self.table());
        table.quarry(row).map(|prey| table.ids[prey])
    }

    fn all<T: Stationary>(&mut self) -> Vec<(Vec2, T)> {
        let things = ThingsRef::<T>::of(self.0.world());
        things.rows().map(|row| (things.spots[row].at, things.items[row])).collect()
    }

    fn count(&self, metric: &str) -> usize {
        self.0.metric(metric).unwrap() as usize
    }
}
