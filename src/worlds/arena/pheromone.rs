//! The pheromone that creatures leave on the grid. It fades, and does not spread.

use bevy::prelude::*;

use super::{
    creature::{BATCH, Body, columns, list_where},
    grid::{Field, Heading, Site, Size},
    rules::Rules,
};

#[derive(Resource)]
pub struct Pheromone {
    field: Field,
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

    #[inline]
    pub fn field(&self) -> &Field {
        &self.field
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
        let on_edge = size.is_on_edge(site);
        for heading in (0..8).map(Heading::numbered) {
            if !on_edge || size.site(site.point() + heading.step()).is_some() {
                let index = self.field.beside(index, heading);
                self.field.bytes[index] = self.field.bytes[index].saturating_add(amount);
            }
        }
    }
}

pub fn emit(mut creatures: Query<&Body>, rules: Res<Rules>, mut pheromone: ResMut<Pheromone>) {
    let pheromone = &mut *pheromone;
    for bodies in columns!(creatures).chunks(BATCH) {
        for &member in list_where(bodies, |body| body.intent.emits, &mut [0; BATCH]) {
            let site = bodies[usize::from(member)].site;
            pheromone.add(site, rules.pheromone_here);
            pheromone.spread_around(site, rules.pheromone_around);
        }
    }
}

pub fn fade(rules: Res<Rules>, mut pheromone: ResMut<Pheromone>) {
    if pheromone.may_linger {
        let (fade, mut left) = (rules.pheromone_fade, false);
        // A clean stretch is not written, so other cores keep it in their caches.
        for stretch in pheromone.field.bytes.chunks_mut(64) {
            if stretch.iter().fold(0, |all, amount| all | amount) != 0 {
                stretch.iter_mut().for_each(|amount| *amount = amount.saturating_sub(fade));
                left = true;
            }
        }
        pheromone.may_linger = left;
    }
}
