//! What the user has painted over the scene.

use strum::VariantArray;

use super::{Site, Size};
use crate::prelude::*;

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
