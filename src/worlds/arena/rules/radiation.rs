//! A radioactive edge kills those near it: the west edge for half of the round, and then the east one.

use super::deaths::Deaths;
use crate::{
    prelude::*,
    worlds::arena::state::{ActiveParams, Body, Challenge, Creature, Params, Round, Site},
};

const RADIATION: Purpose = Purpose::named("radiation");

/// The chance to die on a site in this step of the round.
pub fn dose(params: &Params, step: u32, site: Site) -> f32 {
    let distance = site.0.abs_diff(if step < params.steps / 2 { 0 } else { params.width - 1 });
    if distance < params.width / 2 { 1.0 / f32::from(distance.max(1)) } else { 0.0 }
}

pub fn irradiate(
    mut creatures: Pool<Creature>,
    (params, round, clock): (Res<ActiveParams>, Res<Round>, Res<Clock>),
    mut deaths: Deaths,
) {
    if params.challenge != Challenge::Radioactive {
        return;
    }
    let (mut creatures, stream) = (creatures.write(), clock.stream(RADIATION));
    for row in Row::first(creatures.ids.len()) {
        let Body { alive, site, .. } = creatures.bodies[row];
        if alive && stream.rng(creatures.ids[row]).happens(Chance::of(dose(&params, round.step, site))) {
            deaths.totals.deaths_radiation += u64::from(deaths.strike(&mut creatures, row));
        }
    }
}
