//! The ways in which a child's genome can differ from its parent's.

use rand::RngExt;

use super::{
    genome::{Genome, Look, Tract},
    params::Params,
    senses::Organ,
};
use crate::sim::Dice;

/// Makes one random change, which comes to nothing if it meets a limit.
pub fn mutate(genome: &mut Genome, params: &Params, organs: &[Organ], dice: &mut Dice) {
    let (sense, step) = (dice.random_range(0..organs.len() as u32) as usize, if dice.random() { 1 } else { -1 });
    let (look, tracts, organ) = (&mut genome.look, &mut genome.senses[sense], &organs[sense]);
    let which = dice.random_range(0..tracts.len().max(1) as u32) as usize;
    match dice.random_range(0..9) {
        0 => look.size = look.size.saturating_add_signed(step).min(7),
        1 => look.shape = look.shape.saturating_add_signed(step).min(7),
        2 => look.kind = look.kind.saturating_add_signed(step).clamp(*Look::ANIMALS.start(), *Look::ANIMALS.end()),
        3 => tracts.push((organ.random_tract)(params, dice)),
        _ if tracts.is_empty() => {}
        4 => drop(tracts.remove(which)),
        5 => tracts.push(tracts[which]),
        6 => tracts[which].trigger.0 ^= 1 << dice.random_range(0..organ.trigger_bits),
        7 => tracts[which].action ^= 1 << dice.random_range(0..Tract::ACTION_BITS),
        _ => tracts[which].affinity ^= 1 << dice.random_range(0..Tract::AFFINITY_BITS),
    }
    for (tracts, organ) in genome.senses.iter_mut().zip(organs) {
        tracts.truncate(organ.most_tracts(params, look.size));
    }
}
