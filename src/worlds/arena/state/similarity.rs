//! How alike two genomes are, and how varied a generation is.

use super::*;

const SAMPLING: Purpose = Purpose::named("sampling diversity");
const MAX_PAIRS: usize = 1000;
const JARO_GENES: usize = 20;

/// The first three are biosim4's methods 0 to 2.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Similarity {
    Jaro,
    Bits,
    SamePlace,
    SharedGenes,
}

impl Choice for Similarity {}

impl Similarity {
    /// From 0 for strangers to 1 for twins. Genes that only the longer genome has count as unrelated.
    #[inline(always)]
    pub fn of(self, Genome(a): &Genome, Genome(b): &Genome) -> f32 {
        let (pairs, longer) = (a.iter().zip(b), a.len().max(b.len()));
        match self {
            Self::Bits => {
                let mut differing = 0;
                for (a, b) in pairs {
                    differing += (a.0 ^ b.0).count_ones();
                }
                let unmatched = 16 * a.len().abs_diff(b.len()) as u32;
                (1.0 - (differing + unmatched) as f32 / (16 * longer as u32) as f32).max(0.0)
            }
            // biosim4 divides by the length in bytes, so twins get a quarter. That shapes its results, so it stays.
            Self::SamePlace => pairs.filter(|(a, b)| a == b).count() as f32 / (4 * longer) as f32,
            Self::Jaro => {
                let start = |genes: &[Gene]| genes[..genes.len().min(JARO_GENES)].to_vec();
                strsim::generic_jaro::<Vec<Gene>, Vec<Gene>, _, _>(&start(a), &start(b)) as f32
            }
            Self::SharedGenes => (found_in(a, b) + found_in(b, a)) as f32 / (a.len() + b.len()) as f32,
        }
    }

    /// One less the mean similarity of a sample of neighbouring pairs, which is what biosim4 logs.
    pub fn sampled_diversity(self, genomes: &[Genome], clock: &Clock) -> f32 {
        if genomes.len() < 2 {
            return 0.0;
        }
        let (pairs, mut rng) = (genomes.len().min(MAX_PAIRS), clock.stream(SAMPLING).numbered(0));
        let sample = (0..pairs).map(|_| rng.random_range(1..genomes.len()));
        1.0 - sample.map(|row| self.of(&genomes[row - 1], &genomes[row])).sum::<f32>() / pairs as f32
    }
}

/// How many of `genes` are anywhere among `others`.
fn found_in(genes: &[Gene], others: &[Gene]) -> usize {
    let mut others = others.to_vec();
    others.sort_unstable();
    genes.iter().filter(|gene| others.binary_search(gene).is_ok()).count()
}
