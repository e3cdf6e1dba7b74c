//! Sites and headings. (0, 0) is the south-west corner, and north is up.

use super::*;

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

    pub fn random(rng: &mut Random) -> Self {
        Self(rng.random_range(0..8))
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
