//! What stands where.

use super::*;
use crate::storage::{Footprint, Span};

/// The bits of a site in the [`Grid`]. A wall that is raised under a creature leaves it standing on top.
pub const TAKEN: u8 = 1;
pub const WALL: u8 = 2;
pub const OUTSIDE: u8 = 4;

/// The sites that a creature looks along in one go. The margin is at least as wide.
pub const GLANCE: usize = 4;

/// The walls and the living, by site.
#[derive(Resource)]
pub struct Grid {
    pub field: Field,
    /// The number of the row of whoever has taken each site.
    occupants: Vec<u32>,
    /// The middles of the barrier's round parts, which two of the challenges are about.
    pub centres: Vec<IVec2>,
    /// False only if there is no wall anywhere.
    pub may_have_walls: bool,
}

impl Grid {
    /// With the barrier, the scene's walls and the painted ones, and no creature.
    pub fn new(params: &Params, barrier: &Layout, painted: &PaintLayer, margin: usize) -> Self {
        let (size, centres) = (params.size(), barrier.centres.clone());
        let (field, occupants) = (Field::new(size, margin, OUTSIDE), vec![0; size.sites()]);
        let mut grid = Self { field, occupants, centres, may_have_walls: false };
        for site in barrier.sites(size).chain(params.walls.iter().flat_map(|area| area.sites(size))) {
            grid.set_wall(site, true);
        }
        for (number, &mark) in painted.0.iter().enumerate().filter(|(_, mark)| **mark != Mark::Unpainted) {
            grid.set_wall(size.numbered(number), mark == Mark::Added);
        }
        grid
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.field.size
    }

    pub fn is_free(&self, site: Site) -> bool {
        self.field.at(site) == 0
    }

    pub fn is_wall(&self, site: Site) -> bool {
        self.field.at(site) & WALL != 0
    }

    pub fn set_wall(&mut self, site: Site, wall: bool) {
        *self.field.at_mut(site) = self.field.at(site) & !WALL | if wall { WALL } else { 0 };
        self.may_have_walls |= wall;
    }

    #[inline]
    pub fn enter(&mut self, site: Site, row: Row<Creature>) {
        *self.field.at_mut(site) |= TAKEN;
        self.occupants[self.field.size.number(site)] = row.index() as u32;
    }

    /// Where the data lies that a creature's step will change, unless all of the grid stays in the cache.
    #[inline]
    pub fn footprint_of_step(&self, body: &Body) -> Option<impl Footprint + use<>> {
        let Self { field, occupants, .. } = self;
        let of = |site| (Span::of(&field.bytes, field.index(site), 1), Span::of(occupants, field.size.number(site), 1));
        self.field.is_vast().then(|| (of(body.site), of(body.site.towards(body.intent.step.unwrap_or_default()))))
    }

    /// Enters the living from the row of this number on.
    pub fn enter_living(&mut self, bodies: &[Body], first: usize) {
        for (row, body) in Row::first(bodies.len()).zip(bodies).skip(first).filter(|(_, body)| body.alive) {
            self.enter(body.site, row);
        }
    }

    #[inline]
    pub fn leave(&mut self, site: Site) {
        *self.field.at_mut(site) &= !TAKEN;
    }

    #[inline]
    pub fn occupant(&self, site: Site) -> Option<Row<Creature>> {
        (self.field.at(site) & TAKEN != 0).then(|| Row::new(self.occupants[self.size().number(site)] as usize))
    }

    /// The bits of the next site: 0 if one can step there.
    #[inline]
    pub fn ahead(&self, site: Site, heading: Heading) -> u8 {
        self.field.bytes[self.field.beside(self.field.index(site), heading)]
    }

    #[inline]
    pub fn occupant_ahead(&self, site: Site, heading: Heading) -> Option<Row<Creature>> {
        if self.ahead(site, heading) & TAKEN == 0 { None } else { self.occupant(site.towards(heading)) }
    }

    /// The creatures on the eight sites around.
    #[inline]
    pub fn neighbours(&self, site: Site) -> u8 {
        (0..8).map(|number| self.ahead(site, Heading::numbered(number)) & TAKEN).sum()
    }

    /// The number of sites whose bits pass a test.
    pub fn count(&self, test: impl Fn(u8) -> bool) -> usize {
        self.field.rows().map(|row| row.iter().filter(|&&bits| test(bits)).count()).sum()
    }
}
