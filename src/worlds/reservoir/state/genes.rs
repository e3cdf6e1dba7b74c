//! What genes stand for, and the arithmetic of tapes of them.

use strum::{Display, FromRepr};

use super::*;

/// The command that a gene gives when the counter reaches it. Each has the number of its gene.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Display, FromRepr)]
#[strum(serialize_all = "title_case")]
#[repr(u8)]
pub enum Opcode {
    Idle,
    Turn,
    Move,
    Photosynthesise,
    UseMinerals,
    Eat,
    Bud,
    Mutate,
    Share,
    Touch,
    CompareEnergy,
    CompareDepth,
    CompareLight,
    CompareMinerals,
    CompareStore,
    /// This gene and every higher one.
    Jump,
}

impl Opcode {
    #[inline]
    pub fn of(gene: u8) -> Self {
        Self::from_repr(gene).unwrap_or(Self::Jump)
    }

    /// Whether it does anything but move the counter by a fixed amount.
    pub fn acts(self, params: &Params) -> bool {
        match self {
            Self::Idle => params.idle_ends_turn,
            Self::Turn => params.can_turn,
            Self::Move => params.can_move,
            Self::Photosynthesise => params.can_photosynthesise,
            Self::UseMinerals => params.can_use_minerals,
            Self::Eat => params.can_eat,
            Self::Bud => params.can_bud,
            Self::Mutate => params.can_mutate,
            Self::Share => params.can_share,
            Self::Touch => params.can_touch,
            Self::CompareEnergy => params.can_compare_energy,
            Self::CompareDepth => params.can_compare_depth,
            Self::CompareLight => params.can_compare_light,
            Self::CompareMinerals => params.can_compare_minerals,
            Self::CompareStore => params.can_compare_store,
            Self::Jump => false,
        }
    }
}

/// A cell's hold on a tape of genes in the [`super::TapeStore`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TapeId(pub(super) u32);

impl Default for TapeId {
    fn default() -> Self {
        Self::NONE
    }
}

impl TapeId {
    /// What all but a living cell has.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The number of genes in which two tapes, of a length that is a multiple of 8, differ.
#[inline]
pub fn distance(first: &[u8], second: &[u8]) -> u16 {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7F; 8]);
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    // Eight genes at a time: each byte of the sum counts the differences in its lane.
    let words = first.as_chunks().0.iter().zip(second.as_chunks().0);
    let changes = words.map(|(&first, &second)| u64::from_ne_bytes(first) ^ u64::from_ne_bytes(second));
    let lanes: u64 = changes.map(|change| (((change & LOW_BITS) + LOW_BITS) | change) >> 7 & ONES).sum();
    lanes.to_ne_bytes().into_iter().map(u16::from).sum()
}

/// The place on a looped tape that is `steps` (less than its length) after `place`.
#[inline]
pub fn place_after(place: u8, steps: u8, length: usize) -> u8 {
    let ahead = usize::from(place) + usize::from(steps);
    ahead.min(ahead.wrapping_sub(length)) as u8
}

/// What each gene stands for in a comparison.
pub type Thresholds = [i32; 256];

#[derive(Resource)]
pub struct Interpreter {
    /// The command of each gene below the jumps; nothing where it only advances the counter.
    commands: [Option<Opcode>; Opcode::Jump as usize],
    pub energy: Thresholds,
    pub depth: Thresholds,
    pub light: Thresholds,
    pub minerals: Thresholds,
    pub store: Thresholds,
}

impl Interpreter {
    pub fn new(params: &Params) -> Self {
        let parts_of = |full| std::array::from_fn(|gene| params.fraction(full, gene as u8));
        Self {
            commands: std::array::from_fn(|gene| Opcode::from_repr(gene as u8).filter(|command| command.acts(params))),
            energy: parts_of(params.max_energy as f32),
            depth: parts_of(params.rows.into()),
            light: parts_of(params.surface_light as f32),
            minerals: parts_of(params.floor_minerals.into()),
            store: parts_of(params.energy_in(params.max_minerals)),
        }
    }

    /// The command that a gene stands for or, if it only moves the counter, how far.
    #[inline]
    pub fn meaning(&self, gene: u8) -> Result<Opcode, u8> {
        self.commands.get(usize::from(gene)).ok_or(gene)?.ok_or(1)
    }
}
