//! A first generation of chosen genomes, and the fate of one gene of theirs.

use bevy::prelude::*;

use super::{creature::Table, genome::Genome, params::Params};

/// The genome of the creature with this number in a generation that has no parents, if the scene has founders.
pub fn genome(params: &Params, number: usize) -> Option<Genome> {
    let (first, others) = params.founders.split_first()?;
    let marked = (params.marker_start * params.population as f32).round() as usize;
    let other = number.checked_sub(marked).and_then(|rank| rank.checked_rem(others.len()));
    Some(other.map_or(first, |index| &others[index]).clone())
}

/// The share of the living that carry the first gene of the first founder.
pub fn marker_share(world: &World) -> Option<f64> {
    let marker = world.resource::<Params>().founders.first()?.0.first()?;
    let table = Table::of(world);
    let living = || table.genomes.iter().zip(table.bodies).filter(|(_, body)| body.alive);
    Some(living().filter(|(genome, _)| genome.0.contains(marker)).count() as f64 / living().count().max(1) as f64)
}
