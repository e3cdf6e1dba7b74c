//! The components of a cell or a piece of organic matter.

use rayon::prelude::*;

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    Living,
    /// Organic matter that sinks when it can.
    Sinking,
    /// Organic matter that has stopped for good.
    Pinned,
    /// Not in the water: the entity waits to be reused.
    #[default]
    Vacant,
}

impl Phase {
    #[inline]
    pub fn takes_turns(self, even_if_pinned: bool) -> bool {
        match self {
            Self::Living | Self::Sinking => true,
            Self::Pinned => even_if_pinned,
            Self::Vacant => false,
        }
    }
}

/// Energy that a cell cannot keep past its upkeep. Sixteen gifts of this size still fit an `i32`.
pub const ENERGY_CEILING: i32 = 100_000_000;

/// All that a turn reads.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Body {
    pub site: Site,
    pub energy: i32,
    pub genome: TapeId,
    pub minerals: u16,
    /// The place in the genome of the next command.
    pub counter: u8,
    pub facing: Direction,
    pub phase: Phase,
}

/// How often a cell has fed on each source.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "[u32; 3]", into = "[u32; 3]")]
pub struct Diet {
    pub light: u32,
    pub minerals: u32,
    pub food: u32,
}

impl From<[u32; 3]> for Diet {
    fn from([light, minerals, food]: [u32; 3]) -> Self {
        Self { light, minerals, food }
    }
}

impl From<Diet> for [u32; 3] {
    fn from(diet: Diet) -> Self {
        [diet.light, diet.minerals, diet.food]
    }
}

impl Diet {
    /// The share of light, minerals and food; all 0 if it has never fed.
    pub fn shares(self) -> [f32; 3] {
        let counts = <[u32; 3]>::from(self).map(|count| count as f32);
        let total = counts.iter().sum::<f32>().max(1.0);
        counts.map(|count| count / total)
    }

    /// The same mix, faint enough for a child's own meals to outweigh it soon.
    pub fn faded(self) -> Self {
        const MEALS: f32 = 4.0;
        self.shares().map(|share| (share * MEALS + 0.5) as u32).into()
    }
}

/// What no rule reads. Ages come from ticks kept here, so most turns need not touch it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct LifeHistory {
    pub species: SpeciesId,
    pub born: Tick,
    /// Energy given, less energy received.
    pub balance: i32,
    pub last_transfer: Transfer,
    pub transferred_at: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Transfer {
    #[default]
    Never,
    Gave,
    Took,
}

crate::pool! {
    /// A living cell or a piece of organic matter.
    #[derive(Default)]
    pub struct Piece, Pieces, PiecesMut in FreeList {
        body, bodies: Body,
        id, ids: OrganismId,
        diet, diets: Diet,
        history, histories: LifeHistory,
    }
}

impl Pieces<'_> {
    /// The rows of all that is in the water, oldest first.
    pub fn oldest_first(&self) -> Vec<Row<Piece>> {
        let all = Row::first(self.bodies.len());
        let mut rows: Vec<_> = all.filter(|&row| self.bodies[row].phase != Phase::Vacant).collect();
        rows.par_sort_unstable_by_key(|&row| self.ids[row]);
        rows
    }
}
