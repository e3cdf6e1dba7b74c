//! The ways of colouring animals.

use bevy::{platform::collections::HashMap, prelude::*};
use strum::VariantArray;

use super::{
    energy::Tariff,
    genome::{Genome, Look},
    things::{Thing, Things},
};
use crate::sim::{Clock, Legend, Lens, Rgba, SpeciesId, Taxonomy, Tick, View};

pub const PLANT: Rgba = Rgba::hex(0x2FB380);
pub const GRAZER: Rgba = Rgba::hex(0xFFD95C);
pub const HUNTER: Rgba = Rgba::hex(0xFF3D6E);
pub const CORPSE: Rgba = Rgba::hex(0x7D7499);
/// Plants in views whose colours they would compete with.
const MUTED_PLANT: Rgba = Rgba::hex(0x27514C);
const NO_SPECIES: Rgba = Rgba::hex(0x8A94A0);

const DIET: &[Rgba] = &[GRAZER, Rgba::hex(0xFF9447), HUNTER];
const ENERGY: &[Rgba] = &[Rgba::hex(0x6A4CE0), Rgba::hex(0xF0648C), Rgba::hex(0xFFF08A)];
const AGE: &[Rgba] = &[Rgba::hex(0x5CE1FF), Rgba::hex(0xF2E6B6), Rgba::hex(0xFF6A3D)];
const OLD_AGE: Tick = 250;
const SHAPES: [(u32, &str); 8] = [
    (0xF0E442, "shape 0"),
    (0xE69F00, "shape 1"),
    (0xF0562E, "shape 2"),
    (0xE88BC0, "shape 3"),
    (0x9B7BFF, "shape 4"),
    (0x56B4E9, "shape 5"),
    (0x19D3A2, "shape 6"),
    (0xF2F2F2, "shape 7"),
];

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Colouring {
    Diet,
    Energy,
    Age,
    Shape,
    Species,
}

impl Colouring {
    fn plant(self) -> Rgba {
        if self == Self::Diet { PLANT } else { MUTED_PLANT }
    }
}

pub fn all() -> Vec<View> {
    let scale = |stops: &[Rgba], low: &str, high: &str| vec![Legend::Scale(stops.to_vec(), low.into(), high.into())];
    let describe = |colouring: &Colouring| {
        let (name, help, mut legend) = match colouring {
            Colouring::Diet => ("Diet", "What each animal's type digests best.", scale(DIET, "grazer", "meat eater")),
            Colouring::Energy => ("Energy", "How full each animal is.", scale(ENERGY, "starving", "full")),
            Colouring::Age => ("Age", "How long each animal has lived.", scale(AGE, "newborn", "250 ticks")),
            Colouring::Shape => (
                "Shape",
                "The shape that each animal shows. It is inherited, so kin look alike.",
                SHAPES.map(|(colour, name)| Legend::Swatch(Rgba::hex(colour), name)).into(),
            ),
            Colouring::Species => (
                "Species",
                "Each species has a colour, near that of the one it split from.",
                vec![Legend::Swatch(NO_SPECIES, "newcomer or extinct")],
            ),
        };
        legend.extend([Legend::Swatch(colouring.plant(), "plant"), Legend::Swatch(CORPSE, "corpse")]);
        View { name: name.into(), help: help.into(), legend }
    };
    Colouring::VARIANTS.iter().map(describe).collect()
}

/// All that any view needs to know of an animal. It is small, since the band keeps many.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(2))]
pub struct Marks {
    age: u8,
    kind: u8,
    /// [`Self::NO_SPECIES`] if it has none.
    species: SpeciesId,
    shape: u8,
    /// In 255ths.
    fullness: u8,
}

impl Marks {
    const NO_SPECIES: SpeciesId = SpeciesId(u64::MAX);

    #[inline]
    pub fn of(things: &Things, row: usize, tariff: &Tariff, tick: Tick) -> Self {
        let (body, record) = (&things.bodies[row], &things.records[row]);
        Self {
            species: record.species.unwrap_or(Self::NO_SPECIES),
            kind: body.look.kind,
            shape: body.shape_shown(),
            fullness: (255.0 * body.energy as f32 / (tariff.full * body.look.bulk()) as f32) as u8,
            age: (tick - record.born).min(OLD_AGE) as u8,
        }
    }
}

/// Colours things as one view does.
pub struct Palette<'w> {
    pub plant: Rgba,
    colouring: Colouring,
    /// The colour for each value of what the view shows.
    scale: [Rgba; 256],
    species: HashMap<SpeciesId, Rgba>,
    tariff: &'w Tariff,
    tick: Tick,
    lens: &'w Lens,
}

impl<'w> Palette<'w> {
    pub fn new(world: &'w World, lens: &'w Lens) -> Self {
        let colouring = Colouring::VARIANTS[lens.view];
        let scale = std::array::from_fn(|value| match colouring {
            Colouring::Diet => Rgba::on_scale(DIET, Look::meatiness(value as u8)),
            Colouring::Energy => Rgba::on_scale(ENERGY, value as f32 / 255.0),
            Colouring::Age => Rgba::on_scale(AGE, value as f32 / OLD_AGE as f32),
            Colouring::Shape | Colouring::Species => Rgba::hex(SHAPES[value % 8].0),
        });
        let taxonomy = world.resource::<Taxonomy<Genome>>();
        let species = if colouring == Colouring::Species { taxonomy.oldest_first() } else { Vec::new() };
        Self {
            plant: colouring.plant(),
            colouring,
            scale,
            species: species.into_iter().map(|species| (species.id, species.colour())).collect(),
            tariff: world.resource(),
            tick: world.resource::<Clock>().tick,
            lens,
        }
    }

    #[inline]
    pub fn animal(&self, marks: &Marks) -> Rgba {
        let colour = match self.colouring {
            Colouring::Diet => self.scale[usize::from(marks.kind)],
            Colouring::Energy => self.scale[usize::from(marks.fullness)],
            Colouring::Age => self.scale[usize::from(marks.age)],
            Colouring::Shape => self.scale[usize::from(marks.shape)],
            Colouring::Species => self.species.get(&{ marks.species }).copied().unwrap_or(NO_SPECIES),
        };
        self.lens.light(marks.species, colour)
    }

    pub fn thing(&self, things: &Things, thing: Thing) -> Rgba {
        match thing {
            Thing::Animal(row) => self.animal(&Marks::of(things, row as usize, self.tariff, self.tick)),
            Thing::Food(row) if things.foods[row as usize].is_plant() => self.plant,
            Thing::Food(_) => CORPSE,
        }
    }
}
