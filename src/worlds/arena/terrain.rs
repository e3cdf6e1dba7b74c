//! The walls of one generation, and what the user has painted over the scene.

use bevy::prelude::*;

use super::{
    barriers::Layout,
    grid::{Grid, Site, Size},
    params::Params,
};
use crate::sim::{Clock, Purpose};

const BARRIER: Purpose = Purpose::named("barrier");

/// What is painted on a site overrules the scene there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Coat {
    #[default]
    Unpainted = 0,
    Added = 1,
    Erased = 2,
}

impl Coat {
    pub const ALL: [Self; 3] = [Self::Unpainted, Self::Added, Self::Erased];
}

/// A [`Coat`] for each site. It takes no memory until something is painted.
#[derive(Default)]
pub struct Layer(pub Vec<Coat>);

impl Layer {
    #[inline]
    pub fn at(&self, size: Size, site: Site) -> Coat {
        self.0.get(size.number(site)).copied().unwrap_or_default()
    }

    pub fn paint(&mut self, size: Size, site: Site, coat: Coat) {
        self.0.resize(size.sites(), Coat::Unpainted);
        self.0[size.number(site)] = coat;
    }
}

#[derive(Resource, Default)]
pub struct Paint {
    pub safety: Layer,
    pub walls: Layer,
}

#[derive(Resource)]
pub struct Terrain {
    pub barrier: Layout,
}

impl Terrain {
    pub fn new(params: &Params, clock: &Clock, generation: u64) -> Self {
        // Keyed by the generation, so that a wandering barrier needs no saving.
        let mut dice = Clock { tick: generation, ..*clock }.dealer(BARRIER).numbered(0);
        Self { barrier: params.barrier.layout(params.size(), &mut dice) }
    }

    pub fn raise_walls(&self, params: &Params, paint: &Paint, grid: &mut Grid) {
        let size = params.size();
        for site in self.barrier.sites(size).chain(params.walls.iter().flat_map(|area| area.sites(size))) {
            grid.set_wall(site, true);
        }
        for (number, &coat) in paint.walls.0.iter().enumerate().filter(|(_, coat)| **coat != Coat::Unpainted) {
            grid.set_wall(size.numbered(number), coat == Coat::Added);
        }
    }
}

/// The number of sites without a wall, if it is less than `needed`.
pub fn free_sites_if_fewer(params: &Params, needed: usize) -> Option<usize> {
    let (size, terrain) = (params.size(), Terrain::new(params, &Clock { tick: 0, seed: 0 }, 0));
    let walls = params.walls.iter().map(|area| area.most_sites(size)).sum::<usize>();
    if needed + walls + terrain.barrier.sites(size).count() <= size.sites() {
        return None;
    }
    let mut grid = Grid::new(size, 0);
    terrain.raise_walls(params, &Paint::default(), &mut grid);
    Some(grid.count(|bits| bits == 0)).filter(|&free| free < needed)
}
