//! The ways of colouring cells.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    cell::{Phase, Slot, Table, Transfer},
    params::Params,
    tape::Tape,
};
use crate::sim::{Clock, Legend, Lens, Rgba, Taxonomy, Tick, View};

pub const LIGHT: Rgba = Rgba::hex(0x6FE07A);
pub const MINERALS: Rgba = Rgba::hex(0x4D8DFF);
pub const FOOD: Rgba = Rgba::hex(0xFF4F5E);
pub const ORGANIC: Rgba = Rgba::hex(0x77808A);
const UNFED: Rgba = Rgba::hex(0xE4EEF0);

const TURQUOISE: Rgba = Rgba::hex(0x35E3D2);
const ENERGY: &[Rgba] = &[Rgba::hex(0xFFEE70), Rgba::hex(0xFF9A3C), Rgba::hex(0xE3262F)];
const SHARING: &[Rgba] = &[Rgba::hex(0xB5651D), Rgba::hex(0xDDE3D5), TURQUOISE];
const AGE: &[Rgba] = &[TURQUOISE, Rgba::hex(0xF2E6B6), Rgba::hex(0xF0383F)];
const OLD_AGE: f32 = 1000.0;
/// What is left of the last transfer's colour after a tick.
const TRANSFER_FADE: f32 = 0.99;

#[derive(Clone, Copy, VariantArray)]
enum Colouring {
    Diet,
    Energy,
    Balance,
    LastTransfer,
    Age,
    Species,
}

pub fn all() -> Vec<View> {
    let scale = |stops: &[Rgba], low: &str, high: &str| vec![Legend::Scale(stops.to_vec(), low.into(), high.into())];
    let describe = |colouring: &Colouring| {
        let (name, help, mut legend) = match colouring {
            Colouring::Diet => (
                "Diet",
                "What each cell has fed on. A mixed diet mixes the colours.",
                vec![
                    Legend::Swatch(LIGHT, "light"),
                    Legend::Swatch(MINERALS, "minerals"),
                    Legend::Swatch(FOOD, "food"),
                ],
            ),
            Colouring::Energy => ("Energy", "How much energy each cell holds.", scale(ENERGY, "low", "full")),
            Colouring::Balance => {
                ("Sharing balance", "Energy given, less energy received.", scale(SHARING, "takers", "givers"))
            }
            Colouring::LastTransfer => (
                "Last transfer",
                "Who has just given or received energy.",
                scale(SHARING, "just received", "just gave"),
            ),
            Colouring::Age => ("Age", "How long each cell has lived.", scale(AGE, "newborn", "1,000 ticks")),
            Colouring::Species => {
                ("Species", "Each species has a colour, near that of the one it split from.", Vec::new())
            }
        };
        legend.push(Legend::Swatch(ORGANIC, "dead"));
        View { name: name.into(), help: help.into(), legend }
    };
    Colouring::VARIANTS.iter().map(describe).collect()
}

/// Colours things as one view does.
pub struct Palette<'w> {
    pub table: Table<'w>,
    colouring: Colouring,
    max_energy: f32,
    tick: Tick,
    taxonomy: &'w Taxonomy<Tape>,
    lens: &'w Lens,
}

impl<'w> Palette<'w> {
    pub fn new(world: &'w World, lens: &'w Lens) -> Self {
        Self {
            table: Table::of(world),
            colouring: Colouring::VARIANTS[lens.view],
            max_energy: world.resource::<Params>().max_energy as f32,
            tick: world.resource::<Clock>().tick,
            taxonomy: world.resource(),
            lens,
        }
    }

    #[inline]
    pub fn colour(&self, slot: Slot) -> Rgba {
        let (body, record) = (&self.table.bodies[slot.index()], &self.table.records[slot.index()]);
        let signed = |amount: f32| Rgba::on_scale(SHARING, 0.5 + 0.5 * amount);
        let colour = match self.colouring {
            _ if body.phase != Phase::Living => return ORGANIC,
            Colouring::Diet => diet_colour(self.table.diets[slot.index()].shares()),
            Colouring::Energy => Rgba::on_scale(ENERGY, body.energy as f32 / self.max_energy),
            Colouring::Balance => signed(record.balance as f32 / self.max_energy),
            Colouring::LastTransfer => {
                let strength = || TRANSFER_FADE.powi((self.tick - record.transferred_at).min(1000) as i32);
                match record.last_transfer {
                    Transfer::Never => signed(0.0),
                    Transfer::Gave => signed(strength()),
                    Transfer::Took => signed(-strength()),
                }
            }
            Colouring::Age => Rgba::on_scale(AGE, (self.tick - record.born) as f32 / OLD_AGE),
            Colouring::Species => self.taxonomy.get(record.species).colour(),
        };
        self.lens.light(record.species, colour)
    }
}

fn diet_colour([light, minerals, food]: [f32; 3]) -> Rgba {
    if light + minerals + food == 0.0 {
        return UNFED;
    }
    // A meal is worth several times a photosynthesis, and is rarer, so it counts for more.
    let food = 4.0 * food / (light + minerals + 4.0 * food);
    LIGHT.mix(MINERALS, minerals / (light + minerals).max(f32::EPSILON)).mix(FOOD, food)
}
