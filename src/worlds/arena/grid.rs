//! Sites, headings, and what stands where. (0, 0) is the south-west corner, and north is up.

use bevy::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    field::Field,
    level::{Lanes, TEAM, lanes},
    team::Team,
};
use crate::sim::{Bits, Dice, prefetch};

/// A site: so far east, and so far north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Site(pub u16, pub u16);

impl Site {
    #[inline]
    pub fn point(self) -> IVec2 {
        IVec2::new(self.0.into(), self.1.into())
    }

    /// The next site, which has to be on the grid.
    #[inline]
    pub fn towards(self, heading: Heading) -> Self {
        let point = self.point() + heading.step();
        Self(point.x as u16, point.y as u16)
    }
}

/// One of eight directions, clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Heading(u8);

impl Heading {
    pub const NAMES: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

    #[inline]
    pub const fn numbered(number: u8) -> Self {
        Self(number % 8)
    }

    pub fn random(dice: &mut Dice) -> Self {
        Self(dice.random_range(0..8))
    }

    /// The heading of a step of -1 to 1 along each axis, unless it is no step at all.
    #[inline]
    pub fn of(east: i16, north: i16) -> Option<Self> {
        const fn to(number: u8) -> Option<Heading> {
            Some(Heading(number))
        }
        static BY_STEP: [Option<Heading>; 9] = [to(5), to(4), to(3), to(6), None, to(2), to(7), to(0), to(1)];
        BY_STEP[(north * 3 + east + 4) as usize]
    }

    #[inline]
    pub fn number(self) -> usize {
        usize::from(self.0 % 8)
    }

    #[inline]
    pub fn step(self) -> IVec2 {
        static STEPS: [[i32; 2]; 8] = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];
        STEPS[self.number()].into()
    }

    #[inline]
    pub fn right(self) -> Self {
        Self::numbered(self.0 + 2)
    }

    #[inline]
    pub fn reverse(self) -> Self {
        Self::numbered(self.0 + 4)
    }
}

/// The extent of the grid, in sites.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub fn sites(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn site(self, point: IVec2) -> Option<Site> {
        let inside = (0..self.width).contains(&point.x) && (0..self.height).contains(&point.y);
        inside.then_some(Site(point.x as u16, point.y as u16))
    }

    /// A site's number, counting row by row from the south.
    #[inline]
    pub fn number(self, site: Site) -> usize {
        usize::from(site.1) * self.width as usize + usize::from(site.0)
    }

    pub fn numbered(self, number: usize) -> Site {
        Site((number % self.width as usize) as u16, (number / self.width as usize) as u16)
    }

    /// The sites between two corners, both included, as far as they are on the grid.
    pub fn sites_in(self, IRect { min, max }: IRect) -> impl Iterator<Item = Site> {
        let (min, max) = (min.max(IVec2::ZERO), max.min(IVec2::new(self.width, self.height) - 1));
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Site(x as u16, y as u16)))
    }

    /// The sites within `radius` of `centre`.
    pub fn sites_around(self, centre: IVec2, radius: f32) -> impl Iterator<Item = Site> {
        let square = self.sites_in(IRect::from_center_half_size(centre, IVec2::splat(radius as i32)));
        square.filter(move |site| (site.point() - centre).as_vec2().length_squared() <= radius * radius)
    }

    /// How far a site is from the nearer edge along each axis.
    #[inline]
    pub fn to_edges(self, site: Site) -> IVec2 {
        site.point().min(IVec2::new(self.width, self.height) - 1 - site.point())
    }

    pub fn is_on_edge(self, site: Site) -> bool {
        self.to_edges(site).min_element() == 0
    }

    pub fn bounds(self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f32, self.height as f32)
    }

    /// Where the middle of a site is in the picture, in which `y` grows downward.
    #[inline]
    pub fn in_picture(self, site: Site) -> Vec2 {
        Vec2::new(f32::from(site.0) + 0.5, self.height as f32 - f32::from(site.1) - 0.5)
    }

    /// The point of the grid under a place in the picture. It may be off the grid, but not far.
    #[inline]
    pub fn under(self, place: Vec2) -> IVec2 {
        let IVec2 { x, y } = place.floor().clamp(Vec2::splat(-1e6), Vec2::splat(1e6)).as_ivec2();
        IVec2::new(x, self.height - 1 - y)
    }
}

/// The bits of a site in the [`Grid`]. A wall that is raised under a creature leaves it standing on top.
pub const TAKEN: u8 = 1;
pub const WALL: u8 = 2;
const OUTSIDE: u8 = 4;

/// The sites that a creature looks along in one go. The margin is at least as wide.
pub const GLANCE: usize = 4;

/// The walls and the living, by site.
#[derive(Resource)]
pub struct Grid {
    pub field: Field,
    /// The row in the table of whoever has taken each site.
    occupants: Vec<u32>,
    /// False only if there is no wall anywhere.
    pub may_have_walls: bool,
}

impl Grid {
    pub fn new(size: Size, margin: usize) -> Self {
        Self { field: Field::new(size, margin, OUTSIDE), occupants: vec![0; size.sites()], may_have_walls: false }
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
    pub fn enter(&mut self, site: Site, row: usize) {
        *self.field.at_mut(site) |= TAKEN;
        self.occupants[self.field.size.number(site)] = row as u32;
    }

    /// Asks for what a step onto a site changes.
    #[inline]
    pub fn prefetch(&self, site: Site) {
        prefetch(&self.field.bytes, self.field.index(site));
        prefetch(&self.occupants, self.field.size.number(site));
    }

    #[inline]
    pub fn leave(&mut self, site: Site) {
        *self.field.at_mut(site) &= !TAKEN;
    }

    #[inline]
    pub fn occupant(&self, site: Site) -> Option<usize> {
        (self.field.at(site) & TAKEN != 0).then(|| self.occupants[self.size().number(site)] as usize)
    }

    /// The bits of the next site: 0 if one can step there.
    #[inline]
    pub fn ahead(&self, site: Site, heading: Heading) -> u8 {
        self.field.bytes[self.field.beside(self.field.index(site), heading)]
    }

    #[inline]
    pub fn occupant_ahead(&self, site: Site, heading: Heading) -> Option<usize> {
        if self.ahead(site, heading) & TAKEN == 0 { None } else { self.occupant(site.towards(heading)) }
    }

    /// For some of a team, whose headings are turned so many eighths: the sites passed before the first one with a
    /// `sought` bit. It is all of the reach if there is none, or if the edge or a site with a `blocking` bit comes first.
    #[inline(always)]
    pub fn look(
        &self,
        team: &Team,
        mut looking: Bits,
        turn: i16,
        reaches: &Lanes<u16>,
        [sought, blocking]: [u8; 2],
    ) -> Lanes<u16> {
        let (bytes, mut passed, mut found) = (&self.field.bytes[..], 0u16, *reaches);
        let strides = lanes(|lane| self.field.strides[(team.headings[lane] + turn) as usize % 8] as i32);
        // All go some sites at a time, so that there is no branch to guess. Past the edge nothing matters.
        while looking.0 != 0 {
            let mut seen = [[0; TEAM]; GLANCE];
            for lane in looking {
                let mut place = team.places[lane] as isize + passed as isize * strides[lane] as isize;
                for seen in &mut seen {
                    place += strides[lane] as isize;
                    seen[lane] = bytes[place as usize];
                }
            }
            let mut stopped = [false; TEAM];
            for (seen, ahead) in seen.iter().zip(0..) {
                let is_found = |lane: usize| !stopped[lane] & (seen[lane] & sought != 0);
                found =
                    lanes(|lane| found[lane].min(if is_found(lane) { passed.saturating_add(ahead) } else { u16::MAX }));
                stopped = lanes(|lane| stopped[lane] | (seen[lane] & (sought | blocking | OUTSIDE) != 0));
            }
            passed = passed.saturating_add(GLANCE as u16);
            looking.0 &= Bits::of(&lanes(|lane| !stopped[lane] & (passed < reaches[lane])), |&goes_on| goes_on).0;
        }
        found
    }

    /// The creatures on the eight sites around.
    #[inline]
    pub fn neighbours(&self, site: Site) -> u8 {
        (0..8).map(|number| self.ahead(site, Heading(number)) & TAKEN).sum()
    }

    /// The number of sites whose bits pass a test.
    pub fn count(&self, test: impl Fn(u8) -> bool) -> usize {
        self.field.rows().map(|row| row.iter().filter(|&&bits| test(bits)).count()).sum()
    }
}
