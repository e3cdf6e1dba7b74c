//! Algae grow toward what their light can keep.

use super::*;
use crate::vectorised;

pub fn grow_algae(mut plots: ResMut<Plots>, mut ledger: ResMut<Ledger>, params: Res<Params>) {
    let Plots { light, algae, .. } = &mut *plots;
    let (rate, crowding) = (TICKS * params.growth, 1.0 / params.full_algae);
    let [grown, withered] = vectorised!({
        let (mut grown, mut withered) = (0u64, 0u64);
        for (algae, light) in algae.iter_mut().zip(light) {
            let change = rate * (*light - algae.amount() * crowding);
            withered += algae.take(Energy::of(-change));
            let growth = Energy::of(change);
            *algae += growth;
            grown += growth;
        }
        [grown, withered]
    });
    ledger.from_light += grown;
    ledger.spent += withered;
}
