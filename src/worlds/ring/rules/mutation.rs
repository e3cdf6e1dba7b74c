//! Random genomes, and the ways in which a child's genome can differ from its parent's.

use std::ops::RangeInclusive;

use super::{sensing::AnySense, *};

/// A wholly random genome of one of these types.
pub fn random_genome(kinds: RangeInclusive<u8>, params: &Params, senses: &[AnySense], rng: &mut Random) -> Genome {
    let look =
        Appearance { size: rng.random_range(0..8), shape: rng.random_range(0..8), kind: rng.random_range(kinds) };
    let tracts = |sense: &AnySense| {
        let count = rng.random_range(0..=sense.most_tracts(params, look.size) as u32);
        (0..count).map(|_| (sense.random_tract)(params, rng)).collect()
    };
    Genome { look, senses: senses.iter().map(tracts).collect() }
}

/// Makes one random change, which comes to nothing if it meets a limit.
pub fn mutate(genome: &mut Genome, params: &Params, senses: &[AnySense], rng: &mut Random) {
    let (index, step) = (rng.random_range(0..senses.len() as u32) as usize, if rng.random() { 1 } else { -1 });
    let (look, tracts, sense) = (&mut genome.look, &mut genome.senses[index], &senses[index]);
    let which = rng.random_range(0..tracts.len().max(1) as u32) as usize;
    match rng.random_range(0..9) {
        0 => look.size = look.size.saturating_add_signed(step).min(7),
        1 => look.shape = look.shape.saturating_add_signed(step).min(7),
        2 => {
            look.kind =
                look.kind.saturating_add_signed(step).clamp(*Appearance::ANIMALS.start(), *Appearance::ANIMALS.end())
        }
        3 => tracts.push((sense.random_tract)(params, rng)),
        _ if tracts.is_empty() => {}
        4 => drop(tracts.remove(which)),
        5 => tracts.push(tracts[which]),
        6 => tracts[which].trigger.0 ^= 1 << rng.random_range(0..sense.trigger_bits),
        7 => tracts[which].action ^= 1 << rng.random_range(0..Tract::ACTION_BITS),
        _ => tracts[which].affinity ^= 1 << rng.random_range(0..Tract::AFFINITY_BITS),
    }
    for (tracts, sense) in genome.senses.iter_mut().zip(senses) {
        tracts.truncate(sense.most_tracts(params, look.size));
    }
}
