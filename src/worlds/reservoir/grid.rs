//! The sites of the water, and what is on each.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{cell::Slot, genome::Genome};
use crate::sim::prefetch;

/// A column and a row. The rows just beyond the surface and the floor are sites too, holding walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site(pub i16, pub i16);

impl Site {
    pub fn centre(self) -> Vec2 {
        Vec2::new(self.0.into(), self.1.into()) + 0.5
    }
}

/// One of the eight ways from a site: 0 is up, then clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const UP: Self = Self(0);
    pub const DOWN: Self = Self(4);

    #[inline]
    pub fn turned(self, eighths: u8) -> Self {
        Self(self.0.wrapping_add(eighths) % 8)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn step(self) -> (i16, i16) {
        static STEPS: [(i16, i16); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        STEPS[usize::from(self.0 % 8)]
    }
}

/// What is on a site.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occupant {
    Nothing,
    /// The surface or the floor.
    Wall,
    Thing(Slot),
}

const NOTHING: u32 = u32::MAX;
const WALL: u32 = u32::MAX - 1;

/// A slot, or one of the two marks. A touch finds the genome here too, and need not wait for the body.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Tenant(u32, Genome);

impl Tenant {
    #[inline(always)]
    pub fn occupant(self) -> Occupant {
        match self.0 {
            slot if slot < WALL => Occupant::Thing(Slot(slot)),
            NOTHING => Occupant::Nothing,
            _ => Occupant::Wall,
        }
    }

    #[inline(always)]
    pub fn genome(self) -> Genome {
        self.1
    }
}

/// The index from sites to entities. It is derived from their bodies, and never saved.
#[derive(Resource)]
pub struct Grid {
    columns: i16,
    rows: i16,
    /// Row by row, with a row of walls above and below, so that a step needs no test for the edge.
    sites: Vec<Tenant>,
    /// How far a step each way goes in `sites`, unless it crosses an edge.
    strides: [isize; 8],
}

impl Grid {
    pub fn new(columns: u16, rows: u16) -> Self {
        let width = usize::from(columns);
        let mut sites = vec![Tenant(WALL, Genome::NONE); width * (usize::from(rows) + 2)];
        sites[width..][..width * usize::from(rows)].fill(Tenant(NOTHING, Genome::NONE));
        let steps = std::array::from_fn(|number| Direction(number as u8).step());
        let strides = steps.map(|(right, down)| isize::from(down) * width as isize + isize::from(right));
        Self { columns: columns as i16, rows: rows as i16, sites, strides }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.columns.into(), self.rows.into())
    }

    /// The site in the water that holds a point.
    pub fn site_at(&self, point: Vec2) -> Option<Site> {
        let site = Site(point.x.floor() as i16, point.y.floor() as i16);
        ((0..self.columns).contains(&site.0) && (0..self.rows).contains(&site.1)).then_some(site)
    }

    /// The site next to one in the water. The left and right edges join.
    #[inline]
    pub fn beside(&self, Site(column, row): Site, direction: Direction) -> Site {
        let (right, down) = direction.step();
        let mut column = column + right;
        if column as u16 >= self.columns as u16 {
            std::hint::cold_path();
            column -= right * self.columns;
        }
        Site(column, row + down)
    }

    #[inline]
    fn index(&self, Site(column, row): Site) -> usize {
        (row + 1) as usize * self.columns as usize + column as usize
    }

    #[inline]
    pub fn at(&self, site: Site) -> Occupant {
        self.tenant(site).occupant()
    }

    #[inline]
    pub fn tenant(&self, site: Site) -> Tenant {
        self.sites[self.index(site)]
    }

    #[inline(always)]
    pub fn tenant_beside(&self, site: Site, direction: Direction) -> Tenant {
        if site.0 == 0 || site.0 == self.columns - 1 {
            std::hint::cold_path();
            return self.tenant(self.beside(site, direction));
        }
        self.sites[self.index(site).wrapping_add_signed(self.strides[usize::from(direction.0 % 8)])]
    }

    #[inline(always)]
    pub fn prefetch_around(&self, site: Site) {
        let (index, width) = (self.index(site), self.columns as usize);
        [index.wrapping_sub(width), index, index + width].into_iter().for_each(|index| prefetch(&self.sites, index));
    }

    /// How many of the eight sites around one hold a thing.
    #[inline]
    pub fn crowding(&self, site: Site) -> u8 {
        let (width, column) = (self.columns as usize, site.0 as usize);
        let (left, right) = (self.beside(site, Direction(6)).0 as usize, self.beside(site, Direction(2)).0 as usize);
        let rows = &self.sites[site.1 as usize * width..][..3 * width];
        let taken = |index: usize| u8::from(rows[index].0 < WALL);
        let in_column = |column| taken(column) + taken(column + width) + taken(column + 2 * width);
        in_column(left) + in_column(right) + taken(column) + taken(column + 2 * width)
    }

    #[inline]
    pub fn put(&mut self, site: Site, slot: Slot, genome: Genome) {
        let index = self.index(site);
        self.sites[index] = Tenant(slot.0, genome);
    }

    #[inline]
    pub fn clear(&mut self, site: Site) {
        self.put(site, Slot(NOTHING), Genome::NONE);
    }

    pub fn count_things(&self) -> usize {
        self.sites.iter().filter(|tenant| tenant.0 < WALL).count()
    }
}
