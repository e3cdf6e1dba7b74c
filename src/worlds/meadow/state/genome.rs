//! An animal's genes, and their text: `prey SPD=2.7 SIZ=5.2 ...`.

use std::{fmt, str::FromStr};

use serde::{Deserializer, Serializer, de::Error as _};
use strum::EnumCount;

use super::*;
use crate::error::{excerpt, suggestion};

/// Every gene is always within its range.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Genome {
    pub role: Role,
    /// Each gene in its smallest steps.
    steps: [i16; Gene::COUNT],
}

impl Genome {
    /// The table's founder genes, with these changes.
    pub fn with(role: Role, changes: &[GeneValue]) -> Self {
        let mut genome = Self { role, ..Self::default() };
        for &gene in Gene::VARIANTS {
            genome.set(gene, gene.spec().founders[role as usize]);
        }
        for &GeneValue(gene, value) in changes.iter().filter(|setting| setting.0.acts_in(role)) {
            genome.set(gene, value);
        }
        genome
    }

    #[inline]
    pub fn get(&self, gene: Gene) -> f32 {
        f32::from(self.steps[gene as usize]) / gene.spec().steps()
    }

    /// A gene in its smallest steps.
    #[inline]
    pub fn steps(&self, gene: Gene) -> i16 {
        self.steps[gene as usize]
    }

    /// Where a gene is in its range, from 0 to 1.
    #[inline]
    pub fn share(&self, gene: Gene) -> f32 {
        (self.get(gene) - gene.spec().least) / gene.spec().span()
    }

    /// Sets a gene to the nearest value that it can have.
    pub fn set(&mut self, gene: Gene, value: f32) {
        let spec = gene.spec();
        self.steps[gene as usize] = (value.clamp(spec.least, spec.most) * spec.steps()).round_ties_even() as i16;
    }

    /// A gene's value with all its decimal places.
    pub fn text(&self, gene: Gene) -> String {
        format!("{:.*}", usize::from(gene.spec().decimals), self.get(gene))
    }

    /// A gene's name, value and unit.
    pub fn fact(&self, gene: Gene) -> Fact {
        let spec = gene.spec();
        Fact::new(format!("{} {}", spec.acronym, spec.name), format!("{} {}", self.text(gene), spec.unit).trim_end())
    }
}

/// What a vacant entity holds.
impl Default for Genome {
    fn default() -> Self {
        Self { role: Role::Prey, steps: [0; Gene::COUNT] }
    }
}

impl Genotype for Genome {
    fn genes(&self) -> Vec<Fact> {
        Gene::of(self.role).map(|gene| self.fact(gene)).collect()
    }

    fn role(&self) -> &'static str {
        match self.role {
            Role::Prey => "prey",
            Role::Predator => "predators",
        }
    }
}

impl fmt::Display for Genome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.role.name())?;
        Gene::of(self.role).try_for_each(|gene| write!(out, " {}", GeneValue(gene, self.get(gene))))
    }
}

/// Genes that the text leaves out have the table's founder values.
impl FromStr for Genome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim_start();
        let (first, mut rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let role = Role::BOTH.into_iter().find(|role| role.name().eq_ignore_ascii_case(first));
        let role =
            role.ok_or_else(|| format!("a genome starts with `prey` or `predator`, not `{}`", excerpt(first)))?;
        let mut settings = Vec::<GeneValue>::with_capacity(Gene::COUNT);
        while !rest.trim_start().is_empty() {
            let (setting, after) = GeneValue::read(rest)?;
            settings.push(setting);
            rest = after;
        }
        GeneValue::check_all(&settings, role)?;
        Ok(Self::with(role, &settings))
    }
}

impl Serialize for Genome {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        // Hashing and packing have no use for the words.
        if to.is_human_readable() { to.collect_str(self) } else { (self.role as u8, &self.steps[..]).serialize(to) }
    }
}

impl<'de> Deserialize<'de> for Genome {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return String::deserialize(from)?.parse().map_err(D::Error::custom);
        }
        let (role, steps) = <(u8, Vec<i16>)>::deserialize(from)?;
        let genome =
            Role::BOTH.get(usize::from(role)).zip(steps.try_into().ok()).map(|(&role, steps)| Self { role, steps });
        let is_in_range = |genome: &Self| Gene::VARIANTS.iter().all(|&gene| (0.0..=1.0).contains(&genome.share(gene)));
        genome.filter(is_in_range).ok_or_else(|| D::Error::custom("these are not the genes of an animal"))
    }
}

/// One gene and a value within its range: `SPD=2.7`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct GeneValue(pub Gene, pub f32);

impl GeneValue {
    /// Checks that each of them would have an effect on a genome.
    pub fn check_all(settings: &[Self], role: Role) -> Result<(), Error> {
        let mut given = [false; Gene::COUNT];
        settings.iter().try_for_each(|&Self(gene, _)| {
            let acronym = gene.spec().acronym;
            ensure!(gene.acts_in(role), "a {} genome has no gene `{acronym}`", role.name());
            ensure!(!std::mem::replace(&mut given[gene as usize], true), "the gene `{acronym}` is given twice");
            Ok(())
        })
    }

    /// Reads one from the start of a text, and gives the rest of the text too.
    fn read(text: &str) -> Result<(Self, &str), Error> {
        let (name, rest) = text
            .split_once('=')
            .ok_or_else(|| format!("`{}` is not a gene such as `SPD=2.7`", excerpt(text.trim())))?;
        let (name, rest) = (name.trim(), rest.trim_start());
        let (number, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let Some(&gene) = Gene::VARIANTS.iter().find(|gene| gene.spec().acronym.eq_ignore_ascii_case(name)) else {
            let acronyms = Gene::VARIANTS.iter().map(|gene| gene.spec().acronym);
            return Err(format!("there is no gene `{}`{}", excerpt(name), suggestion(name, acronyms)).into());
        };
        let spec = gene.spec();
        match number.trim_end_matches(',').parse() {
            Ok(value) if (spec.least..=spec.most).contains(&value) => Ok((Self(gene, value), rest)),
            _ => {
                let (GeneSpec { acronym, name, least, most, .. }, number) = (spec, excerpt(number));
                Err(format!("the gene `{acronym}` ({name}) cannot be `{number}`: it takes {least} to {most}").into())
            }
        }
    }
}

impl fmt::Display for GeneValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.0.spec().acronym, self.1)
    }
}

impl From<GeneValue> for String {
    fn from(setting: GeneValue) -> Self {
        setting.to_string()
    }
}

impl TryFrom<String> for GeneValue {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        let (setting, rest) = Self::read(&text)?;
        ensure!(rest.trim().is_empty(), "give each gene its own quotes, as in [\"SPD=1.5\", \"FVR=30\"]");
        Ok(setting)
    }
}
