//! The ways of colouring cells.

use super::*;

pub const LIGHT: Rgba = Rgba::hex(0x6FE07A);
pub const MINERALS: Rgba = Rgba::hex(0x4D8DFF);
pub const FOOD: Rgba = Rgba::hex(0xFF4F5E);
pub const ORGANIC: Rgba = Rgba::hex(0x77808A);
const UNFED: Rgba = Rgba::hex(0xE4EEF0);

const TURQUOISE: Rgba = Rgba::hex(0x35E3D2);
const SHARING: &[Rgba] = &[Rgba::hex(0xB5651D), Rgba::hex(0xDDE3D5), TURQUOISE];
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
    let sharing = |name, help, low, high| View::new(name, help, [Legend::scale(SHARING, low, high)]);
    let describe = |colouring: &Colouring| match colouring {
        Colouring::Diet => View::new(
            "Diet",
            "What each cell has fed on. A mixed diet mixes the colours.",
            [Legend::Swatch(LIGHT, "light"), Legend::Swatch(MINERALS, "minerals"), Legend::Swatch(FOOD, "food")],
        ),
        Colouring::Energy => View::energy(),
        Colouring::Balance => sharing("Sharing balance", "Energy given, less energy received.", "takers", "givers"),
        Colouring::LastTransfer => {
            sharing("Last transfer", "Who has just given or received energy.", "just received", "just gave")
        }
        Colouring::Age => View::age("1,000 ticks"),
        Colouring::Species => View::species(),
    };
    Colouring::VARIANTS.iter().map(|colouring| describe(colouring).with([Legend::Swatch(ORGANIC, "dead")])).collect()
}

/// Colours things as one view does.
pub struct Palette<'w> {
    pub things: Pieces<'w>,
    colouring: Colouring,
    max_energy: f32,
    tick: Tick,
    taxonomy: &'w Taxonomy<Tape>,
    viewport: &'w Viewport,
}

impl<'w> Palette<'w> {
    pub fn new(world: &'w World, viewport: &'w Viewport) -> Self {
        Self {
            things: Pieces::of(world),
            colouring: Colouring::VARIANTS[viewport.view],
            max_energy: world.resource::<Params>().max_energy as f32,
            tick: world.resource::<Clock>().tick,
            taxonomy: world.resource(),
            viewport,
        }
    }

    #[inline]
    pub fn colour(&self, row: Row<Piece>) -> Rgba {
        let (body, history) = (&self.things.bodies[row], &self.things.histories[row]);
        let signed = |amount: f32| Rgba::on_scale(SHARING, 0.5 + 0.5 * amount);
        let colour = match self.colouring {
            _ if body.phase != Phase::Living => return ORGANIC,
            Colouring::Diet => diet_colour(self.things.diets[row].shares()),
            Colouring::Energy => Rgba::on_scale(View::ENERGY, body.energy as f32 / self.max_energy),
            Colouring::Balance => signed(history.balance as f32 / self.max_energy),
            Colouring::LastTransfer => {
                let strength = || TRANSFER_FADE.powi((self.tick - history.transferred_at).min(1000) as i32);
                match history.last_transfer {
                    Transfer::Never => signed(0.0),
                    Transfer::Gave => signed(strength()),
                    Transfer::Took => signed(-strength()),
                }
            }
            Colouring::Age => Rgba::on_scale(View::AGE, (self.tick - history.born) as f32 / OLD_AGE),
            Colouring::Species => self.taxonomy.get(history.species).colour(),
        };
        self.viewport.light(history.species, colour)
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
