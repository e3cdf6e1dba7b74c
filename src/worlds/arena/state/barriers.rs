//! biosim4's seven sets of walls.

use super::*;

const BARRIER: Purpose = Purpose::named("barrier");

/// In the order of biosim4's numbers.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Barrier {
    Open,
    Bar,
    WanderingBar,
    FiveBars,
    NorthBar,
    WanderingIsland,
    Spots,
}

impl Choice for Barrier {}

/// Where a barrier stands in one generation. What is off the grid is left out.
#[derive(Default)]
pub struct Layout {
    boxes: Vec<IRect>,
    pub centres: Vec<IVec2>,
    radius: f32,
}

impl Barrier {
    pub fn layout(self, Size { width, height }: Size, seed: u64, generation: u64) -> Layout {
        // Keyed by the generation, so that a wandering barrier needs no saving.
        let mut rng = Clock { tick: generation, seed }.stream(BARRIER).numbered(0);
        let bar = |x, y, wider, taller| IRect::new(x, y, x + wider, y + taller);
        let boxes = |boxes: &[IRect]| Layout { boxes: boxes.into(), ..default() };
        // On a grid too small for the margin, the margin shrinks.
        let mut within = |length: i32, margin: i32| {
            let margin = margin.min(length / 2);
            rng.random_range(margin..=length - margin)
        };
        match self {
            Self::Open => Layout::default(),
            Self::Bar => boxes(&[bar(width / 2, height / 4, 1, height / 2)]),
            Self::WanderingBar => boxes(&[bar(within(width, 20), within(height / 2, 20), 1, height / 2)]),
            Self::FiveBars => {
                let tall = width / 3;
                let (west, south) = (width / 4 - 1, height / 4 - tall / 2);
                let (east, north) = (west + width / 2, south + height / 2);
                let middle = (width / 2 - 1, height / 2 - tall / 2);
                let corners = [(west, south), (east, south), (east, north), (west, north), middle];
                boxes(&corners.map(|(x, y)| bar(x, y, 2, tall)))
            }
            Self::NorthBar => boxes(&[bar(width / 4, height / 2 + height / 4, width / 2, 2)]),
            Self::WanderingIsland => {
                Layout { centres: vec![IVec2::new(within(width, 6), within(height, 6))], radius: 3.0, ..default() }
            }
            Self::Spots => {
                let centres = (1..=5).map(|nth| IVec2::new(width / 2, nth * (height / 6))).collect();
                Layout { centres, radius: 5.0, ..default() }
            }
        }
    }
}

impl Layout {
    /// Its sites, some perhaps twice.
    pub fn sites(&self, size: Size) -> impl Iterator<Item = Site> {
        let round = self.centres.iter().flat_map(move |&centre| size.sites_around(centre, self.radius));
        self.boxes.iter().flat_map(move |&corners| size.sites_in(corners)).chain(round)
    }
}
