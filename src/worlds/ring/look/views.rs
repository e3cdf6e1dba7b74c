//! The ways of colouring animals.

use bevy::platform::collections::HashMap;

use super::*;

pub const PLANT: Rgba = Rgba::hex(0x2FB380);
pub const GRAZER: Rgba = Rgba::hex(0xFFD95C);
pub const HUNTER: Rgba = Rgba::hex(0xFF3D6E);
pub const CORPSE: Rgba = Rgba::hex(0x7D7499);
/// Plants in views whose colours they would compete with.
const MUTED_PLANT: Rgba = Rgba::hex(0x27514C);
const NO_SPECIES: Rgba = Rgba::hex(0x8A94A0);

const DIET: &[Rgba] = &[GRAZER, Rgba::hex(0xFF9447), HUNTER];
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
    let describe = |colouring: &Colouring| match colouring {
        Colouring::Diet => {
            View::new("Diet", "What each animal's type digests best.", [Legend::scale(DIET, "grazer", "meat eater")])
        }
        Colouring::Energy => View::energy(),
        Colouring::Age => View::age("250 ticks"),
        Colouring::Shape => View::new(
            "Shape",
            "The shape that each animal shows. It is inherited, so kin look alike.",
            SHAPES.map(|(colour, name)| Legend::Swatch(Rgba::hex(colour), name)),
        ),
        Colouring::Species => View::species().with([Legend::Swatch(NO_SPECIES, "newcomer or extinct")]),
    };
    let food = |colouring: &Colouring| [Legend::Swatch(colouring.plant(), "plant"), Legend::Swatch(CORPSE, "corpse")];
    Colouring::VARIANTS.iter().map(|colouring| describe(colouring).with(food(colouring))).collect()
}

/// All that any view needs to know of an animal. It is small, since the band keeps many.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(2))]
pub struct Sketch {
    age: u8,
    kind: u8,
    /// [`Self::NO_SPECIES`] if it has none.
    species: SpeciesId,
    shape: u8,
    /// In 255ths.
    fullness: u8,
}

impl Sketch {
    const NO_SPECIES: SpeciesId = SpeciesId(u64::MAX);

    #[inline]
    pub fn of(things: &Occupants, row: Row<Animal>, energies: &EnergyParams, tick: Tick) -> Self {
        let (body, record) = (&things.bodies[row], &things.records[row]);
        Self {
            species: record.species.unwrap_or(Self::NO_SPECIES),
            kind: body.look.kind,
            shape: body.shape_shown(),
            fullness: (255.0 * body.energy as f32 / (energies.full * body.look.bulk()) as f32) as u8,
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
    energies: &'w EnergyParams,
    tick: Tick,
    viewport: &'w Viewport,
}

impl<'w> Palette<'w> {
    pub fn new(world: &'w World, viewport: &'w Viewport) -> Self {
        let colouring = Colouring::VARIANTS[viewport.view];
        let scale = std::array::from_fn(|value| match colouring {
            Colouring::Diet => Rgba::on_scale(DIET, Appearance::meatiness(value as u8)),
            Colouring::Energy => Rgba::on_scale(View::ENERGY, value as f32 / 255.0),
            Colouring::Age => Rgba::on_scale(View::AGE, value as f32 / OLD_AGE as f32),
            Colouring::Shape | Colouring::Species => Rgba::hex(SHAPES[value % 8].0),
        });
        let taxonomy = world.resource::<Taxonomy<Genome>>();
        let species = if colouring == Colouring::Species { taxonomy.oldest_first() } else { Vec::new() };
        Self {
            plant: colouring.plant(),
            colouring,
            scale,
            species: species.into_iter().map(|species| (species.id, species.colour())).collect(),
            energies: world.resource(),
            tick: world.resource::<Clock>().tick,
            viewport,
        }
    }

    #[inline]
    pub fn animal(&self, summary: &Sketch) -> Rgba {
        let colour = match self.colouring {
            Colouring::Diet => self.scale[usize::from(summary.kind)],
            Colouring::Energy => self.scale[usize::from(summary.fullness)],
            Colouring::Age => self.scale[usize::from(summary.age)],
            Colouring::Shape => self.scale[usize::from(summary.shape)],
            Colouring::Species => self.species.get(&{ summary.species }).copied().unwrap_or(NO_SPECIES),
        };
        self.viewport.light(summary.species, colour)
    }

    pub fn thing(&self, things: &Occupants, thing: Occupant) -> Rgba {
        match thing {
            Occupant::Animal(row) => self.animal(&Sketch::of(things, row, self.energies, self.tick)),
            Occupant::Food(row) if things.foods[row].is_plant() => self.plant,
            Occupant::Food(_) => CORPSE,
        }
    }
}
