//! The ways of colouring a world, and those that all worlds share.

use super::Rgba;

/// One way of colouring a world.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// Its name, which `--view` takes too.
    pub name: String,
    /// What the colours show, in a short sentence.
    pub help: String,
    /// The key to the colours.
    pub legend: Vec<Legend>,
}

/// One entry in the key of a [`View`].
#[derive(Clone, Debug, PartialEq)]
pub enum Legend {
    /// One colour and its meaning.
    Swatch(Rgba, &'static str),
    /// Evenly spaced colours, and the meaning of the first and of the last.
    Scale(Vec<Rgba>, String, String),
}

impl Legend {
    /// Evenly spaced colours, from `low` to `high`.
    pub fn scale(stops: &[Rgba], low: &str, high: &str) -> Self {
        Self::Scale(stops.to_vec(), low.into(), high.into())
    }
}

impl View {
    /// The colours from starving to full.
    pub const ENERGY: &[Rgba] = &[Rgba::hex(0x6A4CE0), Rgba::hex(0xF0648C), Rgba::hex(0xFFF08A)];
    /// The colours from newborn to old.
    pub const AGE: &[Rgba] = &[Rgba::hex(0x5CE1FF), Rgba::hex(0xF2E6B6), Rgba::hex(0xFF6A3D)];

    /// A view with its key.
    pub fn new(name: &str, help: &str, legend: impl IntoIterator<Item = Legend>) -> Self {
        Self { name: name.into(), help: help.into(), legend: legend.into_iter().collect() }
    }

    /// The view in the colours of [`Self::ENERGY`].
    pub fn energy() -> Self {
        Self::new("Energy", "How well fed each one is.", [Legend::scale(Self::ENERGY, "starving", "full")])
    }

    /// The view in the colours of [`Self::AGE`], which end at `old`.
    pub fn age(old: &str) -> Self {
        Self::new("Age", "How long each one has lived.", [Legend::scale(Self::AGE, "newborn", old)])
    }

    /// The view in the colours of species.
    pub fn species() -> Self {
        Self::new("Species", "Each species has a colour, near that of the one it split from.", [])
    }

    /// The same view, with more in its key.
    pub fn with(mut self, more: impl IntoIterator<Item = Legend>) -> Self {
        self.legend.extend(more);
        self
    }
}
