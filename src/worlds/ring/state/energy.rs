//! Amounts of energy. They are whole numbers, so that sums are exact in any order.

use super::{genome::Appearance, params::Params};
use crate::prelude::*;

/// Energy, in hundredths of the unit that users see.
pub type Energy = i64;

pub const UNIT: Energy = 100;

pub fn in_units(energy: Energy) -> f64 {
    energy as f64 / UNIT as f64
}

/// The parameters that are amounts of energy. Those of an animal are for size 0.
#[derive(Resource)]
pub struct EnergyParams {
    pub full: Energy,
    pub upkeep: Energy,
    pub flesh: Energy,
    pub step: Energy,
    pub attack: Energy,
    pub gift: Energy,
    /// For each type of eater, a bite of a plant and a bite of meat.
    pub bites: [[Energy; 2]; 8],
    pub sprout: Energy,
    pub growth: Energy,
    pub ripe: Energy,
}

impl FromWorld for EnergyParams {
    fn from_world(world: &mut World) -> Self {
        let params = world.resource::<Params>();
        let amount = |units: f32| (f64::from(units) * UNIT as f64).round() as Energy;
        let bites = |kind: usize| {
            let meatiness = Appearance::meatiness(kind as u8);
            [1.0 - meatiness, meatiness].map(|suit| amount(params.bite * libm::powf(suit, params.specialisation)))
        };
        Self {
            full: amount(params.energy_norm),
            upkeep: amount(params.energy_loss),
            flesh: amount(params.energy_content),
            step: amount(params.move_cost),
            attack: amount(params.attack),
            gift: amount(params.gift),
            bites: std::array::from_fn(bites),
            sprout: amount(params.sprout_energy),
            growth: amount(params.plant_growth),
            ripe: amount(params.plant_full),
        }
    }
}
