//! The ways of colouring creatures.

use bevy::prelude::*;
use strum::VariantArray;

use super::{challenges::Judge, genome::Genome, rounds::Round, rules::Rules};
use crate::sim::{Legend, Lens, Rgba, Taxonomy, View};

pub const SAFE: Rgba = Rgba::hex(0x4FE0A0);
pub const DOOMED: Rgba = Rgba::hex(0xF2683C);
pub const WALL: Rgba = Rgba::hex(0x8794A8);
pub const SCENT: Rgba = Rgba::hex(0xC58BFF);
pub const DEAD: Rgba = Rgba::hex(0x6B5560);
pub const SCENTS: &[Rgba] = &[Rgba::hex(0x1B1440), Rgba::hex(0x7A3CC8), Rgba::hex(0xF06FB4), Rgba::hex(0xFFE9A8)];

const SURVIVING: Rgba = Rgba::hex(0x9CF0FF);
const QUIET: Rgba = Rgba::hex(0x7F8FA6);
const AGE: &[Rgba] = &[Rgba::hex(0x35E3D2), Rgba::hex(0xF2E6B6), Rgba::hex(0xF0383F)];

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Colouring {
    Genome,
    Survival,
    Species,
    Age,
    Pheromone,
}

pub fn all() -> Vec<View> {
    let scale = |stops: &[Rgba], low: &str, high: &str| Legend::Scale(stops.to_vec(), low.into(), high.into());
    let describe = |colouring: &Colouring| {
        let (name, help, mut legend) = match colouring {
            Colouring::Genome => ("Genome", "Creatures whose brains are wired alike have like colours.", Vec::new()),
            Colouring::Survival => (
                "Survival",
                "Who would survive if the round ended now.",
                vec![Legend::Swatch(SURVIVING, "would survive"), Legend::Swatch(DOOMED, "would not")],
            ),
            Colouring::Species => {
                ("Species", "Each species has a colour, near that of the one it split from.", Vec::new())
            }
            Colouring::Age => ("Age", "How much of the round has passed.", vec![scale(AGE, "newborn", "last step")]),
            Colouring::Pheromone => (
                "Pheromone",
                "The pheromone on each site, and who is adding to it.",
                vec![scale(SCENTS, "a trace", "full"), Legend::Swatch(Rgba::WHITE, "emitting")],
            ),
        };
        legend.extend([Legend::Swatch(SAFE, "safe area"), Legend::Swatch(WALL, "wall")]);
        View { name: name.into(), help: help.into(), legend }
    };
    Colouring::VARIANTS.iter().map(describe).collect()
}

/// Colours creatures as one view does.
pub struct Palette<'w> {
    pub judge: Judge<'w>,
    pub colouring: Colouring,
    age: Rgba,
    taxonomy: &'w Taxonomy<Genome>,
    lens: &'w Lens,
}

impl<'w> Palette<'w> {
    pub fn new(world: &'w World, lens: &'w Lens) -> Self {
        let rules = world.resource::<Rules>();
        Self {
            judge: Judge::new(world, rules),
            colouring: Colouring::VARIANTS[lens.view],
            age: Rgba::on_scale(AGE, world.resource::<Round>().step as f32 / rules.steps as f32),
            taxonomy: world.resource(),
            lens,
        }
    }

    #[inline]
    pub fn colour(&self, row: usize) -> Rgba {
        let (body, record) = (&self.judge.table.bodies[row], &self.judge.table.records[row]);
        let colour = match self.colouring {
            _ if !body.alive => return DEAD,
            Colouring::Genome => record.colour,
            Colouring::Survival if self.judge.score(row).is_some() => SURVIVING,
            Colouring::Survival => DOOMED,
            Colouring::Species => self.taxonomy.get(record.species).colour(),
            Colouring::Age => self.age,
            Colouring::Pheromone if body.intent.emits => Rgba::WHITE,
            Colouring::Pheromone => QUIET,
        };
        self.lens.light(record.species, colour)
    }
}
