//! A first generation of chosen genomes, and the fate of one gene of theirs.

use bevy::prelude::*;

use super::{creature::Table, genome::Genome, params::Params, statistics::Ledger};
use crate::sim::Metric;

/// The genome of the creature with this number in a generation that has no parents, if the scene has founders.
pub fn genome(params: &Params, number: usize) -> Option<Genome> {
    let (first, others) = params.founders.split_first()?;
    let marked = (params.marker_start * params.population as f32).round() as usize;
    let other = number.checked_sub(marked).and_then(|rank| rank.checked_rem(others.len()));
    Some(other.map_or(first, |index| &others[index]).clone())
}

/// The metric `marker_share`.
pub fn marker_share(world: &World) -> Metric {
    let marker = world.resource::<Params>().founders.first().and_then(|founder| founder.0.first());
    let (table, living) = (Table::of(world), world.resource::<Ledger>().living());
    let carriers = marker.map_or(0, |marker| table.living_genomes().filter(|genome| genome.0.contains(marker)).count());
    Metric::mean("marker_share", carriers as f64, living).only_if(marker.is_some()).described(
        "share",
        "The living that carry the first gene of the first of the `founders`. It is missing with no founders.",
    )
}
