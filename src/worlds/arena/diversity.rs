//! How varied the living are. It is worked out only when it is asked for, and no rule reads it.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::*;

const PAIRING: Purpose = Purpose::named("pairing genomes");

/// The last answer, and a hash of what it was for. The living change far less often than they are measured.
#[derive(Resource, Default)]
pub struct DiversityCache(Mutex<Option<(u64, f64)>>);

/// The metric `diversity`.
pub fn metric(world: &World) -> Metric {
    let (living, method): (Vec<_>, _) =
        (CreatureColumns::of(world).living_genomes().collect(), world.resource::<ActiveParams>().similarity);
    let hash_in = |hash, genome: &&Genome| xxh3_64_with_seed(bytemuck::cast_slice(&genome.0), hash);
    let (key, count) = (living.iter().fold(method as u64, hash_in), living.len());
    let remembered = || world.resource::<DiversityCache>().0.lock().unwrap_or_else(PoisonError::into_inner);
    let known = remembered().filter(|(own, _)| *own == key);
    let similarity = known.map_or_else(|| mean_similarity(living, method), |(_, similarity)| similarity);
    *remembered() = Some((key, similarity));
    Metric::real("diversity", (1.0 - similarity).clamp(0.0, 1.0)).measured_on(count).described(
        "share",
        "1 less the mean `similarity` over all pairs of the living; it takes two. With a `similarity` other than `SharedGenes`, and over 256 different genomes (64 for `Jaro`), it is estimated from 32,640 pairs (2,016).",
    )
}

/// Over all pairs of two creatures, so NaN if there is no pair. The order of the genomes makes no difference.
fn mean_similarity(mut genomes: Vec<&Genome>, method: Similarity) -> f64 {
    let pairs = genomes.len() as f64 * (genomes.len() as f64 - 1.0) / 2.0;
    genomes.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let clones: Vec<_> = genomes.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u64)).collect();
    let most_kinds = if method == Similarity::Jaro { 64 } else { 256 };
    if method == Similarity::SharedGenes {
        (sum_of_shared_genes(&clones) - genomes.len() as f64) / 2.0 / pairs
    } else if clones.len() <= most_kinds {
        sum_over_pairs(&clones, method) / pairs
    } else {
        let (draws, count) = (most_kinds * (most_kinds - 1) / 2, genomes.len());
        let mut rng = Clock { tick: 0, seed: 0 }.stream(PAIRING).numbered(0);
        // Each creature is the first of as many pairs, which leaves less to chance.
        let pair = |draw: usize| {
            let first = (draw as u64 * count as u64 / draws as u64) as usize;
            f64::from(method.of(genomes[first], genomes[(first + rng.random_range(1..count)) % count]))
        };
        (0..draws).map(pair).sum::<f64>() / draws as f64
    }
}

fn sum_over_pairs(clones: &[(&Genome, u64)], method: Similarity) -> f64 {
    let with_earlier = |(index, &(genome, count)): (usize, &(&Genome, u64))| {
        let others = clones[..index].iter().map(|&(other, theirs)| (other, count * theirs));
        let all = others.chain([(genome, count * (count - 1) / 2)]);
        all.map(|(other, pairs)| f64::from(method.of(genome, other)) * pairs as f64).sum::<f64>()
    };
    clones.iter().enumerate().map(with_earlier).sum()
}

/// The sum of [`Similarity::SharedGenes`] over all ordered pairs, each creature with itself too. It goes gene by gene,
/// since what a gene adds to a pair depends only on their lengths.
fn sum_of_shared_genes(clones: &[(&Genome, u64)]) -> f64 {
    // Each gene, the length of a genome that has it, how often, and the creatures with that genome.
    let mut holdings = Vec::new();
    let mut sorted = Vec::new();
    for &(Genome(genes), creatures) in clones {
        genes.as_ref().clone_into(&mut sorted);
        sorted.sort_unstable();
        let holding = |same: &[_]| (same[0], genes.len() as u16, same.len() as u16, creatures as u32);
        holdings.extend(sorted.chunk_by(|a, b| a == b).map(holding));
    }
    holdings.par_sort_unstable_by_key(|&(gene, length, ..)| (gene, length));
    let (mut sum, mut by_length) = (0.0, Vec::new());
    for of_gene in holdings.chunk_by(|a, b| a.0 == b.0) {
        by_length.clear();
        by_length.extend(of_gene.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            let holders: u64 = alike.iter().map(|&(.., creatures)| u64::from(creatures)).sum();
            let copies: u64 = alike.iter().map(|&(.., times, creatures)| u64::from(times) * u64::from(creatures)).sum();
            (f64::from(alike[0].1), copies as f64, holders as f64)
        }));
        for &(length, copies, _) in &by_length {
            sum += by_length.iter().map(|(other, _, holders)| 2.0 * copies * holders / (length + other)).sum::<f64>();
        }
    }
    sum
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::worlds::arena::state::Gene;

    #[test]
    fn it_is_the_mean_over_every_pair() {
        let mut rng = Clock { tick: 0, seed: 1 }.stream(PAIRING).numbered(0);
        let mut genome =
            |_| Genome((0..rng.random_range(1..5)).map(|_| Gene(rng.random_range(0..9u32) << 7)).collect());
        let genomes: Vec<_> = (0..900).map(&mut genome).collect();
        for &method in Similarity::VARIANTS {
            let estimated = if method == Similarity::SharedGenes { 1e-6 } else { 0.015 };
            for (count, slack) in [(2, 1e-6), (60, 1e-6), (900, estimated)] {
                let pairs = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
                let sum: f64 = pairs().map(|(a, b)| f64::from(method.of(&genomes[a], &genomes[b]))).sum();
                let found = mean_similarity(genomes[..count].iter().collect(), method);
                assert!((found - sum / pairs().count() as f64).abs() < slack, "{method:?} of {count}");
            }
            assert!(mean_similarity(vec![&genomes[0]], method).is_nan());
        }
    }
}
