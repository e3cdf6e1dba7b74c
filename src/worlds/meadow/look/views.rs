//! The ways of colouring animals.

use super::*;

pub const PREY: Rgba = Rgba::hex(0x6CC4FF);
pub const PREDATOR: Rgba = Rgba::hex(0xFF5F45);
pub const PLANT: Rgba = Rgba::hex(0x7BD66A);
pub const EGG: Rgba = Rgba::hex(0xFFF3D6);
pub const CARRION: Rgba = Rgba::hex(0xC9BBA0);

/// By source.
const DIET: [(Rgba, &str); 4] = [
    (Rgba::hex(0x5BE3C0), "plants"),
    (Rgba::hex(0xFF5545), "prey"),
    (Rgba::hex(0xFFE25E), "eggs"),
    (Rgba::hex(0x9B7BFF), "carrion"),
];
/// For an animal that the view has nothing to say about.
const BLANK: Rgba = Rgba::hex(0x77828A);
const GENE: &[Rgba] =
    &[Rgba::hex(0x3F63F0), Rgba::hex(0x9A5CF0), Rgba::hex(0xF0619B), Rgba::hex(0xFFA94D), Rgba::hex(0xFFF88A)];

#[derive(Clone, Copy, PartialEq)]
enum Colouring {
    Natural,
    Diet,
    Energy,
    Age,
    Species,
    Gene(Gene),
}

fn colourings() -> impl Iterator<Item = Colouring> {
    let fixed = [Colouring::Natural, Colouring::Diet, Colouring::Energy, Colouring::Age, Colouring::Species];
    fixed.into_iter().chain(Gene::VARIANTS.iter().copied().map(Colouring::Gene))
}

pub fn all() -> Vec<View> {
    let swatch = |(colour, name)| Legend::Swatch(colour, name);
    let describe = |colouring| match colouring {
        Colouring::Natural => View::new(
            "Natural",
            "Looks are inherited, so kin look alike. Prey have round heads, and predators pointed ones.",
            [(PLANT, "plant"), (EGG, "egg"), (CARRION, "carrion")].map(swatch),
        ),
        Colouring::Diet => View::new(
            "Diet",
            "Where each animal's energy came from. A mixed diet mixes the colours.",
            DIET.into_iter().chain([(BLANK, "unfed")]).map(swatch),
        ),
        Colouring::Energy => View::energy(),
        Colouring::Age => View::age("its life span"),
        Colouring::Species => View::species(),
        Colouring::Gene(gene) => {
            let spec = gene.spec();
            let scale = Legend::scale(GENE, &spec.least.to_string(), format!("{} {}", spec.most, spec.unit).trim_end());
            let lacking = Role::BOTH.iter().any(|&role| !gene.acts_in(role)).then_some(swatch((BLANK, "lacks it")));
            let name = spec.name[..1].to_uppercase() + &spec.name[1..];
            View::new(&name, &format!("The gene {}, over its whole range.", spec.acronym), [scale]).with(lacking)
        }
    };
    colourings().map(describe).collect()
}

/// The colours of one animal.
#[derive(Clone, Copy)]
pub struct Coat {
    pub body: Rgba,
    pub head: Rgba,
    pub marking: Rgba,
}

/// Colours animals as one view does.
pub struct Palette<'w> {
    animals: AnimalColumns<'w>,
    colouring: Colouring,
    taxonomy: &'w Taxonomy<Genome>,
    viewport: &'w Viewport,
}

impl<'w> Palette<'w> {
    pub fn new(world: &'w World, viewport: &'w Viewport) -> Self {
        let colouring = colourings().nth(viewport.view).unwrap_or(Colouring::Natural);
        Self { animals: AnimalColumns::of(world), colouring, taxonomy: world.resource(), viewport }
    }

    /// Whether colours mean nothing. Where they do, all else steps back.
    pub fn is_natural(&self) -> bool {
        self.colouring == Colouring::Natural
    }

    #[inline]
    pub fn body(&self, row: Row<Animal>) -> Rgba {
        let (genome, vitals, biography) =
            (&self.animals.genomes[row], &self.animals.vitals[row], &self.animals.biographies[row]);
        let colour = match self.colouring {
            Colouring::Natural => body_pigment(genome),
            Colouring::Diet => biography.diet.shares().map_or(BLANK, diet_colour),
            Colouring::Energy => Rgba::on_scale(View::ENERGY, vitals.fullness()),
            Colouring::Age => Rgba::on_scale(View::AGE, vitals.age as f32 / vitals.needs.life_span as f32),
            Colouring::Species => self.taxonomy.get(biography.species).colour(),
            Colouring::Gene(gene) if gene.acts_in(genome.role) => Rgba::on_scale(GENE, genome.share(gene)),
            Colouring::Gene(_) => BLANK,
        };
        self.viewport.light(biography.species, colour)
    }

    pub fn coat(&self, row: Row<Animal>) -> Coat {
        use Gene::*;
        let (genome, body) = (&self.animals.genomes[row], self.body(row));
        if !self.is_natural() {
            return Coat { body, head: body.mix(Rgba::WHITE, 0.12), marking: Rgba::BLACK.with_opacity(0.15) };
        }
        let lit = |genes| self.viewport.light(self.animals.biographies[row].species, pigment(genome, genes));
        Coat {
            body,
            head: lit([HeadRed, HeadGreen, HeadBlue]).mix(body, 0.3),
            marking: lit([PatternRed, PatternGreen, PatternBlue]).with_opacity(genome.get(PatternOpacity)),
        }
    }
}

pub fn body_pigment(genome: &Genome) -> Rgba {
    pigment(genome, [Gene::BodyRed, Gene::BodyGreen, Gene::BodyBlue])
}

/// The colour of three genes, made bright enough to show on the dark ground.
#[inline]
fn pigment(genome: &Genome, genes: [Gene; 3]) -> Rgba {
    let raw = Vec3::from(genes.map(|gene| genome.share(gene))) + 0.02;
    let hue = raw / raw.max_element();
    let vivid = (hue * hue).lerp(hue, 0.3).lerp(Vec3::ONE, 0.12) * (0.82 + 0.17 * raw.max_element());
    Rgba((vivid.extend(1.0) * 255.0).to_array().map(|channel| channel as u8))
}

fn diet_colour(shares: [f32; 4]) -> Rgba {
    let (mut colour, mut total) = (BLANK, 0.0);
    for ((source, _), share) in DIET.into_iter().zip(shares).filter(|(_, share)| *share > 0.0) {
        total += share;
        colour = colour.mix(source, share / total);
    }
    colour
}
