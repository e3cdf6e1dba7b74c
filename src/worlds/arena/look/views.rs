//! The ways of colouring creatures.

use super::*;
use crate::worlds::arena::rules::challenges::Judge;

pub const SAFE: Rgba = Rgba::hex(0x4FE0A0);
pub const DOOMED: Rgba = Rgba::hex(0xF2683C);
pub const WALL: Rgba = Rgba::hex(0x8794A8);
pub const SCENT: Rgba = Rgba::hex(0xC58BFF);
pub const DEAD: Rgba = Rgba::hex(0x6B5560);
pub const SCENTS: &[Rgba] = &[Rgba::hex(0x1B1440), Rgba::hex(0x7A3CC8), Rgba::hex(0xF06FB4), Rgba::hex(0xFFE9A8)];

const SURVIVING: Rgba = Rgba::hex(0x9CF0FF);
const QUIET: Rgba = Rgba::hex(0x7F8FA6);

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Colouring {
    Genome,
    Survival,
    Species,
    Age,
    Pheromone,
}

pub fn all() -> Vec<View> {
    let describe = |colouring: &Colouring| match colouring {
        Colouring::Genome => View::new("Genome", "Creatures whose brains are wired alike have like colours.", []),
        Colouring::Survival => View::new(
            "Survival",
            "Who would survive if the round ended now.",
            [Legend::Swatch(SURVIVING, "would survive"), Legend::Swatch(DOOMED, "would not")],
        ),
        Colouring::Species => View::species(),
        Colouring::Age => View::age("last step"),
        Colouring::Pheromone => View::new(
            "Pheromone",
            "The pheromone on each site, and who is adding to it.",
            [Legend::scale(SCENTS, "a trace", "full"), Legend::Swatch(Rgba::WHITE, "emitting")],
        ),
    };
    let terrain = || [Legend::Swatch(SAFE, "safe area"), Legend::Swatch(WALL, "wall")];
    Colouring::VARIANTS.iter().map(|colouring| describe(colouring).with(terrain())).collect()
}

/// Colours creatures as one view does.
pub struct Palette<'w> {
    pub judge: Judge<'w>,
    pub colouring: Colouring,
    age: Rgba,
    taxonomy: &'w Taxonomy<Genome>,
    viewport: &'w Viewport,
}

impl<'w> Palette<'w> {
    pub fn new(world: &'w World, viewport: &'w Viewport) -> Self {
        let params = world.resource::<ActiveParams>();
        Self {
            judge: Judge::of(world),
            colouring: Colouring::VARIANTS[viewport.view],
            age: Rgba::on_scale(View::AGE, world.resource::<Round>().step as f32 / params.steps as f32),
            taxonomy: world.resource(),
            viewport,
        }
    }

    #[inline]
    pub fn colour(&self, row: Row<Creature>) -> Rgba {
        let (body, origin) = (&self.judge.creatures.bodies[row], &self.judge.creatures.origins[row]);
        let colour = match self.colouring {
            _ if !body.alive => return DEAD,
            Colouring::Genome => origin.colour,
            Colouring::Survival if self.judge.score(row).is_some() => SURVIVING,
            Colouring::Survival => DOOMED,
            Colouring::Species => self.taxonomy.get(origin.species).colour(),
            Colouring::Age => self.age,
            Colouring::Pheromone if body.intent.emits => Rgba::WHITE,
            Colouring::Pheromone => QUIET,
        };
        self.viewport.light(origin.species, colour)
    }
}
