//! A child's genome, from the survivors'.

use rand::RngExt;
use strum::{IntoStaticStr, VariantArray};

use super::{
    genome::{Gene, Genome},
    params::Params,
};
use crate::{
    params::Choice,
    sim::{Chance, Dice},
};

#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Breeding {
    Pool,
    Sexual,
    Asexual,
}

impl Choice for Breeding {}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Mutation {
    Replace,
    Flip,
}

impl Choice for Mutation {}

/// A child of these parents, who are ranked best first, and the rank of the one that it takes after.
pub fn breed(parents: &[&Genome], params: &Params, dice: &mut Dice) -> (Genome, usize) {
    let couple = |dice: &mut Dice| choose_couple(parents.len(), params.favour_fittest, dice);
    let (lesser, better) = couple(dice);
    let (mut genes, model) = match params.breeding {
        Breeding::Asexual => (parents[better].0.to_vec(), better),
        Breeding::Sexual => {
            let lesser_is_longer = parents[lesser].0.len() > parents[better].0.len();
            let (longer, shorter) = if lesser_is_longer { (lesser, better) } else { (better, lesser) };
            (cross(&parents[longer].0, &parents[shorter].0, dice), longer)
        }
        Breeding::Pool => {
            let draw = |_| {
                let Genome(donor) = parents[couple(dice).1];
                donor[dice.random_range(0..donor.len())]
            };
            (parents[better].0.iter().map(draw).collect(), better)
        }
    };
    resize(&mut genes, params, dice);
    mutate(&mut genes, params, dice);
    (Genome(genes.into()), model)
}

/// Two ranks. If the fittest are favoured, the second is the better.
fn choose_couple(count: usize, favour_fittest: bool, dice: &mut Dice) -> (usize, usize) {
    if favour_fittest && count > 1 {
        let lesser = dice.random_range(1..count);
        (lesser, dice.random_range(0..lesser))
    } else {
        (dice.random_range(0..count), dice.random_range(0..count))
    }
}

/// The longer genome with one stretch from the shorter, cut at one end to their mean length.
fn cross(longer: &[Gene], shorter: &[Gene], dice: &mut Dice) -> Vec<Gene> {
    let (a, b) = (dice.random_range(0..shorter.len()), dice.random_range(0..=shorter.len()));
    let stretch = a.min(b)..a.max(b);
    let mut genes = longer.to_vec();
    genes[stretch.clone()].copy_from_slice(&shorter[stretch]);
    let length = (longer.len() + shorter.len() + usize::from(dice.random::<bool>())) / 2;
    if dice.random() {
        genes.drain(..longer.len() - length);
    }
    genes.truncate(length);
    genes
}

fn resize(genes: &mut Vec<Gene>, params: &Params, dice: &mut Dice) {
    if !dice.happens(Chance::of(params.resize_rate)) {
        return;
    }
    if dice.happens(Chance::of(params.deletion_share)) {
        if genes.len() > 1 {
            genes.remove(dice.random_range(0..genes.len()));
        }
    } else if genes.len() < params.gene_limit.into() {
        genes.push(Gene(dice.random()));
    }
}

fn mutate(genes: &mut [Gene], params: &Params, dice: &mut Dice) {
    let chance = Chance::of(params.mutation_rate);
    for place in 0..genes.len() {
        if dice.happens(chance) {
            match params.mutation {
                Mutation::Replace => genes[place] = Gene(dice.random()),
                Mutation::Flip => genes[dice.random_range(0..genes.len())].0 ^= bit_to_flip(dice),
            }
        }
    }
}

/// One of a gene's five parts, evenly, and a bit of that. As in biosim4, one draw in
/// eight misses a number's seven bits, and the weight's lowest bit never flips.
fn bit_to_flip(dice: &mut Dice) -> u32 {
    let bit_of_number = |dice: &mut Dice| (2 << dice.random_range(0..8u32)) & 0xFF;
    match dice.random_range(0..5u8) {
        0 => 1,
        1 => 1 << 8,
        2 => bit_of_number(dice),
        3 => bit_of_number(dice) << 8,
        _ => 1 << dice.random_range(17..32u32),
    }
}
