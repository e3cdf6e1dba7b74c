//! Genetic distance, and the species and colours that follow from it.
//!
//! A child of a gene pool has as many parents as genes, in no order, so genomes are compared by
//! what they wire. Each pair of ends has a fixed random direction, and a genome's [`Embedding`] is
//! the sum of its synapses' directions times their weights.

use std::f32::consts::TAU;

use super::*;

const DIRECTIONS: Purpose = Purpose::named("directions of synapses");
/// The most species that a newborn is compared with besides its parent's.
const MAX_CANDIDATES: usize = 256;

/// A unit vector that is nearly the same for genomes that wire nearly the same.
#[derive(Clone, Copy, Default)]
pub struct Embedding([f32; 8]);

impl Embedding {
    pub fn of(genome: &Genome, code: &GeneticCode) -> Self {
        let stream = Clock { tick: 0, seed: 0 }.stream(DIRECTIONS);
        let number = |node| match node {
            Node::Neuron(number) => u64::from(number),
            Node::Sensor(sensor) => 128 + sensor as u64,
            Node::Action(action) => 128 + action as u64,
        };
        let mut sum = [0.0; 8];
        for synapse in code.synapses(genome) {
            let mut rng = stream.numbered(number(synapse.source) << 8 | number(synapse.target));
            for (sum, part) in sum.iter_mut().zip(rng.random::<u64>().to_le_bytes()) {
                *sum += f32::from(part as i8) * f32::from(synapse.weight);
            }
        }
        let length = Self(sum).dot(Self(sum)).sqrt().max(1.0);
        Self(sum.map(|part| part / length))
    }

    #[inline]
    fn dot(self, other: Self) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| a * b).sum()
    }

    /// From 0 for the same wiring, through about 1 for strangers, to 2 for the opposite.
    #[inline]
    fn distance(self, other: Self) -> f32 {
        1.0 - self.dot(other)
    }

    pub fn colour(self) -> Rgba {
        let [x, y, lightness, ..] = self.0;
        let pure = Rgba::on_wheel(libm::atan2f(y, x) / TAU);
        if lightness < 0.0 { pure.mix(Rgba::BLACK, -0.4 * lightness) } else { pure.mix(Rgba::WHITE, 0.6 * lightness) }
    }
}

/// Sorts newborns into species.
pub struct Classifier<'a> {
    taxonomy: &'a mut Taxonomy<Genome>,
    /// The embedding of each species' founder, oldest first.
    founders: Vec<(SpeciesId, Embedding)>,
    reach: f32,
}

impl<'a> Classifier<'a> {
    pub fn new(taxonomy: &'a mut Taxonomy<Genome>, params: &ActiveParams) -> Self {
        let species = taxonomy.oldest_first().into_iter();
        let founders = species.map(|species| (species.id, Embedding::of(&species.reference, &params.code))).collect();
        // Rounding must not set a twin apart.
        Self { taxonomy, founders, reach: params.species_distance + 1e-5 }
    }

    /// Counts a newborn in: with its parent's species if it is near enough, or else with the
    /// nearest that is, or else as the founder of a new one.
    pub fn classify(
        &mut self,
        genome: &Genome,
        embedding: Embedding,
        parent: Option<SpeciesId>,
        clock: &Clock,
    ) -> SpeciesId {
        let within_reach = |&(id, founder): &(SpeciesId, Embedding)| {
            Some((id, founder.distance(embedding))).filter(|&(_, distance)| distance <= self.reach)
        };
        let own = parent.and_then(|parent| self.founders.binary_search_by_key(&parent, |&(id, _)| id).ok());
        let others = self.founders.iter().take(MAX_CANDIDATES).filter_map(within_reach);
        match own
            .and_then(|own| within_reach(&self.founders[own]))
            .or_else(|| others.min_by(|a, b| a.1.total_cmp(&b.1)))
        {
            Some((id, _)) => self.taxonomy.join(id),
            None => {
                let id = self.taxonomy.found(parent, genome.clone(), clock);
                self.founders.push((id, embedding));
                id
            }
        }
    }
}
