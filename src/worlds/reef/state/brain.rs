//! Neurons, the links between them, and one beat of thought.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use strum::EnumCount;

use super::*;

pub const MOST_EYES: usize = 4;
pub const MOST_HIDDEN: usize = 8;

/// What a body tells its brain.
#[derive(Clone, Copy, Debug, PartialEq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Sense {
    /// Always 1.
    Bias,
    /// The algae in its plot, from 0 to 1.
    AlgaeHere,
    /// As a share of a full store.
    Energy,
    /// As a share of a full one.
    Stomach,
    /// 1 when it is hurt, and then fading.
    Pain,
    /// The share of its adult size that it has yet to grow.
    Youth,
    /// A triangle wave from -1 to 1.
    Clock,
    /// 1 if the animal in reach of its jaw is kin.
    KinInJaw,
}

/// What an eye tells apart.
#[derive(Clone, Copy, Debug, PartialEq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Sight {
    Kin,
    Stranger,
    /// An animal with much more jaw than the viewer.
    Armed,
    Meat,
    /// Algae, and the glow of lanterns.
    Algae,
    /// All the kin in view. Its nearness is how many they are, and its side is the one that they head for.
    School,
}

/// What an eye says of a [`Sight`]. Both are 0 with none in view.
#[derive(Clone, Copy, Debug, PartialEq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Aspect {
    /// From 0 at the end of its range to 1. For algae, how much there is.
    Near,
    /// The sine of the bearing. It is positive on the side to which a positive turn leads.
    Side,
}

#[derive(Clone, Copy, Debug, PartialEq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Output {
    /// From 0 to 1.
    Thrust,
    /// From -1 to 1.
    Turn,
    /// From 0 to 1. It needs a jet.
    Burst,
    /// At 0.5 or more, the jaw does not bite.
    Hold,
}

/// The number of a neuron: first the senses, then the eyes' inputs, the hidden neurons and the outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Neuron(u8);

/// What a [`Neuron`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NeuronKind {
    Sense(Sense),
    Eye(u8, Sight, Aspect),
    Hidden(u8),
    Output(Output),
}

const PER_EYE: usize = Sight::COUNT * Aspect::COUNT;
const FIRST_HIDDEN: usize = Sense::COUNT + MOST_EYES * PER_EYE;
const FIRST_OUTPUT: usize = FIRST_HIDDEN + MOST_HIDDEN;
const NEURONS: usize = FIRST_OUTPUT + Output::COUNT;

impl Neuron {
    pub const fn sense(sense: Sense) -> Self {
        Self(sense as u8)
    }

    #[inline(always)]
    pub const fn eye(eye: u8, sight: Sight, aspect: Aspect) -> Self {
        Self((Sense::COUNT + eye as usize * PER_EYE + sight as usize * Aspect::COUNT + aspect as usize) as u8)
    }

    pub const fn hidden(number: u8) -> Self {
        Self(FIRST_HIDDEN as u8 + number)
    }

    pub const fn output(output: Output) -> Self {
        Self(FIRST_OUTPUT as u8 + output as u8)
    }

    /// Every neuron that any brain can have.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..NEURONS as u8).map(Self)
    }

    /// Whether there is one with this number, which a file may get wrong.
    pub fn exists(self) -> bool {
        usize::from(self.0) < NEURONS
    }

    pub fn kind(self) -> NeuronKind {
        match usize::from(self.0) {
            number @ ..Sense::COUNT => NeuronKind::Sense(Sense::VARIANTS[number]),
            number @ ..FIRST_HIDDEN => {
                let (eye, input) = ((number - Sense::COUNT) / PER_EYE, (number - Sense::COUNT) % PER_EYE);
                let (sight, aspect) = (Sight::VARIANTS[input / Aspect::COUNT], Aspect::VARIANTS[input % Aspect::COUNT]);
                NeuronKind::Eye(eye as u8, sight, aspect)
            }
            number @ ..FIRST_OUTPUT => NeuronKind::Hidden((number - FIRST_HIDDEN) as u8),
            number => NeuronKind::Output(Output::VARIANTS[number - FIRST_OUTPUT]),
        }
    }

    /// The eye that it is an input of, if any.
    pub fn of_eye(self) -> Option<u8> {
        if let NeuronKind::Eye(eye, ..) = self.kind() { Some(eye) } else { None }
    }

    pub fn is_of_school(self) -> bool {
        matches!(self.kind(), NeuronKind::Eye(_, Sight::School, _))
    }

    pub fn is_input(self) -> bool {
        usize::from(self.0) < FIRST_HIDDEN
    }

    pub fn is_output(self) -> bool {
        usize::from(self.0) >= FIRST_OUTPUT
    }
}

/// Its name in a genome's text: `bias`, `eye1.algae.side`, `hidden1`, `turn`.
impl fmt::Display for Neuron {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.kind() {
            NeuronKind::Sense(sense) => out.write_str(sense.into()),
            NeuronKind::Eye(eye, sight, aspect) => {
                write!(out, "eye{}.{}.{}", eye + 1, <&str>::from(sight), <&str>::from(aspect))
            }
            NeuronKind::Hidden(number) => write!(out, "hidden{}", number + 1),
            NeuronKind::Output(output) => out.write_str(output.into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// An input or a hidden neuron.
    pub from: Neuron,
    /// A hidden neuron or an output.
    pub to: Neuron,
    pub weight: f32,
}

impl Link {
    pub fn new(from: Neuron, to: Neuron, weight: f32) -> Self {
        Self { from, to, weight }
    }
}

/// The values of the hidden neurons, which last from one beat to the next.
pub type Memory = [f32; MOST_HIDDEN];

/// The value of every neuron. A [`Neuron`] indexes it.
#[derive(Clone, Debug)]
pub struct Activity([f32; NEURONS]);

impl Activity {
    /// That of a brain that has these memories, and senses nothing but its bias.
    #[inline(always)]
    pub fn remembering(memory: Memory) -> Self {
        let mut activity = Self([0.0; _]);
        activity.0[FIRST_HIDDEN..FIRST_OUTPUT].copy_from_slice(&memory);
        activity[Neuron::sense(Sense::Bias)] = 1.0;
        activity
    }

    #[inline(always)]
    pub fn memory(&self) -> Memory {
        std::array::from_fn(|number| self.0[FIRST_HIDDEN + number])
    }

    #[inline(always)]
    pub fn output(&self, output: Output) -> f32 {
        self[Neuron::output(output)]
    }

    /// Hidden neurons read the inputs and their own last values. Outputs read the inputs and the new ones.
    ///
    /// The links into hidden neurons have to come first, as they do in a genome.
    #[inline(always)]
    pub fn think(&mut self, links: &[Link]) {
        let (inner, outer) = links.split_at(links.iter().take_while(|link| !link.to.is_output()).count());
        let mut sums = [0f32; MOST_HIDDEN];
        for link in inner {
            sums[(usize::from(link.to.0) - FIRST_HIDDEN) % MOST_HIDDEN] += self[link.from] * link.weight;
        }
        self.0[FIRST_HIDDEN..FIRST_OUTPUT].copy_from_slice(&sums.map(|sum| sum.clamp(-1.0, 1.0)));
        self.0[FIRST_OUTPUT..NEURONS].fill(0.0);
        for link in outer {
            self[link.to] += self[link.from] * link.weight;
        }
        for &output in Output::VARIANTS {
            let least = if output == Output::Turn { -1.0 } else { 0.0 };
            self[Neuron::output(output)] = self.output(output).clamp(least, 1.0);
        }
    }
}

impl Index<Neuron> for Activity {
    type Output = f32;

    #[inline(always)]
    fn index(&self, neuron: Neuron) -> &f32 {
        &self.0[usize::from(neuron.0)]
    }
}

impl IndexMut<Neuron> for Activity {
    #[inline(always)]
    fn index_mut(&mut self, neuron: Neuron) -> &mut f32 {
        &mut self.0[usize::from(neuron.0)]
    }
}
