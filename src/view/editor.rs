//! The genome editor, as a world sees it.

use std::ops::RangeInclusive;

use super::Section;

/// The controls that a world lays its genome editor out with, from top to bottom.
pub trait GenomeEditor {
    /// Shows a part of a card, and gives the index of the chip, reflex or edge that was just clicked.
    fn section(&mut self, section: &Section) -> Option<usize>;

    /// A sentence in small print.
    fn note(&mut self, text: &str);

    /// A number. It changes only when the user changes it.
    fn slider(&mut self, name: &str, value: &mut f32, range: RangeInclusive<f32>);

    /// A whole number. It changes only when the user changes it.
    fn whole(&mut self, name: &str, value: &mut u8, range: RangeInclusive<u8>);

    /// A choice between options, which gives the index of one that was just picked.
    fn choice(&mut self, name: &str, current: &str, options: &[String]) -> Option<usize>;

    /// A row of buttons, which gives the index of one that was just clicked.
    fn buttons(&mut self, texts: &[&str]) -> Option<usize>;
}
