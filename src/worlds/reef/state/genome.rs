//! An animal's genes: a few numbers, a list of parts and a list of links.

use std::ops::RangeInclusive;

use super::*;

pub const MOST_PARTS: usize = 16;
pub const MOST_LINKS: usize = 64;

pub const SIZES: RangeInclusive<f32> = 0.3..=8.0;
pub const GIFTS: RangeInclusive<f32> = 0.1..=1.0;
/// Of the gut, and of each channel of the colour.
pub const SHARES: RangeInclusive<f32> = 0.0..=1.0;
pub const ANGLES: RangeInclusive<f32> = 0.0..=180.0;
pub const PART_SIZES: RangeInclusive<f32> = 0.3..=2.0;
pub const WEIGHTS: RangeInclusive<f32> = -8.0..=8.0;

/// Whoever changes one calls [`Self::tidy`] afterward.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Genome {
    /// The trunk of an adult.
    pub size: f32,
    /// From 0, which digests plants best, to 1, which digests only meat.
    pub gut: f32,
    /// The share of its energy that a bud gets.
    pub gift: f32,
    /// Red, green and blue. It drifts, and tells kin from strangers.
    pub colour: [f32; 3],
    pub parts: Vec<Part>,
    /// In the order of their targets.
    pub links: Vec<Link>,
}

impl Genome {
    /// The small grazer that every run starts from.
    pub fn ancestor() -> Self {
        let parts = [(PartKind::Filter, 0.0), (PartKind::Eye, 34.0), (PartKind::Tail, 180.0)];
        let parts = parts.map(|(kind, angle)| Part::new(kind, angle, 0.7)).to_vec();
        Self { size: 1.0, gut: 0.0, gift: 0.5, colour: [0.5; 3], parts, links: Vec::new() }.with_first_brain()
    }

    /// The same body with the ancestor's brain: swim, slow down on algae, and turn toward them with the foremost eye.
    pub fn with_first_brain(self) -> Self {
        let [thrust, turn] = [Output::Thrust, Output::Turn].map(Neuron::output);
        let swim = [(Sense::Bias, 0.6), (Sense::AlgaeHere, -0.5)];
        let swim = swim.map(|(sense, weight)| Link::new(Neuron::sense(sense), thrust, weight));
        let foremost = self.parts_of(PartKind::Eye).min_by(|a, b| a.angle.total_cmp(&b.angle));
        let steer = foremost.map(|part| Link::new(Neuron::eye(part.eye, Sight::Algae, Aspect::Side), turn, 2.0));
        Self { links: swim.into_iter().chain(steer).collect(), ..self }
    }

    pub fn parts_of(&self, kind: PartKind) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().filter(move |part| part.kind == kind)
    }

    pub fn has(&self, kind: PartKind) -> bool {
        self.parts_of(kind).next().is_some()
    }

    /// The summed sizes of its parts of one kind.
    pub fn total(&self, kind: PartKind) -> f32 {
        self.parts_of(kind).fold(0.0, |sum, part| sum + part.size)
    }

    pub fn is_armoured(&self) -> bool {
        self.has(PartKind::Shell) || self.has(PartKind::Spine)
    }

    /// The way of life that its body suits. How an animal does live is told by its [`super::Diet`].
    pub fn built_for(&self) -> WayOfLife {
        match (self.has(PartKind::Jaw), self.has(PartKind::Frond)) {
            (true, _) => WayOfLife::Hunter,
            (false, true) => WayOfLife::Basker,
            (false, false) => WayOfLife::Grazer,
        }
    }

    pub fn has_eye(&self, number: u8) -> bool {
        self.parts_of(PartKind::Eye).any(|part| part.eye == number)
    }

    /// Adds a part if there is room, and gives it as it was added: an eye gets the first number that is free.
    pub fn add_part(&mut self, part: Part) -> Option<Part> {
        let eye = if part.kind == PartKind::Eye { (0..MOST_EYES as u8).find(|&eye| !self.has_eye(eye))? } else { 0 };
        (self.parts.len() < MOST_PARTS).then_some(Part { eye, ..part }).inspect(|&part| self.parts.push(part))
    }

    /// The hidden neurons that a link leads to.
    pub fn hidden(&self) -> impl Iterator<Item = Neuron> + Clone {
        (0..MOST_HIDDEN as u8).map(Neuron::hidden).filter(|&neuron| self.links.iter().any(|link| link.to == neuron))
    }

    /// A hidden neuron that no link touches.
    pub fn spare_hidden(&self) -> Option<Neuron> {
        let is_spare = |&neuron: &Neuron| self.links.iter().all(|link| link.to != neuron && link.from != neuron);
        (0..MOST_HIDDEN as u8).map(Neuron::hidden).find(is_spare)
    }

    /// Whether this body feeds an input, or obeys an output.
    pub fn can_use(&self, neuron: Neuron) -> bool {
        match neuron.kind() {
            NeuronKind::Eye(eye, ..) => self.has_eye(eye),
            NeuronKind::Output(Output::Burst) => self.has(PartKind::Jet),
            NeuronKind::Output(Output::Hold) => self.has(PartKind::Jaw),
            _ => true,
        }
    }

    /// The neurons that a new link can start from.
    pub fn sources(&self) -> impl Iterator<Item = Neuron> + Clone {
        Neuron::all().filter(|&neuron| neuron.is_input() && self.can_use(neuron)).chain(self.hidden())
    }

    /// The neurons that a new link can lead to.
    pub fn targets(&self) -> impl Iterator<Item = Neuron> + Clone {
        Neuron::all().filter(|&neuron| neuron.is_output() && self.can_use(neuron)).chain(self.hidden())
    }

    /// All that its brain makes of these inputs in one beat, with no memories. Inputs that are left out are 0.
    pub fn respond(&self, inputs: impl IntoIterator<Item = (Neuron, f32)>) -> Activity {
        let mut activity = Activity::remembering(Memory::default());
        inputs.into_iter().for_each(|(neuron, value)| activity[neuron] = value);
        activity.think(&self.links);
        activity
    }

    /// The same for a fed animal in thin algae, which is shown these besides.
    pub fn shown(&self, inputs: impl IntoIterator<Item = (Neuron, f32)>) -> Activity {
        let felt = [(Sense::AlgaeHere, 0.2), (Sense::Energy, 0.6)].map(|(sense, it)| (Neuron::sense(sense), it));
        self.respond(felt.into_iter().chain(inputs))
    }

    /// How much it turns toward one thing that shows off to one side, in each of its eyes: from -1, away, to 1.
    pub fn turns(&self, sight: Sight) -> impl Iterator<Item = f32> {
        let turn = move |eye, side| {
            let seen =
                [(Aspect::Near, 0.5), (Aspect::Side, side)].map(|(aspect, it)| (Neuron::eye(eye, sight, aspect), it));
            self.shown(seen).output(Output::Turn)
        };
        self.parts_of(PartKind::Eye).map(move |part| 0.5 * (turn(part.eye, 0.7) - turn(part.eye, -0.7)))
    }

    /// Whether it turns the way that the kin in its view head.
    pub fn follows_kin(&self) -> bool {
        self.turns(Sight::School).any(|turn| turn > 0.25)
    }

    pub fn turns_from(&self, sight: Sight) -> bool {
        self.turns(sight).any(|turn| turn < -0.25)
    }

    /// Brings each number into its range and to few decimal places, drops the links of lost eyes and those past
    /// [`MOST_LINKS`], and puts the rest in order.
    pub fn tidy(&mut self) {
        fn fit(value: &mut f32, range: RangeInclusive<f32>, steps: f32) {
            // Adding 0 turns -0 into 0.
            *value = (value.clamp(*range.start(), *range.end()) * steps).round_ties_even() / steps + 0.0;
        }
        fit(&mut self.size, SIZES, 1000.0);
        fit(&mut self.gut, SHARES, 1000.0);
        fit(&mut self.gift, GIFTS, 1000.0);
        self.colour.iter_mut().for_each(|channel| fit(channel, SHARES, 1000.0));
        for part in &mut self.parts {
            fit(&mut part.angle, ANGLES, 1.0);
            fit(&mut part.size, PART_SIZES, 100.0);
        }
        let eyes: [bool; MOST_EYES] = std::array::from_fn(|eye| self.has_eye(eye as u8));
        self.links.retain(|link| link.from.of_eye().is_none_or(|eye| eyes[usize::from(eye)]));
        self.links.truncate(MOST_LINKS);
        self.links.iter_mut().for_each(|link| fit(&mut link.weight, WEIGHTS, 100.0));
        self.links.sort_by_key(|link| link.to);
    }
}

/// The sum of the differences of two colours' channels.
#[inline(always)]
pub fn unlikeness(a: [f32; 3], b: [f32; 3]) -> f32 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs() + (a[2] - b[2]).abs()
}

impl Genotype for Genome {
    fn genes(&self) -> Vec<Fact> {
        let [red, green, blue] = self.colour;
        let numbers = [("size", self.size), ("gut", self.gut), ("gift", self.gift)];
        let numbers = numbers.into_iter().map(|(name, value)| Fact::new(name, format!("{value:.2}")));
        let colour = Fact::new("colour", format!("{red:.2}, {green:.2}, {blue:.2}"));
        let parts = self.parts.iter().map(|it| Fact::new(it.kind.name(), format!("{:.2} at {}°", it.size, it.angle)));
        let links =
            self.links.iter().map(|it| Fact::new(format!("{} > {}", it.from, it.to), format!("{:.2}", it.weight)));
        numbers.chain([colour]).chain(parts).chain(links).collect()
    }

    fn role(&self) -> &'static str {
        self.built_for().plural()
    }
}
