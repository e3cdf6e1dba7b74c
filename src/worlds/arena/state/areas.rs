//! Safe areas and walls: the shapes in which scenes give them, and what the user has painted over those.

use super::*;

/// A part of the grid, in shares of its width and height, so that it suits a grid of any size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Area")]
pub enum Region {
    /// Its west, south, east and north sides.
    Rectangle(f32, f32, f32, f32),
    /// Its centre, and its radius as a share of the shorter side.
    Circle(f32, f32, f32),
}

impl Region {
    /// The rectangle around it, in sites.
    fn frame(self, size: Size) -> Rect {
        let extent = size.bounds().max;
        match self {
            Self::Rectangle(west, south, east, north) => {
                Rect::from_corners(Vec2::new(west, south) * extent, Vec2::new(east, north) * extent)
            }
            Self::Circle(x, y, radius) => {
                Rect::from_center_half_size(Vec2::new(x, y) * extent, Vec2::splat(radius * extent.min_element()))
            }
        }
    }

    /// Whether the middle of a site is in it.
    #[inline]
    pub fn holds(self, size: Size, site: Site) -> bool {
        let (frame, middle) = (self.frame(size), site.point().as_vec2() + 0.5);
        match self {
            Self::Rectangle(..) => frame.contains(middle),
            Self::Circle(..) => middle.distance_squared(frame.center()) <= frame.half_size().x * frame.half_size().x,
        }
    }

    pub fn sites(self, size: Size) -> impl Iterator<Item = Site> {
        size.sites_in(self.frame(size).as_irect()).filter(move |&site| self.holds(size, site))
    }

    /// No fewer than the number of its sites.
    pub fn most_sites(self, size: Size) -> usize {
        (self.frame(size).size() + 2.0).element_product() as usize
    }
}

/// What is painted on a site overrules the scene there.
#[derive(Clone, Copy, Debug, Default, PartialEq, VariantArray)]
pub enum Mark {
    #[default]
    Unpainted = 0,
    Added = 1,
    Erased = 2,
}

/// A [`Mark`] for each site. It takes no memory until something is painted.
#[derive(Default)]
pub struct PaintLayer(pub Vec<Mark>);

impl PaintLayer {
    #[inline]
    pub fn at(&self, size: Size, site: Site) -> Mark {
        self.0.get(size.number(site)).copied().unwrap_or_default()
    }

    pub fn paint(&mut self, size: Size, site: Site, mark: Mark) {
        self.0.resize(size.sites(), Mark::Unpainted);
        self.0[size.number(site)] = mark;
    }
}

#[derive(Resource, Default)]
pub struct Paint {
    pub safety: PaintLayer,
    pub walls: PaintLayer,
}
