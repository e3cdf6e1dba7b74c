//! The sites of the water, the ways between them, and what is on each.

use super::*;
use crate::storage::{Footprint, Span};

const NOTHING: u32 = u32::MAX;
/// The surface or the floor.
const WALL: u32 = u32::MAX - 1;

/// What is on a site: a row, or one of the two marks.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct GridEntry {
    row: u32,
    /// A touch finds it here, and need not wait for the body.
    pub genome: TapeId,
}

impl GridEntry {
    #[inline]
    pub fn is_free(self) -> bool {
        self.row == NOTHING
    }

    #[inline]
    pub fn thing(self) -> Option<Row<Piece>> {
        (self.row < WALL).then(|| Row::new(self.row as usize))
    }
}

/// The index from sites to entities. It is derived from their bodies, and never saved.
#[derive(Resource)]
pub struct Grid {
    columns: i16,
    rows: i16,
    /// Row by row, with a row of walls above and below, so that a step needs no test for the edge.
    sites: Vec<GridEntry>,
    /// How far a step each way goes in `sites`, unless it crosses an edge.
    strides: [isize; 8],
}

impl Grid {
    pub fn new(columns: u16, rows: u16) -> Self {
        let width = usize::from(columns);
        let mut sites = vec![GridEntry { row: WALL, genome: TapeId::NONE }; width * (usize::from(rows) + 2)];
        sites[width..][..width * usize::from(rows)].fill(GridEntry { row: NOTHING, genome: TapeId::NONE });
        let steps = std::array::from_fn(|number| Direction::UP.turned(number as u8).step());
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
    pub fn entry(&self, site: Site) -> GridEntry {
        self.sites[self.index(site)]
    }

    #[inline]
    pub fn entry_beside(&self, site: Site, direction: Direction) -> GridEntry {
        if site.0 == 0 || site.0 == self.columns - 1 {
            std::hint::cold_path();
            return self.entry(self.beside(site, direction));
        }
        self.sites[self.index(site).wrapping_add_signed(self.strides[usize::from(direction.number() % 8)])]
    }

    /// Where a site and those around it lie.
    #[inline]
    pub fn footprint(&self, site: Site) -> impl Footprint {
        let (index, width) = (self.index(site), self.columns as usize);
        [index.wrapping_sub(width), index, index + width].map(|index| Span::of(&self.sites, index, 1))
    }

    /// This site or one beside it, if any is free.
    pub fn room_near(&self, site: Site) -> Option<Site> {
        let around = (0..8).map(|eighths| self.beside(site, Direction::UP.turned(eighths)));
        [site].into_iter().chain(around).find(|&site| self.entry(site).is_free())
    }

    /// How many of the eight sites around one hold a thing.
    #[inline]
    pub fn crowding(&self, site: Site) -> u8 {
        let (width, column) = (self.columns as usize, site.0 as usize);
        let (left, right) =
            (self.beside(site, Direction::LEFT).0 as usize, self.beside(site, Direction::RIGHT).0 as usize);
        let rows = &self.sites[site.1 as usize * width..][..3 * width];
        let taken = |index: usize| u8::from(rows[index].row < WALL);
        let in_column = |column| taken(column) + taken(column + width) + taken(column + 2 * width);
        in_column(left) + in_column(right) + taken(column) + taken(column + 2 * width)
    }

    /// Notes a thing's site and genome, when it arrives and whenever either changes.
    #[inline]
    pub fn put(&mut self, row: Row<Piece>, body: &Body) {
        let index = self.index(body.site);
        self.sites[index] = GridEntry { row: row.index() as u32, genome: body.genome };
    }

    #[inline]
    pub fn clear(&mut self, site: Site) {
        let index = self.index(site);
        self.sites[index] = GridEntry { row: NOTHING, genome: TapeId::NONE };
    }

    pub fn count_things(&self) -> usize {
        self.sites.iter().filter(|entry| entry.row < WALL).count()
    }
}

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
    pub const RIGHT: Self = Self(2);
    pub const DOWN: Self = Self(4);
    pub const LEFT: Self = Self(6);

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
