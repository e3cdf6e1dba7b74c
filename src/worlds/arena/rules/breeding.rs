//! A child's genome, from the survivors'.

use super::*;

/// A child of these parents, who are ranked best first, and the rank of the one that it takes after.
pub fn breed(parents: &[&Genome], params: &Params, rng: &mut Random) -> (Genome, usize) {
    let couple = |rng: &mut Random| choose_couple(parents.len(), params.favour_fittest, rng);
    let (lesser, better) = couple(rng);
    let (mut genes, model) = match params.breeding {
        Breeding::Asexual => (parents[better].0.to_vec(), better),
        Breeding::Sexual => {
            let lesser_is_longer = parents[lesser].0.len() > parents[better].0.len();
            let (longer, shorter) = if lesser_is_longer { (lesser, better) } else { (better, lesser) };
            (cross(&parents[longer].0, &parents[shorter].0, rng), longer)
        }
        Breeding::Pool => {
            let draw = |_| {
                let Genome(donor) = parents[couple(rng).1];
                donor[rng.random_range(0..donor.len())]
            };
            (parents[better].0.iter().map(draw).collect(), better)
        }
    };
    resize(&mut genes, params, rng);
    mutate(&mut genes, params, rng);
    (Genome(genes.into()), model)
}

/// Two ranks. If the fittest are favoured, the second is the better.
fn choose_couple(count: usize, favour_fittest: bool, rng: &mut Random) -> (usize, usize) {
    if favour_fittest && count > 1 {
        let lesser = rng.random_range(1..count);
        (lesser, rng.random_range(0..lesser))
    } else {
        (rng.random_range(0..count), rng.random_range(0..count))
    }
}

/// The longer genome with one stretch from the shorter, cut at one end to their mean length.
fn cross(longer: &[Gene], shorter: &[Gene], rng: &mut Random) -> Vec<Gene> {
    let (a, b) = (rng.random_range(0..shorter.len()), rng.random_range(0..=shorter.len()));
    let stretch = a.min(b)..a.max(b);
    let mut genes = longer.to_vec();
    genes[stretch.clone()].copy_from_slice(&shorter[stretch]);
    let length = (longer.len() + shorter.len() + usize::from(rng.random::<bool>())) / 2;
    if rng.random() {
        genes.drain(..longer.len() - length);
    }
    genes.truncate(length);
    genes
}

fn resize(genes: &mut Vec<Gene>, params: &Params, rng: &mut Random) {
    if !rng.happens(Chance::of(params.resize_rate)) {
        return;
    }
    if rng.happens(Chance::of(params.deletion_share)) {
        if genes.len() > 1 {
            genes.remove(rng.random_range(0..genes.len()));
        }
    } else if genes.len() < params.gene_limit.into() {
        genes.push(Gene(rng.random()));
    }
}

fn mutate(genes: &mut [Gene], params: &Params, rng: &mut Random) {
    let chance = Chance::of(params.mutation_rate);
    for place in 0..genes.len() {
        if rng.happens(chance) {
            match params.mutation {
                Mutation::Replace => genes[place] = Gene(rng.random()),
                Mutation::Flip => genes[rng.random_range(0..genes.len())].0 ^= bit_to_flip(rng),
            }
        }
    }
}

/// One of a gene's five parts, evenly, and a bit of that. As in biosim4, one draw in
/// eight misses a number's seven bits, and the weight's lowest bit never flips.
fn bit_to_flip(rng: &mut Random) -> u32 {
    let bit_of_number = |rng: &mut Random| (2 << rng.random_range(0..8u32)) & 0xFF;
    match rng.random_range(0..5u8) {
        0 => 1,
        1 => 1 << 8,
        2 => bit_of_number(rng),
        3 => bit_of_number(rng) << 8,
        _ => 1 << rng.random_range(17..32u32),
    }
}
