//! Minerals rise from the floor; cells store them, and turn them into energy.

use bevy::prelude::*;

use super::{cell::Slot, grid::Site, params::Params, pond::Pond};

/// The minerals that a cell gains in a tick, for each row.
#[derive(Resource)]
pub struct Springs(Vec<u16>);

impl Springs {
    pub fn new(params: &Params) -> Self {
        Self((0..params.rows).rev().map(|height| at_height(params, height.into()) as u16).collect())
    }

    #[inline]
    pub fn at(&self, site: Site) -> u16 {
        self.0[site.1 as usize]
    }
}

/// The height above the lowest row at which minerals run out, in rows.
pub fn reach(params: &Params) -> f32 {
    (f32::from(params.rows) * params.mineral_height).trunc()
}

/// The minerals at a height above the lowest row, before rounding down.
pub fn at_height(params: &Params, height: f32) -> f32 {
    let most = f32::from(params.floor_minerals);
    if height <= 0.0 { most } else { (most - most * height / reach(params)).max(0.0) }
}

/// The energy in some minerals, before rounding down.
#[inline]
pub fn worth(params: &Params, minerals: u16) -> f32 {
    f32::from(minerals) * params.energy_per_mineral
}

impl Pond<'_> {
    #[inline(always)]
    pub fn absorb_minerals(&mut self, slot: Slot) {
        let body = &mut self.bodies[slot.index()];
        body.minerals = body.minerals.saturating_add(self.springs.at(body.site)).min(self.params.max_minerals);
    }

    #[inline(always)]
    pub fn use_minerals(&mut self, slot: Slot) {
        let body = &mut self.bodies[slot.index()];
        let gain = worth(self.params, body.minerals) as i32;
        if gain > 0 {
            body.energy += gain;
            body.minerals = 0;
            let diet = &mut self.diets[slot.index()];
            diet.minerals = diet.minerals.saturating_add(1);
            self.ledger.from_minerals += i64::from(gain);
        }
    }
}
