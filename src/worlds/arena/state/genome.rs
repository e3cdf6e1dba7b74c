//! Genes, and the genome as a value that stands alone.

use super::*;
use crate::error::excerpt;

pub const MAX_GENES: u16 = u16::MAX;
/// The size of the strongest weight.
pub const FULL_WEIGHT: f32 = 32_768.0;

/// One synapse: a byte for its source, a byte for its target, and a signed weight.
///
/// The lowest bit of each byte is set for a sensor or an action, and clear for an inner neuron.
/// The other seven are its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Gene(pub u32);

impl Gene {
    pub fn new(source: u8, target: u8, weight: i16) -> Self {
        Self(u32::from(source) | u32::from(target) << 8 | u32::from(weight as u16) << 16)
    }

    #[inline]
    pub fn source(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn target(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline]
    pub fn weight(self) -> i16 {
        (self.0 >> 16) as i16
    }
}

/// A list of genes, written with eight hexadecimal digits each.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Genome(pub Box<[Gene]>);

impl Genome {
    pub fn check(&self) -> Result<(), Error> {
        let length = self.0.len();
        ensure!((1..=MAX_GENES.into()).contains(&length), "the genome has {length} genes; it takes 1 to {MAX_GENES}");
        Ok(())
    }
}

impl From<Genome> for String {
    fn from(genome: Genome) -> Self {
        let digit = |gene: &Gene, place: u32| b"0123456789abcdef"[(gene.0 >> (28 - 4 * place) & 15) as usize];
        let digits = genome.0.iter().flat_map(|gene| [0, 1, 2, 3, 4, 5, 6, 7].map(|place| digit(gene, place)));
        Self::from_utf8(digits.collect()).expect("digits are text")
    }
}

impl TryFrom<String> for Genome {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        let gene = |digits: &[u8]| {
            let gene = digits.iter().try_fold(0, |bits, &digit| Some(bits << 4 | char::from(digit).to_digit(16)?));
            gene.filter(|_| digits.len() == 8).map(Gene)
        };
        let genes = text.as_bytes().chunks(8).map(gene).collect::<Option<_>>();
        genes
            .map(Self)
            .ok_or_else(|| format!("`{}` is not a genome of eight hexadecimal digits a gene", excerpt(&text)).into())
    }
}

impl Genotype for Genome {
    // Which sensor or action a number names depends on the scene, so here they stay numbers.
    fn genes(&self) -> Vec<Fact> {
        let end = |byte: u8, outer| format!("{} {}", if byte & 1 == 1 { outer } else { "neuron" }, byte >> 1);
        let describe = |gene: &Gene| {
            let name = format!("{} to {}", end(gene.source(), "sensor"), end(gene.target(), "action"));
            Fact::new(name, format!("{:+.1}% of full weight", 100.0 * f32::from(gene.weight()) / FULL_WEIGHT))
        };
        self.0.iter().map(describe).collect()
    }

    fn role(&self) -> &'static str {
        "creatures"
    }
}
