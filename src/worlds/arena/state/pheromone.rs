//! The pheromone that creatures leave on the grid. It fades, and does not spread.

use super::*;
use crate::{storage::Footprint, vectorised};

#[derive(Resource)]
pub struct Pheromone {
    pub field: Field,
    /// False only if there is none anywhere, so that a clean grid costs nothing.
    may_linger: bool,
}

impl Pheromone {
    /// A field with these amounts, row by row from the south, and none where they run out.
    pub fn new(size: Size, margin: usize, amounts: impl Iterator<Item = u8>) -> Self {
        let mut field = Field::new(size, margin, 0);
        field.rows_mut().flatten().zip(amounts).for_each(|(site, amount)| *site = amount);
        Self { field, may_linger: true }
    }

    pub fn amounts(&self) -> impl Iterator<Item = u8> {
        self.field.rows().flatten().copied()
    }

    pub fn set_margin(&mut self, margin: usize) {
        if margin != self.field.margin {
            *self = Self::new(self.field.size, margin, self.amounts());
        }
    }

    pub fn clear(&mut self) {
        self.field.bytes.fill(0);
    }

    #[inline]
    pub fn add(&mut self, site: Site, amount: u8) {
        *self.field.at_mut(site) = self.field.at(site).saturating_add(amount);
        self.may_linger = true;
    }

    #[inline]
    fn spread_around(&mut self, site: Site, amount: u8) {
        let (size, index) = (self.field.size, self.field.index(site));
        if size.is_on_edge(site) {
            let around = (0..8).filter_map(|number| size.site(site.point() + Heading::numbered(number).step()));
            return around.for_each(|site| self.add(site, amount));
        }
        // Three rows of three sites, and a fourth byte that stays as it is.
        let rows = [index - self.field.stride, index, index + self.field.stride];
        for (middle, own) in rows.into_iter().zip([amount, 0, amount]) {
            let bytes: &mut [u8; 4] = self.field.bytes[middle - 1..].first_chunk_mut().expect("there is a margin");
            let more = [amount, own, amount, 0];
            *bytes = std::array::from_fn(|place| bytes[place].saturating_add(more[place]));
        }
    }

    /// Adds what is emitted on these sites in one tick, and then lets it all fade.
    pub fn emit_and_fade(&mut self, sites: impl Iterator<Item = Site> + Clone, params: &Params) {
        self.field.footprint(3 * sites.clone().count()).to_write().fetch();
        for site in sites {
            self.add(site, params.pheromone_here);
            self.spread_around(site, params.pheromone_around);
        }
        vectorised!(self.fade(params.pheromone_fade));
    }

    #[inline(always)]
    fn fade(&mut self, fade: u8) {
        if std::mem::take(&mut self.may_linger) {
            // A clean stretch is not written, so other cores keep it in their caches.
            for stretch in self.field.bytes.as_chunks_mut::<64>().0 {
                if stretch.iter().fold(0, |all, amount| all | amount) != 0 {
                    stretch.iter_mut().for_each(|amount| *amount = amount.saturating_sub(fade));
                    self.may_linger = true;
                }
            }
        }
    }
}
