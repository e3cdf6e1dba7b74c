//! The brains of a team, wired into one circuit, so that following their links is one long loop with no branch.

use bevy::prelude::*;
use rayon::prelude::*;
use strum::{EnumCount, VariantArray};

use super::{
    actions::Action,
    brain::{Brain, Link},
    creature::{self, share_of},
    genome::Genome,
    grid::Site,
    level::{Lanes, TEAM, Value, lanes},
    sensors::Sensor,
    wiring::Repertoire,
};
use crate::sim::Bits;

/// The circuit of each team of rows in the table.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Circuits(Vec<Circuit>);

#[derive(Default)]
pub struct Circuit {
    pub links_to_neurons: Vec<Link>,
    pub links_to_actions: Vec<Link>,
    /// The value of each member's first active neuron, of its second, and so on.
    pub neurons: Vec<Lanes<Value>>,
    /// The members that read each sensor.
    pub readers: [Bits; Sensor::COUNT],
    pub set_responsiveness: Bits,
    /// The most [`Brain::draws`] of any member.
    pub draws: u8,
    /// The members that mean to step in this tick, and the sites of those that add pheromone.
    pub movers: Bits,
    pub emitters: Vec<Site>,
}

impl Circuit {
    /// Compiles the team's genomes. The neurons of those that are `fresh` go to rest, and the others keep their values.
    fn wire(&mut self, genomes: &[Genome], brains: &mut [Brain], repertoire: &Repertoire, fresh: Bits) {
        let compile = |(lane, (genome, brain)): (usize, (_, &mut Brain))| {
            let links;
            (*brain, links) = Brain::compile(genome, repertoire, lane);
            links
        };
        let links: Vec<_> = genomes.iter().zip(&mut *brains).enumerate().map(compile).collect();
        // Member by member in turns, so that two links into one sum are far apart, and neither waits for the other.
        [self.links_to_neurons, self.links_to_actions] = [0, 1].map(|list| {
            let lengths = || links.iter().map(|own| own[list].len());
            let mut all = Vec::with_capacity(lengths().sum());
            for turn in 0..lengths().max().unwrap_or(0) {
                all.extend(links.iter().filter_map(|own| own[list].get(turn)));
            }
            all
        });
        let most = |count: fn(&Brain) -> u8| brains.iter().map(count).max().unwrap_or(0);
        self.neurons.resize(most(|brain| brain.neurons).into(), [repertoire.resting_value; TEAM]);
        for values in &mut self.neurons {
            *values = lanes(|lane| if fresh.holds(lane) { repertoire.resting_value } else { values[lane] });
        }
        let reads = |number: usize| Bits::of(brains, |brain| brain.sensors & Sensor::VARIANTS[number].bit() != 0);
        self.readers = std::array::from_fn(reads);
        self.set_responsiveness = Bits::of(brains, |brain| brain.actions & Action::SetResponsiveness.bit() != 0);
        self.draws = most(|brain| brain.draws);
    }
}

impl Circuits {
    /// The values of a creature's active neurons, in the order of their numbers.
    pub fn neurons(&self, row: usize, brain: &Brain) -> impl Iterator<Item = Value> {
        self[row / TEAM].neurons[..brain.neurons.into()].iter().map(move |values| values[row % TEAM])
    }

    pub fn set_neurons(&mut self, row: usize, neurons: &[Value]) {
        self[row / TEAM].neurons.iter_mut().zip(neurons).for_each(|(values, &value)| values[row % TEAM] = value);
    }
}

/// Gives new brains, at rest, to these rows. Each team is wired by the thread that is likely to think with it.
pub fn rewire(world: &mut World, repertoire: &Repertoire, rows: impl IntoIterator<Item = usize>) {
    world.resource_scope(|world, mut circuits: Mut<Circuits>| {
        creature::edit(world, |columns| {
            circuits.resize_with(columns.ids.len().div_ceil(TEAM), default);
            let mut fresh = vec![Bits(0); circuits.len()];
            rows.into_iter().for_each(|row| fresh[row / TEAM].0 |= 1 << (row % TEAM));
            let teams =
                (&mut circuits[..], columns.genomes.par_chunks(TEAM), columns.brains.par_chunks_mut(TEAM), fresh);
            let teams = teams.into_par_iter().with_min_len(share_of(columns.ids.len()) / TEAM / 2 + 1);
            teams.filter(|(.., fresh)| fresh.0 != 0).for_each(|(circuit, genomes, brains, fresh)| {
                circuit.wire(genomes, brains, repertoire, fresh);
            });
        });
    });
}
