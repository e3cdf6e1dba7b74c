//! How genomes change: the spread of founders, mutation, crossing, and the distance that makes a species.

use strum::EnumCount;

use super::*;

impl Genome {
    /// The reference genome of a founding species.
    pub fn spread(mut self, params: &Params, rng: &mut Random) -> Self {
        for gene in Gene::of(self.role) {
            let spread = if gene.spec().group == Group::Looks { params.looks_spread } else { params.spread };
            self.pull(gene, rng.random(), spread);
        }
        self
    }

    /// The same, with a few genes that have each gone some way toward a random value.
    pub fn irradiated(mut self, rng: &mut Random) -> Self {
        const GENES: u32 = 5;
        const REACH: f32 = 0.4;
        for gene in Gene::of(self.role) {
            let toward = rng.random();
            if rng.random_ratio(GENES, Gene::COUNT as u32) {
                self.pull(gene, toward, REACH);
            }
        }
        self
    }

    /// Moves a gene a share of the way toward a place in its range, which goes from 0 to 1.
    fn pull(&mut self, gene: Gene, toward: f32, share: f32) {
        let target = gene.spec().least + gene.spec().span() * toward;
        self.set(gene, self.get(gene) + (target - self.get(gene)) * share);
    }

    pub fn mutated(mut self, params: &Params, rng: &mut Random) -> Self {
        for gene in Gene::of(self.role).filter(|_| params.mutation) {
            let spec = gene.spec();
            let (chance, step) = match spec.group {
                Group::Body | Group::Sight => (params.body_mutation, params.body_step),
                Group::Brain => (params.brain_mutation, params.brain_step),
                Group::Energy => (params.energy_mutation, params.energy_step),
                Group::Looks => (params.looks_mutation, params.looks_step),
            };
            if rng.happens(Chance::of(chance)) {
                let value = self.get(gene) + (rng.random::<f32>() * 2.0 - 1.0) * step * spec.span();
                // A step past an end bounces back, so that values do not pile up there.
                self.set(gene, 2.0 * value.clamp(spec.least, spec.most) - value);
            }
        }
        self
    }

    pub fn crossed(mut self, mate: &Self, params: &Params, rng: &mut Random) -> Self {
        for gene in Gene::of(self.role) {
            match params.inheritance {
                Inheritance::Mean => self.set(gene, (self.get(gene) + mate.get(gene)) / 2.0),
                Inheritance::Either if rng.random() => self.set(gene, mate.get(gene)),
                Inheritance::Either => {}
            }
        }
        self
    }

    /// Whether it is too far from a species' reference genome to be of that species.
    pub fn is_apart_from(&self, reference: &Self, params: &Params) -> bool {
        let (mut genes, mut moved, mut leapt) = (0, 0, false);
        for gene in Gene::of(self.role) {
            let difference = (self.get(gene) - reference.get(gene)).abs();
            genes += 1;
            moved += u32::from(difference > params.species_small_step * gene.spec().span());
            leapt |= difference > params.species_large_step * gene.spec().span();
            leapt |= gene.is_colour() & (difference > f32::from(params.species_colour_step));
        }
        leapt || 2 * moved >= genes
    }
}
