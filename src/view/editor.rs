//! The genome editor, as a world sees it.

use std::ops::RangeInclusive;

use super::{Graph, Portion, Rgba, Section};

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

    /// The genome's portrait with a handle for each part, over a palette of parts to drag onto it.
    fn body(&mut self, board: &BodyBoard) -> Option<BodyChange>;

    /// A network in which a drag from one node to another makes an edge. The first column takes none,
    /// and the last gives none.
    fn wiring(&mut self, graph: &Graph) -> Option<WiringChange>;

    /// A bar that is shared among some amounts, with its key.
    fn portions(&mut self, portions: &[Portion]);

    /// Puts what follows in a second column, beside the first.
    fn second_column(&mut self);
}

/// A symmetric body whose parts can be dragged. Its portrait has it in the middle, facing right.
#[derive(Clone, Debug, PartialEq)]
pub struct BodyBoard {
    /// The kinds of part that there are.
    pub kinds: Vec<PaletteEntry>,
    /// The parts that it has.
    pub parts: Vec<BodyPart>,
    /// The sizes that a part can have.
    pub sizes: RangeInclusive<f32>,
    /// The index of a part that stands out from the rest.
    pub marked: Option<usize>,
}

/// One entry in the palette of a [`BodyBoard`].
#[derive(Clone, Debug, PartialEq)]
pub struct PaletteEntry {
    /// Its name.
    pub name: String,
    /// What it does and costs, shown on hover.
    pub help: String,
    /// Its colour.
    pub colour: Rgba,
    /// The part that a click on it adds, unless the body can take no more of this kind.
    pub usual: Option<BodyPart>,
}

/// A mirrored pair of parts on a [`BodyBoard`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyPart {
    /// The index of its kind.
    pub kind: usize,
    /// Radians from the nose, 0 to π.
    pub angle: f32,
    /// Its size.
    pub size: f32,
}

/// What the user has just done on a [`BodyBoard`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BodyChange {
    /// Has put a new part on.
    Add(BodyPart),
    /// Has clicked the part with this index.
    Choose(usize),
    /// Has dragged the part with this index to another angle or size.
    Move(usize, BodyPart),
    /// Has dragged it off.
    Remove(usize),
}

/// What the user has just done to a network.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WiringChange {
    /// Has dragged between two nodes: the indexes of the source and of the target.
    Connect(usize, usize),
    /// Has clicked the edge with this index.
    Choose(usize),
}
