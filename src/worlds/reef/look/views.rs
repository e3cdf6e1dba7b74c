//! The ways of colouring animals.

use super::{
    colours::{ALGAE, MEAT},
    *,
};

/// For an animal that the view has nothing to say about.
const BLANK: Rgba = Rgba::hex(0x4A5866);
const AMOUNT: &[Rgba] =
    &[Rgba::hex(0x3F63F0), Rgba::hex(0x9A5CF0), Rgba::hex(0xF0619B), Rgba::hex(0xFFA94D), Rgba::hex(0xFFF88A)];
/// The summed size of one kind of part at which its scale ends.
const MUCH: f32 = 3.0;
/// How far round the wheel of colours one part of each kind moves a body plan. Those that tell most move it most.
const PLAN_STEPS: [f32; PartKind::VARIANTS.len()] = [0.02, -0.11, 0.19, 0.03, 0.05, 0.035, -0.03, 0.025, 0.015, 0.06];

#[derive(Clone, Copy, PartialEq)]
enum Colouring {
    Natural,
    WayOfLife,
    BodyPlan,
    Species,
    Energy,
    Age,
    Size,
    Gut,
    Gift,
    Links,
    Part(PartKind),
}

fn colourings() -> impl Iterator<Item = Colouring> {
    use Colouring::*;
    let fixed = [Natural, WayOfLife, BodyPlan, Species, Energy, Age, Size, Gut, Gift, Links];
    fixed.into_iter().chain(PartKind::VARIANTS.iter().copied().map(Part))
}

pub fn all() -> Vec<View> {
    colourings().map(describe).collect()
}

fn describe(colouring: Colouring) -> View {
    let amount = |name, help, low, high| View::new(name, help, [Legend::scale(AMOUNT, low, high)]);
    match colouring {
        Colouring::Natural => View::new(
            "Natural",
            "Grazers have plumes, baskers leaves, and hunters red jaws. Kin have trunks of one colour.",
            PartKind::VARIANTS.iter().map(|&kind| Legend::Swatch(colours::of_part(kind), kind.name())),
        )
        .with([Legend::Swatch(ALGAE, "algae"), Legend::Swatch(MEAT, "meat")]),
        Colouring::WayOfLife => View::new(
            "Way of life",
            "Where over half of each animal's energy came from: algae, light, kills, or none of these.",
            WayOfLife::VARIANTS.iter().map(|&way| Legend::Swatch(colours::of_way(way), way.name())),
        ),
        Colouring::BodyPlan => View::new(
            "Body plan",
            "Bodies with the same parts have the same colour, and each part more or fewer shifts it.",
            [],
        ),
        Colouring::Species => View::species(),
        Colouring::Energy => View::energy(),
        Colouring::Age => View::age("old"),
        Colouring::Size => amount("Size", "The trunk that each grows to.", "0.3", "8"),
        Colouring::Gut => View::new("Gut", "What each digests best.", [Legend::scale(colours::GUT, "plants", "meat")]),
        Colouring::Gift => amount("Gift", "The share of its energy that each gives to a bud.", "10%", "100%"),
        Colouring::Links => amount("Links", "The links in each brain.", "0", "40 or more"),
        Colouring::Part(kind) => View::new(
            &format!("{}{}s", kind.name()[..1].to_uppercase(), &kind.name()[1..]),
            &format!("The summed sizes of each animal's {}s.", kind.name()),
            [Legend::scale(AMOUNT, "0.3", "3 or more"), Legend::Swatch(BLANK, "none")],
        ),
    }
}

/// Colours animals as one view does.
pub struct Palette<'w> {
    animals: AnimalColumns<'w>,
    colouring: Colouring,
    params: &'w Params,
    taxonomy: &'w Taxonomy<Genome>,
    viewport: &'w Viewport,
}

impl<'w> Palette<'w> {
    pub fn new(world: &'w World, viewport: &'w Viewport) -> Self {
        let colouring = colourings().nth(viewport.view).unwrap_or(Colouring::Natural);
        Self {
            animals: AnimalColumns::living(world),
            colouring,
            params: world.resource(),
            taxonomy: world.resource(),
            viewport,
        }
    }

    /// Whether colours are the animals' own. Where they are not, all else steps back.
    pub fn is_natural(&self) -> bool {
        self.colouring == Colouring::Natural
    }

    /// The colour of an animal's trunk.
    pub fn coat(&self, row: Row<Animal>) -> Rgba {
        self.lit(row, self.colour(row))
    }

    /// The share of the trunk's colour that its parts take.
    pub fn tint(&self, row: Row<Animal>) -> f32 {
        let is_dimmed = self.viewport.lit_species.is_some_and(|lit| lit != self.animals.biographies[row].species);
        if self.is_natural() && !is_dimmed { 0.0 } else { 0.92 }
    }

    /// The colour of an animal too far off to show its parts, which therefore shows how it lives.
    #[inline]
    pub fn dot(&self, row: Row<Animal>, way: WayOfLife) -> Rgba {
        let colour = self.colour(row);
        self.lit(row, if self.is_natural() { colour.mix(colours::of_way(way), 0.7) } else { colour })
    }

    #[inline]
    fn lit(&self, row: Row<Animal>, colour: Rgba) -> Rgba {
        self.viewport.light(self.animals.biographies[row].species, colour)
    }

    #[inline]
    fn colour(&self, row: Row<Animal>) -> Rgba {
        let (genome, vitals) = (&self.animals.genomes[row], &self.animals.vitals[row]);
        let amount = |value, least, most| Rgba::on_scale(AMOUNT, ramp(value, least, most));
        match self.colouring {
            Colouring::Natural => colours::pigment(genome.colour),
            Colouring::WayOfLife => colours::of_way(self.animals.way_of_life(row)),
            Colouring::BodyPlan => {
                Rgba::on_wheel(genome.parts.iter().fold(0.5, |turns, part| turns + PLAN_STEPS[part.kind as usize]))
            }
            Colouring::Species => self.taxonomy.get(self.animals.biographies[row].species).colour(),
            Colouring::Energy => Rgba::on_scale(View::ENERGY, vitals.fullness(self.params)),
            Colouring::Age => Rgba::on_scale(View::AGE, vitals.age as f32 / self.params.life as f32),
            // By ratio, since most are small.
            Colouring::Size => amount(ops::ln(genome.size), ops::ln(*SIZES.start()), ops::ln(*SIZES.end())),
            Colouring::Gut => Rgba::on_scale(colours::GUT, genome.gut),
            Colouring::Gift => amount(genome.gift, *GIFTS.start(), *GIFTS.end()),
            Colouring::Links => amount(genome.links.len() as f32, 0.0, 40.0),
            Colouring::Part(kind) if genome.has(kind) => amount(genome.total(kind), *PART_SIZES.start(), MUCH),
            Colouring::Part(_) => BLANK,
        }
    }
}
