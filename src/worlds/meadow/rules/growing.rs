//! Plants gain energy from light.

use super::*;
use crate::storage::update_and_sum;

pub fn photosynthesise(mut plants: Things<Plant>, mut ledger: ResMut<Ledger>, params: Res<Params>) {
    let (gain, full) = (Energy::of(params.photosynthesis).0, Energy::of(params.plant_energy).0);
    ledger.from_light += update_and_sum(plants.items(), move |Plant(Energy(energy))| {
        // A vacant row has no energy, and gains none.
        let gained = full.saturating_sub(*energy).min(gain) * u32::from(*energy > 0);
        *energy += gained;
        gained
    });
}
