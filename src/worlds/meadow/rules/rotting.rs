//! The remains of animals, which rot into plants.

use super::{
    sprouting::{Planting, root},
    *,
};

/// Leaves carrion, if there is any energy for it.
pub fn leave_remains(carrion: &mut Things<Carrion>, at: Vec2, remains: Energy, ids: &mut Ids) {
    if remains > Energy::NONE {
        carrion.add(at, Carrion(remains), ids);
    }
}

pub fn rot(mut carrion: Things<Carrion>, planting: Planting) {
    let Planting { mut plants, mut ids, mut ledger, params, .. } = planting;
    let (rot, ledger) = (Energy::of(params.rot), &mut *ledger);
    let rotted = carrion.age(|Carrion(energy)| {
        let lost = energy.take(rot);
        ledger.spent += lost;
        (lost > Energy::NONE) & (*energy == Energy::NONE)
    });
    for (at, _) in rotted {
        ledger.from_light += root(&mut plants, at, Energy::of(params.sprout_energy), &params, &mut ids);
    }
}
