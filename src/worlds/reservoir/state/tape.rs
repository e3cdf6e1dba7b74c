//! A genome as a value that stands alone, for saves and species.

use super::*;

/// A genome, written with one character for each gene.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Tape(pub Box<[u8]>);

const LETTERS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";
/// Genes past the end of [`LETTERS`] are the Latin letters from U+0140 to U+01FF.
const HIGH_GENE_OFFSET: u32 = 0x100;

impl From<Tape> for String {
    fn from(tape: Tape) -> Self {
        let letter = |&gene: &u8| match LETTERS.get(usize::from(gene)) {
            Some(&letter) => Some(char::from(letter)),
            None => char::from_u32(HIGH_GENE_OFFSET + u32::from(gene)),
        };
        let mut text = Self::with_capacity(tape.0.len());
        text.extend(tape.0.iter().filter_map(letter));
        text
    }
}

impl TryFrom<String> for Tape {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        let gene = |letter: char| match letter {
            '0'..='9' => Ok(letter as u8 - b'0'),
            'a'..='z' => Ok(letter as u8 - b'a' + 10),
            'A'..='Z' => Ok(letter as u8 - b'A' + 36),
            '-' => Ok(62),
            '_' => Ok(63),
            '\u{140}'..='\u{1FF}' => Ok((u32::from(letter) - HIGH_GENE_OFFSET) as u8),
            _ => Err(format!("{letter:?} in a genome stands for no gene")),
        };
        let mut genes = Vec::with_capacity(text.len());
        for letter in text.chars() {
            genes.push(gene(letter)?);
        }
        Ok(Self(genes.into()))
    }
}

impl Tape {
    pub fn check(&self, params: &Params) -> Result<(), Error> {
        let length = params.genome_length;
        ensure!(self.0.len() == usize::from(length), "the genome has {} genes, and not {length}", self.0.len());
        ensure!(self.0.iter().all(|&gene| u16::from(gene) < length), "the genome has a gene over {}", length - 1);
        Ok(())
    }
}

impl Genotype for Tape {
    fn genes(&self) -> Vec<Fact> {
        let describe = |(place, &gene): (usize, &u8)| match Opcode::of(gene) {
            Opcode::Jump => Fact::new(format!("Gene {place}"), format!("jump {gene}")),
            command => Fact::new(format!("Gene {place}"), command),
        };
        self.0.iter().enumerate().map(describe).collect()
    }

    fn role(&self) -> &'static str {
        "cells"
    }
}
