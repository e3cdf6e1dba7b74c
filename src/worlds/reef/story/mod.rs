//! What the reef tells of its bodies, and the editor that builds them.

mod ancestry;
pub mod editor;
mod field_guide;
mod firsts;
mod food_web;
mod habits;
#[cfg(test)]
mod tests;

use xxhash_rust::xxh3::xxh3_64;

use super::{Reef, look::colours, state::*};
use crate::{
    prelude::*,
    sim::{First, Story},
    view::{Ancestor, FoodWeb, GuidePage, Portion, capitalised},
};

impl Story for Reef {
    fn firsts(&self) -> Vec<&'static str> {
        firsts::names()
    }

    fn holding(&self, world: &World, names: &[&'static str]) -> Vec<First> {
        firsts::holding(world, names)
    }

    fn field_guide(&self, islands: &[&World]) -> Vec<GuidePage> {
        field_guide::pages(&Specimen::all(islands))
    }

    fn food_web(&self, islands: &[&World]) -> FoodWeb {
        food_web::web(islands)
    }

    fn ancestry(&self, world: &World, id: OrganismId) -> Vec<Ancestor> {
        ancestry::line_of(world, id).unwrap_or_default()
    }
}

/// A living animal, as the story looks at it.
#[derive(Clone, Copy)]
struct Specimen<'w> {
    id: OrganismId,
    island: usize,
    way: WayOfLife,
    plan: BodyPlan,
    genome: &'w Genome,
    body: &'w Body,
    vitals: &'w Vitals,
    speed: f32,
    line: Option<ForebearId>,
    is_true_hunter: bool,
    /// Whether it is nearly grown and has long to live, so that it is worth following.
    is_in_its_prime: bool,
}

impl<'w> Specimen<'w> {
    /// In an order that follows neither storage nor age, so that the first few are a fair sample and stay the same.
    fn all(islands: &[&'w World]) -> Vec<Self> {
        let mut all = Vec::new();
        for (island, world) in islands.iter().enumerate() {
            let (animals, life) = (AnimalColumns::living(world), world.resource::<Params>().life);
            all.extend(animals.rows().map(|row| {
                let (genome, vitals) = (&animals.genomes[row], &animals.vitals[row]);
                Self {
                    id: animals.ids[row],
                    island,
                    way: animals.way_of_life(row),
                    plan: BodyPlan::of(genome),
                    genome,
                    body: &animals.bodies[row],
                    vitals,
                    speed: animals.motions[row].speed.abs(),
                    line: animals.biographies[row].line,
                    is_true_hunter: animals.is_true_hunter(row),
                    is_in_its_prime: vitals.trunk >= 0.8 * genome.size && vitals.age < life / 4 * 3,
                }
            }));
        }
        all.sort_by_cached_key(|it| (xxh3_64(&it.id.0.to_le_bytes()), it.id, it.island));
        all
    }

    fn has(&self, kind: PartKind) -> bool {
        self.plan.0[kind as usize] > 0
    }
}

fn as_text(genome: &Genome) -> String {
    ron::to_string(genome).expect("a genome is plain data")
}
